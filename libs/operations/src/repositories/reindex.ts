import * as z from 'zod';
import { SeismoError } from '@seismo/common/errors';
import type { Head } from '@seismo/graph/record-schema';
import { checkBranchName } from '@seismo/source/location';
import { identify } from '@seismo/source/revisions';
import { DAY_MS } from '@seismo/sync/activity';
import {
  FAILURES_BEFORE_REBUILD,
  followsBranch,
  headIdOf,
  isStopped,
  isWaiting,
  requestIndex,
} from '@seismo/sync/requests';
import { defineOperation, text, WORKSPACE_INPUT } from '../operation';
import { sourceNamed } from '../view';
import { REPOSITORY_FIELDS } from './repository-status';

const status = z.enum(['queued', 'already_queued']);

export function refuseIfStopped(head: Head | undefined): void {
  if (!head || !isStopped(head)) return;
  const message = `Indexing stopped after ${head.failures} failures in a row. Ask the operator to re-index it.`;
  throw new SeismoError(409, 'INDEXING_STOPPED', message, { lastError: head.lastRun?.error });
}

export const codeReindex = defineOperation({
  name: 'code_reindex',
  description:
    'Brings an index up to the newest pushed commit. With a branch, it indexes that branch, which the other tools ' +
    'then take as branch. It returns at once; list_repos shows when lastCommitSha has moved.',
  scope: 'index:write',
  tool: true,
  writes: true,
  http: { method: 'post', path: '/code-intel/sync' },
  input: z.strictObject({ repo: text(2000), branch: text(250).optional(), ...WORKSPACE_INPUT }),
  output: z.object({ status, ...REPOSITORY_FIELDS, branch: z.string().nullable() }),
  async run({ repo, branch }, call) {
    const { records, hosts } = call;
    const source = await sourceNamed(call, { repo });
    if (branch) await identify(await hosts.originOf(source), checkBranchName(branch));
    const main = await records.get('Head', headIdOf(source.id));
    const isDefault = !branch || (main !== undefined && followsBranch(main, branch));
    const head = isDefault ? main : await records.get('Head', headIdOf(source.id, branch));
    refuseIfStopped(head);

    const answer = {
      repositoryId: source.id,
      repoFullName: source.name,
      branch: branch ?? head?.published?.branch ?? null,
    };
    if (head && isWaiting(head)) return { status: 'already_queued' as const, ...answer };
    const rebuild = (head?.failures ?? 0) >= FAILURES_BEFORE_REBUILD;
    await requestIndex(call, source, {
      isDefault,
      ...(!isDefault && { branch }),
      ...(rebuild && { rebuild }),
    });
    return { status: 'queued' as const, ...answer };
  },
});

export const manualReindex = defineOperation({
  name: 'reindex_repository',
  description: 'Queues a full index and lifts a stop after failures, once in 24 hours for each repository.',
  scope: 'operator',
  writes: true,
  http: { method: 'post', path: '/code-intel/repositories/:repositoryId/reindex' },
  input: z.strictObject({ repositoryId: text(64), ...WORKSPACE_INPUT }),
  output: z.object({ status }),
  async run(input, call) {
    const { records } = call;
    const source = await sourceNamed(call, input);
    const head = await records.get('Head', headIdOf(source.id));
    if (head && isWaiting(head)) return { status: 'already_queued' as const };

    const allowedAt = source.reindexedAt ? Date.parse(source.reindexedAt) + DAY_MS : 0;
    if (allowedAt > Date.now()) {
      const nextAllowedAt = new Date(allowedAt).toISOString();
      const details = { retryAfterSeconds: Math.ceil((allowedAt - Date.now()) / 1000), nextAllowedAt };
      throw new SeismoError(
        429,
        'REINDEX_RATE_LIMITED',
        `It was re-indexed by hand in the last 24 hours. Try again at ${nextAllowedAt}.`,
        details,
      );
    }
    await requestIndex(call, source, { isDefault: true, rebuild: true, failures: 0 });
    await records.update('Source', source.id, { reindexedAt: new Date().toISOString() });
    return { status: 'queued' as const };
  },
});
