import { logFailure } from '@seismo/common/log';
import { JobQueue, type JobHandler } from './job-queue';

/** The embedded queue. It forgets its jobs when the process ends; the graph remembers what is due. */
export class LocalQueue extends JobQueue {
  private readonly waiting = new Set<string>();
  private readonly running = new Set<string>();
  private worker?: { concurrency: number; handle: JobHandler };

  async add(key: string): Promise<void> {
    this.waiting.add(key);
    this.dispatch();
  }

  work(concurrency: number, handle: JobHandler): void {
    this.worker = { concurrency, handle };
    this.dispatch();
  }

  async check(): Promise<void> {}

  async close(): Promise<void> {
    this.worker = undefined;
  }

  private dispatch(): void {
    for (const key of this.waiting) {
      if (!this.worker || this.running.size >= this.worker.concurrency) return;
      if (this.running.has(key)) continue;
      this.waiting.delete(key);
      this.running.add(key);
      void this.worker
        .handle(key, new AbortController().signal)
        .catch(logFailure('A job failed'))
        .finally(() => {
          this.running.delete(key);
          this.dispatch();
        });
    }
  }
}
