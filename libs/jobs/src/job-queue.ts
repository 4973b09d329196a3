/** `signal` fires if another process may have taken over the key. */
export type JobHandler = (key: string, signal: AbortSignal) => Promise<void>;

/**
 * What differs between the two job systems. A job is only a key. Two jobs with one key never run at once,
 * and a key that is added while its job runs is run again afterwards.
 */
export abstract class JobQueue {
  abstract add(key: string): Promise<void>;
  /** Has this process run jobs. A job that fails is logged and not retried. */
  abstract work(concurrency: number, handle: JobHandler): void;
  abstract check(): Promise<void>;
  abstract close(): Promise<void>;
}
