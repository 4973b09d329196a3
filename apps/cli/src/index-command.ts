import { existsSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SingleBar } from 'cli-progress';
import { SeismoError } from '@seismo/common/errors';
import type { addRepository } from '@seismo/operations/repositories/add-repository';
import type { listRepos } from '@seismo/operations/repositories/list-repos';
import { looksLikeUrl } from '@seismo/source/location';
import type { AnswerOf } from './answers';
import { call } from './client';
import { print, repositoryLines } from './layout';

export interface IndexOptions {
  name?: string;
  branch?: string;
  rebuild?: boolean;
  json?: boolean;
  workspace?: string;
}

const POLL_MS = 30;

export async function index(
  target: string,
  { name, branch, rebuild, json, workspace: org }: IndexOptions,
): Promise<void> {
  const isPath = existsSync(target) || !(looksLikeUrl(target) || target.startsWith('-'));
  const location = isPath ? path.resolve(target) : target;
  const started = performance.now();
  const added = await call<AnswerOf<typeof addRepository>>('add_repository', {
    location,
    name,
    branch,
    rebuild,
    org,
  });
  const selector = {
    repositoryId: added.repository.id,
    branch: added.isDefaultBranch ? undefined : branch,
    org: added.workspace,
  };

  const bar = new SingleBar({ format: '{bar} {percentage}% {phase}', clearOnComplete: true, barsize: 30 });
  bar.start(1, 0, { phase: 'queued' });
  let { repository } = added;
  try {
    for (
      let polls = 1;
      repository.lastRun.state === 'queued' || repository.lastRun.state === 'running';
      polls++
    ) {
      // Often at first, so that a short run returns at once, and seldom enough not to slow a long one.
      await sleep(repository.lastRun.phase === 'storing' ? POLL_MS : Math.min(polls * 5, 5 * POLL_MS));
      repository =
        (await call<AnswerOf<typeof listRepos>>('list_repos', selector)).repositories[0] ?? repository;
      bar.update(repository.lastRun.progress, { phase: repository.lastRun.phase ?? 'queued' });
    }
  } finally {
    bar.stop();
  }

  const { error, mode, filesParsed } = repository.lastRun;
  if (error)
    throw new SeismoError(500, 'INDEX_FAILED', `Indexing ${repository.repoFullName} failed: ${error}`);
  const milliseconds = Math.round(performance.now() - started);
  print(
    json ? [JSON.stringify({ mode, filesParsed, milliseconds, ...repository })] : repositoryLines(repository),
  );
}
