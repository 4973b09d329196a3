import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { SeismoError } from '@seismo/common/errors';
import { packageRoot } from '@seismo/common/package-root';
import type { StoreAddress } from '@seismo/graph/open-graph';
import type { OnProgress, RunResult } from './index-runner';
import { THREAD_LIMITS } from './thread-limits';
import type { ThreadMessage, ThreadTask } from './thread-protocol';

/** An idle thread holds warm analyzers, which make an update quick but can take a gigabyte. */
const IDLE_LIFE_MS = 15 * 60_000;

/** The indexing threads, each doing one task at a time. The job queue bounds how many there are. */
export class IndexThreads {
  isClosed = false;
  private readonly idle = new Map<Worker, NodeJS.Timeout>();
  private readonly all = new Set<Worker>();

  constructor(private readonly address: StoreAddress) {}

  /** Starts a thread ahead of its first task. */
  warm(): void {
    this.release(this.spawn());
  }

  async run(task: ThreadTask, signal: AbortSignal, onProgress?: OnProgress): Promise<RunResult | undefined> {
    signal.throwIfAborted();
    if (this.isClosed) throw new Error('The service is stopping.');
    const thread = [...this.idle.keys()].at(-1) ?? this.spawn();
    this.claim(thread);
    const abandon = () => void thread.terminate();
    signal.addEventListener('abort', abandon);
    return new Promise<RunResult | undefined>((resolve, reject) => {
      const onExit = () => reject(new Error('The indexing thread stopped.'));
      const onMessage = (message: ThreadMessage) => {
        if (message.kind === 'progress') return onProgress?.(message.phase, message.progress);
        thread.off('message', onMessage).off('error', reject).off('exit', onExit);
        this.release(thread);
        if (message.kind === 'done') return resolve(message.result);
        reject(Object.assign(new SeismoError(500, message.code, message.message), { stack: message.stack }));
      };
      thread.on('message', onMessage).once('error', reject).once('exit', onExit).postMessage(task);
    }).finally(() => signal.removeEventListener('abort', abandon));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.all].map((thread) => thread.terminate()));
  }

  private spawn(): Worker {
    const options = { workerData: this.address, resourceLimits: THREAD_LIMITS };
    const thread = new Worker(path.join(packageRoot, 'dist/index-thread.js'), options);
    this.all.add(thread);
    // A task that is running reports the error; either way the thread then exits.
    thread.on('error', () => {});
    return thread.once('exit', () => {
      this.claim(thread);
      this.all.delete(thread);
    });
  }

  private claim(thread: Worker): void {
    clearTimeout(this.idle.get(thread));
    this.idle.delete(thread);
  }

  private release(thread: Worker): void {
    const evict = () => {
      this.claim(thread);
      thread.postMessage({ kind: 'close' } satisfies ThreadTask);
    };
    this.idle.set(thread, setTimeout(evict, IDLE_LIFE_MS).unref());
  }
}
