import { randomUUID } from 'node:crypto';
import { stableId } from '@seismo/common/ids';
import type { Check, Head, Source } from '@seismo/graph/record-schema';
import type { Tips } from '@seismo/source/revisions';
import { connectionJob, sourceJob } from './job-keys';
import type { Stores } from './registrations';

export const FAILURES_BEFORE_REBUILD = 2;
export const FAILURES_BEFORE_STOP = 3;

/** A branch's own index, or with no branch the default one. */
export const headIdOf = (sourceId: string, branch?: string | null): string =>
  branch ? stableId(sourceId, branch) : stableId(sourceId);

export const isDue = ({ requested, completed }: Head): boolean => requested !== completed;

/** Due, and not yet taken by a worker. */
export const isWaiting = (head: Head): boolean => isDue(head) && head.lastRun?.request !== head.requested;

export const isStopped = ({ failures }: Head): boolean => failures >= FAILURES_BEFORE_STOP;

/** Whether the branch is the one that the default index follows. */
export const followsBranch = ({ branch, published }: Head, name: string): boolean =>
  name === (branch ?? published?.branch);

/** The newest commit of the branch that the default index follows. */
export function followedTip(main: Head | undefined, { current, branches }: Tips): Tips['current'] {
  if (!main?.branch) return current;
  const commit = branches.get(main.branch);
  return commit ? { branch: main.branch, commit } : undefined;
}

export type IndexRequest = Pick<Head, 'isDefault'> & Partial<Pick<Head, 'branch' | 'rebuild' | 'failures'>>;

/** Records that an index is due. A request made while one runs is answered by another run. */
export async function requestIndex(
  { records, jobs }: Stores,
  source: Source,
  request: IndexRequest,
): Promise<Head> {
  const id = headIdOf(source.id, request.isDefault ? null : request.branch);
  const wanted = { ...request, requested: randomUUID(), requestedAt: new Date().toISOString() };
  const blank = {
    branch: null,
    published: null,
    stamp: 0,
    stampedAt: null,
    completed: null,
    rebuild: false,
    failures: 0,
    lastRun: null,
  };
  const head = await records.ensure('Head', {
    ...blank,
    id,
    workspace: source.workspace,
    sourceId: source.id,
    ...wanted,
  });
  if (head.requested !== wanted.requested) await records.update('Head', id, wanted);
  await jobs.add(sourceJob(source.id));
  return { ...head, ...wanted };
}

/** Records that a repository's branches, or an account's repositories, should be looked at again. */
export async function requestCheck(
  { records, jobs }: Stores,
  label: 'Source' | 'Connection',
  id: string,
): Promise<void> {
  await records.update(label, id, { checkRequested: randomUUID() });
  await jobs.add(label === 'Source' ? sourceJob(id) : connectionJob(id));
}

export interface Checked {
  checkRequested: string | null;
  lastCheck: Check | null;
}

export const isCheckDue = ({ checkRequested, lastCheck }: Checked, intervalMs: number): boolean =>
  !lastCheck || lastCheck.request !== checkRequested || Date.now() - Date.parse(lastCheck.at) >= intervalMs;
