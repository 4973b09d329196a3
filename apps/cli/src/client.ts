import { request as httpRequest, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { messageOf, SeismoError } from '@seismo/common/errors';
import type { ServiceCard } from '@seismo/common/home';
import { isOlder, runningService, startService, untilGone } from './service-process';

export type Endpoint = Pick<ServiceCard, 'url' | 'token'>;

/** A team's service, if the environment names one. */
export function teamService(): Endpoint | undefined {
  const { SEISMO_URL: url, SEISMO_KEY: token } = process.env;
  if (!url) return undefined;
  if (!token || !/^https?:$/.test(URL.parse(url)?.protocol ?? '')) {
    throw new SeismoError(
      400,
      'INVALID_CONFIGURATION',
      'SEISMO_URL must be an http or https URL, with a key in SEISMO_KEY.',
    );
  }
  return { url: url.replace(/\/+$/, ''), token };
}

/** The local service, if it really is there: after a crash, its process id may belong to anything. */
export async function liveService(): Promise<ServiceCard | undefined> {
  const card = runningService();
  const identity =
    card && (await send<{ pid: number }>(card, '/v1/service', undefined, 'GET').catch(() => undefined));
  return identity?.pid === card?.pid ? card : undefined;
}

export async function stopService(card: ServiceCard): Promise<void> {
  process.kill(card.pid, 'SIGTERM');
  await untilGone(card);
}

/** The team's service, else the local one, which is started or replaced if need be. */
export async function findService(): Promise<Endpoint> {
  const team = teamService();
  if (team) return team;
  const card = await liveService();
  if (card && !isOlder(card)) return card;
  if (card) await stopService(card);
  return startService();
}

let endpoint: Promise<Endpoint> | undefined;

export async function call<Answer>(operation: string, input: unknown): Promise<Answer> {
  return send(await (endpoint ??= findService()), `/v1/operations/${encodeURIComponent(operation)}`, input);
}

// node:http, because fetch takes longer to load than most answers take.
async function send<Answer>(
  { url, token }: Endpoint,
  path: string,
  input: unknown,
  method = 'POST',
): Promise<Answer> {
  const request = url.startsWith('https:') ? (await import('node:https')).request : httpRequest;
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  let status: number | undefined;
  let answer: unknown;
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(url + path, { method, headers }, resolve)
        .on('error', reject)
        .end(JSON.stringify(input));
    });
    status = response.statusCode;
    answer = JSON.parse(await text(response));
  } catch (error) {
    const cause = status ? `it answered ${status} with something other than JSON` : messageOf(error);
    throw new SeismoError(503, 'SERVICE_UNREACHABLE', `Cannot reach Seismo at ${url}: ${cause}.`);
  }
  if (status === 200) return answer as Answer;
  const { statusCode, code, message, details } = answer as SeismoError;
  throw new SeismoError(statusCode, code, message, details);
}
