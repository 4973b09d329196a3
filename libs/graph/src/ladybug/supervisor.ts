import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { storeUnavailable } from '@seismo/common/errors';
import { log } from '@seismo/common/log';
import { packageRoot } from '@seismo/common/package-root';

const START_ATTEMPTS = 5;

/** Keeps the embedded graph's process running. */
export class GraphHost {
  /** In a private folder with a short path, since a socket's path is limited to about 100 bytes. */
  private readonly folder = mkdtempSync(path.join(tmpdir(), 'seismo-'));
  readonly socketPath = path.join(process.platform === 'win32' ? '\\\\?\\pipe' : '', this.folder, 'graph');
  private child?: ChildProcess;
  private stopping = false;

  constructor(private readonly file: string) {}

  /** Tries more than once, because the process of a killed service may still hold the file. */
  async start(): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      const failure = await this.launch();
      if (!failure || this.stopping) return;
      if (attempt === START_ATTEMPTS) throw storeUnavailable(`The embedded graph in ${this.file}`, failure);
      await sleep(100 * attempt);
    }
  }

  async stop(): Promise<void> {
    this.stopping = true;
    if (this.child?.connected) {
      const exited = once(this.child, 'exit');
      this.child.disconnect();
      await exited;
    }
    rmSync(this.folder, { recursive: true, force: true });
  }

  private launch(): Promise<string | undefined> {
    const child = fork(
      path.join(packageRoot, 'dist/graph-host.js'),
      [this.file, this.socketPath, this.folder],
      {
        cwd: path.dirname(this.file),
        execArgv: [],
        stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      },
    );
    this.child = child;
    let output = '';
    child.stderr?.on('data', (chunk) => (output = (output + String(chunk)).slice(-4000)));
    return new Promise((resolve) => {
      child.once('close', () => resolve(/^\w*Error: (.*)/m.exec(output)?.[1] ?? 'its process ended'));
      child.once('message', () => {
        child.once('exit', (code, signal) => this.restart({ code, signal, output }));
        resolve(undefined);
      });
    });
  }

  private restart(cause: object): void {
    if (this.stopping) return;
    log('error', 'The embedded graph stopped, and is being started again', cause);
    this.start().catch((error: Error) =>
      setTimeout(() => this.restart({ error: error.message }), 5000).unref(),
    );
  }
}
