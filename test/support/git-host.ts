import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { Repository } from './repository';

export type Handler = (request: IncomingMessage, response: ServerResponse, url: URL) => unknown;

export async function httpServer(handle: Handler) {
  const server = createServer((request, response) =>
    handle(request, response, new URL(request.url!, `http://${request.headers.host}`)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => void server.close(),
  };
}

/** Serves repositories by their full names with git's own HTTP backend. `admits` gets `user:password`. */
export function gitHandler(
  find: (name: string) => Repository | undefined,
  admits = (_credentials: string) => true,
): Handler {
  return async (request, response, { pathname, search }) => {
    const [, name = '', rest] = /^\/(.+?)(?:\.git)?(\/info\/refs|\/git-upload-pack)$/.exec(pathname) ?? [];
    const repository = find(name);
    if (!admits(atob(request.headers.authorization?.replace('Basic ', '') ?? '')))
      return response.writeHead(401).end();
    if (!repository) return response.writeHead(404).end();
    const backend = spawn('git', ['http-backend'], {
      env: {
        PATH: process.env.PATH,
        GIT_PROJECT_ROOT: repository.path,
        GIT_HTTP_EXPORT_ALL: '1',
        PATH_INFO: `/.git${rest}`,
        QUERY_STRING: search.slice(1),
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers['content-type'],
        HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
      },
    });
    request.pipe(backend.stdin);
    const output = await buffer(backend.stdout);
    const bodyAt = output.indexOf('\r\n\r\n');
    const headers = output.toString('latin1', 0, bodyAt).split('\r\n');
    return response
      .writeHead(
        200,
        headers.flatMap((line) => line.split(': ')),
      )
      .end(output.subarray(bodyAt + 4));
  };
}
