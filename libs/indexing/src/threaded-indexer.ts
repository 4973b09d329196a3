import { messageOf, SeismoError } from '@seismo/common/errors';
import { log } from '@seismo/common/log';
import type { Head, Run, Source } from '@seismo/graph/record-schema';
import type { Records } from '@seismo/graph/records';
import type { Origin } from '@seismo/source/revisions';
import { FAILURES_BEFORE_STOP } from '@seismo/sync/requests';
import type { Indexer } from '@seismo/sync/scheduler';
import type { IndexThreads } from './index-threads';

const now = () => new Date().toISOString();

/** Runs each index on another thread, and keeps its head's account of the run. */
export class ThreadedIndexer implements Indexer {
  constructor(
    private readonly records: Records,
    private readonly threads: IndexThreads,
  ) {}

  async index(source: Source, head: Head, origin: () => Promise<Origin>, signal: AbortSignal): Promise<void> {
    let run: Run = {
      request: head.requested,
      state: 'running',
      phase: 'starting',
      progress: 0,
      startedAt: now(),
    };
    // In order, and one at a time: while the store is busy, only the newest progress is worth writing.
    let saving: Promise<unknown> = Promise.resolve();
    const saveProgress = (phase: string, progress: number) => {
      const latest = (run = { ...run, phase, progress });
      const save = () => latest === run && this.records.update('Head', head.id, { lastRun: latest });
      saving = saving.then(save).catch(() => {});
    };
    const finish = async (outcome: Partial<Run>, fields: Partial<Head>) => {
      run = { ...run, ...outcome, finishedAt: now() };
      await saving;
      await this.records.update('Head', head.id, { lastRun: run, ...fields });
    };

    const completed = head.requested;
    try {
      const result = await this.threads.run(
        { kind: 'index', source, head, origin: await origin() },
        signal,
        saveProgress,
      );
      const outcome = { ...result, state: 'succeeded', phase: 'done', progress: 1 } as const;
      await finish(outcome, { completed, failures: 0, ...(head.rebuild && { rebuild: false }) });
    } catch (error) {
      if (this.threads.isClosed || signal.aborted) throw error;
      // An outage of our own is not the repository's failure: the run stays due.
      if (error instanceof SeismoError && error.code === 'STORE_UNAVAILABLE') {
        await finish({ state: 'failed', error: `${error.message} Indexing resumes by itself.` }, {});
        throw error;
      }
      log('error', 'Indexing failed', { repository: source.name, error: (error as Error).stack });
      const failures = head.failures + 1;
      const stop =
        failures >= FAILURES_BEFORE_STOP
          ? ` After ${failures} failures, pushes are not indexed until it is re-indexed by hand.`
          : '';
      await finish({ state: 'failed', error: messageOf(error) + stop }, { completed, failures });
    }
  }

  async sweep(sourceId: string, removed: boolean, signal: AbortSignal): Promise<void> {
    await this.threads.run({ kind: 'sweep', sourceId, removed }, signal);
  }
}
