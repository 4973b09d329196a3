import type { Config } from '@seismo/common/config';
import { messageOf, SeismoError } from '@seismo/common/errors';
import { log, logFailure } from '@seismo/common/log';
import type { Head, Source } from '@seismo/graph/record-schema';
import { cloneFolderOf, readTips, type Origin, type Tips } from '@seismo/source/revisions';
import { recordActivity } from './activity';
import { checkAccount } from './account-check';
import { checkBranches } from './branch-check';
import type { Hosts } from './hosts/hosts';
import { connectionJob, sourceJob } from './job-keys';
import { removeSource, type Stores } from './registrations';
import { isCheckDue, isDue, type Checked } from './requests';

/** The heavy work on one repository. */
export interface Indexer {
  /** Runs the index that is due, and records how it ended. */
  index(source: Source, head: Head, origin: () => Promise<Origin>, signal: AbortSignal): Promise<void>;
  sweep(sourceId: string, removed: boolean, signal: AbortSignal): Promise<void>;
}

const MAX_TICK_MS = 15_000;

function unserved<Build extends { id: string }>(builds: Build[], heads: Head[]): Build[] {
  const served = new Set(heads.map(({ published }) => published?.build));
  return builds.filter(({ id }) => !served.has(id));
}

/**
 * Does whatever the records say is due. A job only names a repository or an account, so a job that is lost,
 * or runs twice, does no harm.
 */
export class Scheduler {
  private timer?: NodeJS.Timeout;
  private stopping = false;

  constructor(
    private readonly stores: Stores,
    private readonly config: Config,
    private readonly hosts: Hosts,
    private readonly indexer: Indexer,
  ) {}

  start(): void {
    this.stores.jobs.work(Math.max(this.config.workers, 1), (key, signal) => {
      const id = key.slice(key.indexOf(':') + 1);
      return key === sourceJob(id) ? this.tendSource(id, signal) : this.tendConnection(id);
    });
    const tick = () => void this.queueWhatIsDue().catch(logFailure('Could not look for unfinished work'));
    this.timer = setInterval(tick, Math.min(MAX_TICK_MS, this.config.pollMs));
    tick();
  }

  /** A run that is cut short stays due, and resumes at the next start. */
  stop(): void {
    this.stopping = true;
    clearInterval(this.timer);
  }

  private async queueWhatIsDue(): Promise<void> {
    const { records, jobs } = this.stores;
    const builds = await records.find('Build');
    const heads = await records.find('Head');
    const sources = await records.find('Source');
    const connections = await records.find('Connection');
    const [known, connected] = [sources, connections].map((list) => new Set(list.map(({ id }) => id)));
    const checkIsDue = (checked: Checked) => isCheckDue(checked, this.config.pollMs);
    const keys = [
      ...heads
        .filter((head) => isDue(head) || !known?.has(head.sourceId))
        .map(({ sourceId }) => sourceJob(sourceId)),
      ...unserved(builds, heads).map(({ sourceId }) => sourceJob(sourceId)),
      ...connections.filter(checkIsDue).map(({ id }) => connectionJob(id)),
      ...sources.flatMap(({ connectionId: id }) => (id && !connected?.has(id) ? connectionJob(id) : [])),
      ...sources.filter(checkIsDue).map(({ id }) => sourceJob(id)),
    ];
    for (const key of new Set(keys)) await jobs.add(key);
  }

  private async tendSource(sourceId: string, signal: AbortSignal): Promise<void> {
    const { records } = this.stores;
    // One check a job, so that a short interval cannot keep one repository on the worker.
    let hasChecked = false;
    while (!this.stopping) {
      const source = await records.get('Source', sourceId);
      if (!source) return this.forget(sourceId, signal);
      const origin = () => this.hosts.originOf(source);
      const head = (await records.find('Head', { sourceId })).find(isDue);
      if (head) {
        await this.indexer.index(source, head, origin, signal);
        await this.indexer.sweep(sourceId, false, signal);
        // Should it fail, the next check reads the history, and says why if it cannot.
        await this.tipsOf(source)
          .then((tips) => recordActivity(records, source, tips))
          .catch(() => {});
      } else if (!hasChecked && isCheckDue(source, this.config.pollMs)) {
        hasChecked = true;
        const connection = source.connectionId
          ? await records.get('Connection', source.connectionId)
          : undefined;
        await this.check('Source', source, async () => {
          if (connection?.state !== 'suspended')
            await checkBranches(this.stores, this.config, source, await this.tipsOf(source));
        });
      } else {
        // Most checks find nothing, and must not start a thread or keep an idle one alive.
        const [builds, heads] = [
          await records.find('Build', { sourceId }),
          await records.find('Head', { sourceId }),
        ];
        if (unserved(builds, heads).length > 0) await this.indexer.sweep(sourceId, false, signal);
        return;
      }
    }
  }

  private async tipsOf(source: Source): Promise<Tips> {
    return readTips(await this.hosts.originOf(source), cloneFolderOf(this.config.home, source.id));
  }

  private async forget(sourceId: string, signal: AbortSignal): Promise<void> {
    const { records } = this.stores;
    await records.remove('Activity', { id: sourceId });
    await records.remove('Session', { sourceId });
    await records.remove('Head', { sourceId });
    await this.indexer.sweep(sourceId, true, signal);
  }

  private async tendConnection(id: string): Promise<void> {
    const { records } = this.stores;
    const connection = await records.get('Connection', id);
    if (!connection) {
      for (const source of await records.find('Source', { connectionId: id }))
        await removeSource(this.stores, source.id);
    } else if (isCheckDue(connection, this.config.pollMs)) {
      await this.check('Connection', connection, () => checkAccount(this.stores, this.hosts, connection));
    }
  }

  /** A check that fails says why, and comes round again at the next interval. */
  private async check(
    label: 'Source' | 'Connection',
    { id, checkRequested }: Checked & { id: string },
    run: () => Promise<void>,
  ) {
    const at = new Date().toISOString();
    const error = await run().catch((thrown: unknown) => {
      if (thrown instanceof SeismoError && thrown.code === 'STORE_UNAVAILABLE') throw thrown;
      log('warn', 'A check for changes failed', { id, error: messageOf(thrown) });
      return messageOf(thrown);
    });
    await this.stores.records.update(label, id, {
      lastCheck: { request: checkRequested, at, error: error ?? null },
    });
  }
}
