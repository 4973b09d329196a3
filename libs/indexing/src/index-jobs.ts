import { messageOf, SeismoError } from '@seismo/common/errors';
import { log, logFailure } from '@seismo/common/log';
import type { Head, Run, Source } from '@seismo/graph/record-schema';
import type { Records } from '@seismo/graph/records';
import type { JobQueue } from '@seismo/jobs/job-queue';
import type { IndexThreads } from './index-threads';

const RECOVERY_INTERVAL_MS = 15_000;

const isDue = ({ requested, completed }: Head) => requested !== completed;

/**
 * Brings a source's heads up to what has been asked of them. The graph records what is due and a job only
 * names the source, so a job that is lost, or runs twice, does no harm.
 */
export class IndexJobs {
  private timer?: NodeJS.Timeout;
  private stopping = false;

  constructor(
    private readonly records: Records,
    private readonly queue: JobQueue,
    private readonly threads: IndexThreads,
  ) {}

  start(concurrency: number): void {
    this.queue.work(concurrency, (sourceId, signal) => this.bringUpToDate(sourceId, signal));
    const recover = () => void this.recover().catch(logFailure('Could not look for unfinished work'));
    this.timer = setInterval(recover, RECOVERY_INTERVAL_MS);
    recover();
  }

  /** A run that is cut short stays due, and resumes at the next start. */
  async stop(): Promise<void> {
    this.stopping = true;
    clearInterval(this.timer);
    await this.threads.close();
  }

  private async recover(): Promise<void> {
    const builds = await this.records.find('Build');
    const heads = await this.records.find('Head');
    const served = new Set(heads.map(({ published }) => published?.build));
    const unfinished = [...heads.filter(isDue), ...builds.filter(({ id }) => !served.has(id))];
    for (const sourceId of new Set(unfinished.map((record) => record.sourceId)))
      await this.queue.add(sourceId);
  }

  private async bringUpToDate(sourceId: string, signal: AbortSignal): Promise<void> {
    while (!this.stopping) {
      const source = await this.records.get('Source', sourceId);
      if (!source) await this.records.remove('Head', { sourceId });
      const head = source && (await this.records.find('Head', { sourceId })).find(isDue);
      if (head) await this.index(source, head, signal);
      await this.threads.run({ kind: 'sweep', sourceId, removed: !source }, signal);
      if (!head) return;
    }
  }

  private async index(source: Source, head: Head, signal: AbortSignal): Promise<void> {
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
      const result = await this.threads.run({ kind: 'index', source, head }, signal, saveProgress);
      const outcome = { ...result, state: 'succeeded', phase: 'done', progress: 1 } as const;
      await finish(outcome, head.rebuild ? { completed, rebuild: false } : { completed });
    } catch (error) {
      if (this.stopping || signal.aborted) throw error;
      if (error instanceof SeismoError && error.code === 'STORE_UNAVAILABLE') {
        await finish({ state: 'failed', error: `${error.message} Indexing resumes by itself.` }, {});
        throw error;
      }
      log('error', 'Indexing failed', { repository: source.name, error: (error as Error).stack });
      await finish({ state: 'failed', error: messageOf(error) }, { completed });
    }
  }
}

const now = () => new Date().toISOString();
