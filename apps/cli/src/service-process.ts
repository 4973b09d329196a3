import { fork } from 'node:child_process';
import { mkdirSync, openSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SeismoError } from '@seismo/common/errors';
import { dataFolder, serviceCardPath, type ServiceCard } from '@seismo/common/home';
import { packageRoot } from '@seismo/common/package-root';
import { VERSION } from '@seismo/common/version';

const WAIT_MS = 60_000;
const POLL_MS = 20;

/** What a service that could not start tells the command that started it. */
export type StartFailure = ReturnType<SeismoError['toJSON']>;

export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // Where nothing reaps orphans, as in many containers, an ended process lingers as a zombie.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export function runningService(): ServiceCard | undefined {
  try {
    const card = JSON.parse(readFileSync(serviceCardPath(dataFolder()), 'utf8')) as ServiceCard;
    return isAlive(card.pid) ? card : undefined;
  } catch {
    return undefined;
  }
}

export const isOlder = ({ version }: ServiceCard): boolean =>
  version.localeCompare(VERSION, 'en', { numeric: true }) < 0;

/** Starts the service in the background, unless another command is ahead, and waits for it. */
export async function startService(): Promise<ServiceCard> {
  const stale = runningService()?.token;
  for (const deadline = Date.now() + WAIT_MS; ;) {
    const failure = await launch();
    if (failure && (failure.code !== 'ALREADY_RUNNING' || Date.now() > deadline)) {
      throw new SeismoError(failure.statusCode, failure.code, failure.message);
    }
    for (let polls = 0; polls < 100; polls++) {
      const card = runningService();
      if (card && (card.token !== stale || failure)) return card;
      await sleep(POLL_MS);
    }
  }
}

function launch(): Promise<StartFailure | undefined> {
  const home = dataFolder();
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const logFile = path.join(home, 'service.log');
  const output = openSync(logFile, 'a', 0o600);
  const child = fork(path.join(packageRoot, 'dist/seismo.js'), ['serve'], {
    cwd: home,
    env: { ...process.env, SEISMO_HOME: home },
    detached: true,
    execArgv: [],
    stdio: ['ignore', output, output, 'ipc'],
  });
  return new Promise((resolve) => {
    child.once('exit', () =>
      resolve({
        statusCode: 500,
        code: 'START_FAILED',
        message: `The service did not start. See ${logFile}.`,
        details: {},
      }),
    );
    child.once('message', (message: StartFailure | 'listening') => {
      child.disconnect();
      child.unref();
      resolve(message === 'listening' ? undefined : message);
    });
  });
}

export async function untilGone({ pid }: ServiceCard): Promise<void> {
  for (const deadline = Date.now() + WAIT_MS; isAlive(pid); await sleep(POLL_MS)) {
    if (Date.now() > deadline)
      throw new SeismoError(500, 'STOP_FAILED', `The service (process ${pid}) did not stop.`);
  }
}
