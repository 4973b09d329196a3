import * as z from 'zod';
import { compareText } from '@seismo/common/collections';
import { invalidInput } from '@seismo/common/errors';
import { asRepositoryPath } from '@seismo/search/query';
import { DAY_MS } from '@seismo/sync/activity';
import { listed, NAMES } from '../names';
import { defineOperation, PAGED_INPUT, PAGED_OUTPUT, text } from '../operation';
import { REPOSITORY_FIELDS } from '../repositories/repository-status';
import { REPOSITORY_INPUT, selectSources } from '../view';
import { announcedWork, announcement, overlaps, PATHS_SHOWN } from './announcements';

const MAX_PATHS = 50;
const MAX_COMMITS = 400;
const UNIT_MS = { h: DAY_MS / 24, d: DAY_MS, w: 7 * DAY_MS };

const commit = z
  .object({
    ...REPOSITORY_FIELDS,
    sha: z.string(),
    author: z.string(),
    date: z.string(),
    subject: z.string(),
    branch: z.string().nullable(),
    merged: z.boolean().describe('False while it is only on an open branch.'),
    paths: z.array(z.string()),
    pathCount: z.int(),
  })
  .meta({ title: 'Change' });

const coverage = z
  .object({
    ...REPOSITORY_FIELDS,
    commitSha: z.string().nullable().describe('Null when its history has not been read yet.'),
    knownSince: z.string().nullable(),
    checkedAt: z.string().nullable(),
    coversAllBranches: z.boolean(),
  })
  .meta({ title: 'HistoryCoverage' });

function timeOf(since: string): number {
  const [, count, unit] = /^(\d{1,4})([hdw])$/.exec(since) ?? [];
  if (unit) return Date.now() - Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS];
  if (z.union([z.iso.date(), z.iso.datetime({ offset: true })]).safeParse(since).success)
    return Date.parse(since);
  throw invalidInput('since: give an ISO date or time, or a span such as 12h, 7d or 2w');
}

export const changes = defineOperation({
  name: 'changes',
  description:
    'Says who recently changed these paths, on the default branch and on open branches, ' +
    'and who has announced work on them. Call it before you edit anything shared.',
  scope: 'knowledge:read',
  tool: true,
  http: { method: 'get', path: '/code-intel/changes' },
  input: z.strictObject({
    paths: NAMES.describe(`Up to ${MAX_PATHS} files, folders or path endings. The default is everything.`),
    since: text(40).default('14d').describe('An ISO date or time, or a span such as 12h, 7d or 2w.'),
    ...REPOSITORY_INPUT,
    branch: text(250).optional().describe("Only this branch's own commits. It need not be indexed."),
    ...PAGED_INPUT,
  }),
  output: z.object({
    repositories: z.array(coverage),
    announced: z.array(announcement),
    commits: z.array(commit).describe('Those on open branches first, then the newest first.'),
    ...PAGED_OUTPUT,
  }),
  paged: ['repositories', 'announced', 'commits'],
  async run(input, call) {
    const { records, workspace } = call;
    const paths = listed(input.paths).map(asRepositoryPath);
    if (paths.length > MAX_PATHS)
      throw invalidInput(`paths takes at most ${MAX_PATHS} names, not ${paths.length}`);
    const since = timeOf(input.since);
    const sources = selectSources(await records.find('Source', { workspace }), input).sort((a, b) =>
      compareText(a.name, b.name),
    );

    const repositories: z.infer<typeof coverage>[] = [];
    const commits: z.infer<typeof commit>[] = [];
    for (const { id, name, lastCheck } of sources) {
      const owner = { repositoryId: id, repoFullName: name };
      const { history } = (await records.get('Activity', id)) ?? {};
      repositories.push({
        ...owner,
        commitSha: history?.commit ?? null,
        knownSince: history?.since ?? null,
        checkedAt: lastCheck && !lastCheck.error ? lastCheck.at : null,
        coversAllBranches: history?.coversAllBranches ?? false,
      });
      for (const change of history?.commits ?? []) {
        if (Date.parse(change.date) < since || (input.branch && change.branch !== input.branch)) continue;
        const touched = change.paths.filter(
          (path) => paths.length === 0 || paths.some((wanted) => overlaps(path, wanted)),
        );
        if (touched.length > 0)
          commits.push({
            ...owner,
            ...change,
            paths: touched.slice(0, PATHS_SHOWN),
            pathCount: touched.length,
          });
      }
    }
    commits.sort((a, b) => Number(a.merged) - Number(b.merged) || compareText(b.date, a.date));
    const announced = await announcedWork(call, sources, paths, since);
    const truncated =
      commits.length > MAX_COMMITS ||
      [...commits, ...announced].some(({ pathCount }) => pathCount > PATHS_SHOWN) ||
      repositories.some(
        ({ knownSince, coversAllBranches }) => !coversAllBranches || Date.parse(knownSince ?? '') > since,
      );
    return { repositories, announced, commits: commits.slice(0, MAX_COMMITS), truncated };
  },
});
