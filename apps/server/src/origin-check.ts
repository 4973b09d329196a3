import { isIP } from 'node:net';
import type { RequestHandler } from 'express';
import type { Config } from '@seismo/common/config';
import { SeismoError } from '@seismo/common/errors';

/** Keeps web pages out: other sites by their Origin, and a name rebound to this address by its Host. */
export function originCheck({ allowedHosts, allowedOrigins }: Config): RequestHandler {
  return ({ headers: { host = '', origin } }, _response, next) => {
    const own = URL.parse(`http://${host}`);
    const name = own?.hostname ?? '';
    // An address cannot be rebound.
    if (name !== 'localhost' && !isIP(name.replace(/^\[|\]$/g, '')) && !allowedHosts.includes(name)) {
      throw new SeismoError(
        403,
        'HOST_NOT_ALLOWED',
        'This Host is not allowed. Add its name to SEISMO_ALLOWED_HOSTS.',
      );
    }
    if (
      origin !== undefined &&
      URL.parse(origin)?.host !== own?.host &&
      !allowedOrigins.includes(origin.toLowerCase())
    ) {
      throw new SeismoError(
        403,
        'ORIGIN_NOT_ALLOWED',
        'This Origin is not allowed. Add it to SEISMO_ALLOWED_ORIGINS.',
      );
    }
    next();
  };
}
