import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { Response } from 'express';
import { SeismoError } from '@seismo/common/errors';
import { publicError } from '@seismo/operations/perform';

const CODES: Record<number, string> = { 404: 'NOT_FOUND', 413: 'BODY_TOO_LARGE' };

/** Gives every failure the one error shape. */
@Catch()
export class ErrorFilter implements ExceptionFilter {
  catch(thrown: unknown, host: ArgumentsHost): void {
    const error = fromFramework(thrown) ?? publicError(thrown);
    const response = host.switchToHttp().getResponse<Response>();
    if (response.headersSent) return void response.end();
    if (error.statusCode === 401) response.set('WWW-Authenticate', 'Bearer');
    if (error.code === 'insufficient_scope') {
      response.set(
        'WWW-Authenticate',
        `Bearer error="insufficient_scope", scope="${String(error.details.requiredScope)}"`,
      );
    }
    if (error.statusCode === 429) response.set('Retry-After', String(error.details.retryAfterSeconds));
    response.status(error.statusCode).json(error);
  }
}

/** An unknown route, or a body that is too large or is not JSON. */
function fromFramework(thrown: unknown): SeismoError | undefined {
  const { status, expose, message } = thrown as { status?: number; expose?: boolean; message: string };
  if (status === undefined || status >= 500 || !(expose || thrown instanceof HttpException)) return undefined;
  return new SeismoError(status, CODES[status] ?? 'INVALID_INPUT', message);
}
