/** One JSON line on standard error. */
export function log(level: 'info' | 'warn' | 'error', message: string, fields: object = {}): void {
  process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), level, message, ...fields })}\n`);
}

/** For work that nobody waits for, or that is tried again later. */
export const logFailure = (message: string) => (error: unknown) =>
  log('error', message, { error: error instanceof Error ? error.stack : String(error) });
