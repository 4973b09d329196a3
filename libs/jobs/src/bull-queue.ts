import { BullModule, getQueueToken } from '@nestjs/bull';
import type { DynamicModule } from '@nestjs/common';
import type { Queue } from 'bull';
import pTimeout from 'p-timeout';
import { Mutex } from 'redis-semaphore';
import type { ClusterConfig } from '@seismo/common/config';
import { storeUnavailable } from '@seismo/common/errors';
import { log, logFailure } from '@seismo/common/log';
import { JobQueue, type JobHandler } from './job-queue';

const QUEUE = 'index';
const LOCK_LIFE_MS = 15_000;
const BUSY_RETRY_MS = 250;
const REDIS_TIMEOUT_MS = 3000;

class BullQueue extends JobQueue {
  private isDown = false;

  constructor(private readonly queue: Queue<{ key: string }>) {
    super();
    queue.client.on('ready', () => (this.isDown = false));
    queue.on('error', (error) => {
      if (!this.isDown) log('error', 'Redis is unavailable', { error: error.message });
      this.isDown = true;
    });
  }

  /** With no job id, because Bull drops a job whose id is that of a running one. */
  async add(key: string, delay = 0): Promise<void> {
    await answered(this.queue.add({ key }, { delay, removeOnComplete: true, removeOnFail: true }));
  }

  work(concurrency: number, handle: JobHandler): void {
    void this.queue.process(concurrency, async ({ data: { key } }) => {
      const { client } = this.queue;
      const lock = new AbortController();
      const mutex = new Mutex(client, this.queue.toKey(`writer:${key}`), {
        lockTimeout: LOCK_LIFE_MS,
        refreshInterval: LOCK_LIFE_MS / 5,
        acquireAttemptsLimit: 1,
        onLockLost: (error) => lock.abort(error),
      });
      if (await mutex.tryAcquire()) {
        await handle(key, lock.signal).catch(logFailure('A job failed'));
        await mutex.release();
      } else if (await client.set(this.queue.toKey(`again:${key}`), '', 'PX', BUSY_RETRY_MS * 0.8, 'NX')) {
        // Of the jobs that find the key busy at about one time, one is enough to come back.
        await this.add(key, BUSY_RETRY_MS);
      }
    });
  }

  async check(): Promise<void> {
    await answered(this.queue.client.ping());
  }

  async close(): Promise<void> {
    await answered(this.queue.close(true)).catch(() => {});
  }
}

/** The Redis client waits for a lost server rather than failing. */
const answered = <T>(request: Promise<T>): Promise<T> =>
  pTimeout(request, { milliseconds: REDIS_TIMEOUT_MS, message: 'no answer' }).catch((error: unknown) => {
    throw storeUnavailable('Redis', error);
  });

export function bullQueueModule({ redisUrl, namespace }: ClusterConfig): DynamicModule {
  return {
    module: class BullQueueModule {},
    imports: [BullModule.registerQueue({ name: QUEUE, url: redisUrl, prefix: namespace })],
    providers: [
      {
        provide: JobQueue,
        inject: [getQueueToken(QUEUE)],
        useFactory: (queue: Queue) => new BullQueue(queue),
      },
    ],
    exports: [JobQueue],
  };
}
