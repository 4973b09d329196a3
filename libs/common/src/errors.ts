/** A failure that the caller can act on. Its message names the cause and the fix. */
export class SeismoError extends Error {
  constructor(
    readonly statusCode: number,
    readonly code: string,
    message: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }

  toJSON() {
    return { statusCode: this.statusCode, code: this.code, message: this.message, details: this.details };
  }
}

export const invalidInput = (message: string, details?: Record<string, unknown>) =>
  new SeismoError(400, 'INVALID_INPUT', message, details);

export const notFound = (code: string, message: string) => new SeismoError(404, code, message);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const storeUnavailable = (store: string, cause: unknown) =>
  new SeismoError(
    503,
    'STORE_UNAVAILABLE',
    `${store} is unavailable (${messageOf(cause).split(/\n|\. /)[0] || 'no answer'}). Check that it is running, then try again.`,
    { store },
  );
