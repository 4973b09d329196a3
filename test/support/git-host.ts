import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { Repository } from './repository';

/** Serves repositories over HTTP on loopback with git's own backend, each at `/acme/NAME.git`. */
export async function gitHost(repositories: Record<string, Repository>) {
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url!, 'http://localhost');
    const [, name = '', rest] = /^\/acme\/(\w+)(?:\.git)?(\/.*)/.exec(pathname) ?? [];
    if (!repositories[name]) return response.writeHead(404).end();
    const backend = spawn('git', ['http-backend'], {
      env: {
        PATH: process.env.PATH,
        GIT_PROJECT_ROOT: repositories[name].path,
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
    response
      .writeHead(
        200,
        headers.flatMap((line) => line.split(': ')),
      )
      .end(output.subarray(bodyAt + 4));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => void server.close(),
  };
}
