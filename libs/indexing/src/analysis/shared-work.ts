import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { packageRoot } from '@seismo/common/package-root';
import type { SnapshotFile } from '../snapshot/snapshot';
import { THREAD_LIMITS } from '../thread-limits';
import { DONE, workThrough, type FileWork, type SharedFiles } from './file-work';

/** Less text than this is done sooner than a thread starts. */
const CHARACTERS_PER_THREAD = 400_000;
const MAX_HELPERS = 7;

/**
 * Starts other threads on the files at once. The function that it returns has this thread join them,
 * which leaves it free to do something else first, and gives the work in the files' order.
 */
export function startWork(
  files: SnapshotFile[],
): (onProgress: (share: number) => void) => Promise<FileWork[]> {
  const shared: SharedFiles = { files, counters: new Int32Array(new SharedArrayBuffer(8)) };
  const results: FileWork[] = [];
  const characters = files.reduce((sum, { text }) => sum + text.length, 0);
  const count = Math.min(
    availableParallelism() - 1,
    MAX_HELPERS,
    Math.floor(characters / CHARACTERS_PER_THREAD),
  );
  const helpers = Array.from({ length: count }, () => {
    const options = { workerData: shared, resourceLimits: THREAD_LIMITS };
    const helper = new Worker(path.join(packageRoot, 'dist/file-thread.js'), options);
    helper.on('message', (message: string) => {
      const [index, work] = JSON.parse(message) as [number, FileWork];
      results[index] = work;
    });
    return once(helper, 'exit').catch((error: unknown) => error);
  });

  return async (onProgress) => {
    await workThrough(shared, (index, work) => {
      results[index] = work;
      onProgress(Atomics.load(shared.counters, DONE) / files.length);
    });
    const failure = (await Promise.all(helpers)).find((outcome) => outcome instanceof Error);
    if (failure) throw failure;
    return results;
  };
}
