import * as z from 'zod';
import type { Repository } from '../view';

export const REPOSITORY_FIELDS = { repositoryId: z.string(), repoFullName: z.string() };

const run = z
  .object({
    state: z.enum(['queued', 'running', 'succeeded', 'failed']),
    phase: z.string().nullable(),
    progress: z.number().describe('From 0 to 1.'),
    startedAt: z.string().nullable(),
    finishedAt: z.string().nullable(),
    error: z.string().nullable(),
    mode: z.enum(['full', 'incremental']).nullable(),
    filesParsed: z.int().nullable(),
  })
  .meta({ title: 'IndexRun' });

export const repositoryStatus = z
  .object({
    id: z.string(),
    repoFullName: z.string(),
    indexStatus: z
      .enum(['pending', 'indexing', 'ready', 'failed'])
      .describe('It stays ready while a whole index serves.'),
    branch: z.string().nullable(),
    lastCommitSha: z.string().nullable().describe('The commit that the answer describes.'),
    lastSyncedAt: z.string().nullable(),
    indexWarnings: z.array(z.string()).describe('The first few. The warnings route has them all.'),
    indexWarningCount: z.int(),
  })
  .meta({ title: 'RepositoryStatus' });

export const repositoryDetails = repositoryStatus
  .extend({
    files: z.int(),
    symbols: z.int(),
    languages: z.record(z.string(), z.int()),
    lastRun: run,
    checkError: z.string().nullable().describe('Why the last look for new commits failed.'),
  })
  .meta({ title: 'Repository' });

function lastRunOf({ head: { lastRun, requested } }: Repository): z.infer<typeof run> {
  const current = lastRun?.request === requested ? lastRun : undefined;
  return {
    state: current?.state ?? 'queued',
    phase: current?.phase ?? null,
    progress: current?.progress ?? 0,
    startedAt: current?.startedAt ?? null,
    finishedAt: current?.finishedAt ?? null,
    error: current?.error ?? null,
    mode: current?.mode ?? null,
    filesParsed: current?.filesParsed ?? null,
  };
}

const WITHOUT_INDEX = {
  queued: 'pending',
  running: 'indexing',
  succeeded: 'indexing',
  failed: 'failed',
} as const;

export function statusOf(repository: Repository): z.infer<typeof repositoryStatus> {
  const { source, head } = repository;
  const { published } = head;
  return {
    id: source.id,
    repoFullName: source.name,
    indexStatus: published ? 'ready' : WITHOUT_INDEX[lastRunOf(repository).state],
    branch: published?.branch ?? head.branch,
    lastCommitSha: published?.commit ?? null,
    lastSyncedAt: published?.syncedAt ?? null,
    indexWarnings: published?.firstWarnings ?? [],
    indexWarningCount: published?.warningCount ?? 0,
  };
}

export function detailsOf(repository: Repository): z.infer<typeof repositoryDetails> {
  const { files = 0, symbols = 0, languages = {} } = repository.head.published ?? {};
  return {
    ...statusOf(repository),
    files,
    symbols,
    languages,
    lastRun: lastRunOf(repository),
    checkError: repository.source.lastCheck?.error ?? null,
  };
}

const BRIEF_LIST = 5;

/** For a reader with little room: in a long list, only the repositories that the answer is about or that lack an index. */
export function abridgedStatuses(
  statuses: z.infer<typeof repositoryStatus>[],
  mentioned: ReadonlySet<string>,
) {
  if (statuses.length <= 1) return statuses;
  const kept = statuses.filter(
    ({ id, indexStatus }) => statuses.length <= BRIEF_LIST || mentioned.has(id) || indexStatus !== 'ready',
  );
  return kept
    .toSorted((a, b) => Number(mentioned.has(b.id)) - Number(mentioned.has(a.id)))
    .slice(0, Math.max(mentioned.size, BRIEF_LIST) + BRIEF_LIST)
    .map((status) => ({ ...status, indexWarnings: status.indexWarnings.slice(0, 1) }));
}
