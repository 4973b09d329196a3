import { EventEmitter, once } from 'node:events';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { packageRoot } from '@seismo/common/package-root';
import type { SnapshotFile } from '../snapshot/snapshot';
import { THREAD_LIMITS } from '../thread-limits';
import { PASS_ORDER, workThrough, type FileWork, type Pass, type SharedFiles } from './file-work';

/** Less text than this is done sooner than a thread starts. */
const CHARACTERS_PER_THREAD = 400_000;
const MAX_HELPERS = Math.min(availableParallelism() - 1, 7);

const newHelper = () =>
  new Worker(path.join(packageRoot, 'dist/file-thread.js'), { resourceLimits: THREAD_LIMITS });
const spareHelpers: Worker[] = [];

/** Lets one helper load while git is being read. */
export function expectWork(): void {
  if (MAX_HELPERS > 0 && spareHelpers.length === 0) spareHelpers.push(newHelper());
}

/** Other threads start on the files at once. This thread is free to do something else before it joins each pass. */
export class SharedWork {
  /** In the files' order. Each fills as the passes finish. */
  readonly results: FileWork[];
  private readonly shared: SharedFiles;
  private readonly done: Record<Pass, number> = { syntax: 0, words: 0 };
  private readonly events = new EventEmitter();
  private failure?: Error;

  constructor(files: SnapshotFile[]) {
    this.results = files.map(() => ({}));
    this.shared = { files, taken: new Int32Array(new SharedArrayBuffer(4 * PASS_ORDER.length)) };
    const characters = files.reduce((sum, { text }) => sum + text.length, 0);
    for (
      let count = Math.min(MAX_HELPERS, Math.floor(characters / CHARACTERS_PER_THREAD));
      count > 0;
      count--
    ) {
      (spareHelpers.pop() ?? newHelper())
        .on('message', (message: string) => this.accept(...(JSON.parse(message) as [Pass, number, FileWork])))
        .on('error', (error: Error) => this.events.emit('news', (this.failure = error)))
        .postMessage(this.shared);
    }
    for (const unused of spareHelpers.splice(0)) void unused.terminate();
  }

  async finish(pass: Pass, onProgress?: (share: number) => void): Promise<void> {
    const { length } = this.results;
    await workThrough(this.shared, pass, (index, work) => {
      this.accept(pass, index, work);
      onProgress?.(index / length);
    });
    while (this.done[pass] < length) {
      if (this.failure) throw this.failure;
      await once(this.events, 'news');
    }
  }

  private accept(pass: Pass, index: number, work: FileWork): void {
    Object.assign(this.results[index] ?? {}, work);
    if (++this.done[pass] === this.results.length) this.events.emit('news');
  }
}
