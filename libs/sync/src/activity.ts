import { digestOf } from '@seismo/common/ids';
import type { Source } from '@seismo/graph/record-schema';
import type { Records } from '@seismo/graph/records';
import { commitsIn } from '@seismo/source/history';
import type { Tips } from '@seismo/source/revisions';
import { followedTip, headIdOf } from './requests';

export const DAY_MS = 86_400_000;
const LIMITS = { days: 90, defaultBranchCommits: 1000, branches: 50, branchCommits: 50 };

/** Stores recent history, because the process that answers may have no clone. */
export async function recordActivity(records: Records, source: Source, tips: Tips): Promise<void> {
  const { id, workspace } = source;
  const main = followedTip(await records.get('Head', headIdOf(id)), tips);
  if (!main) return;
  const mark = digestOf([main, [...tips.branches]]);
  if ((await records.find('Activity', { id, mark })).length > 0) return;

  const since = new Date(Date.now() - LIMITS.days * DAY_MS);
  const merged = await commitsIn(tips.folder, main.commit, since, LIMITS.defaultBranchCommits);
  const commits = new Map(
    merged.map((commit) => [commit.sha, { ...commit, branch: main.branch, merged: true }]),
  );
  const others = [...tips.branches].filter(([, tip]) => tip !== main.commit);
  let isWhole = others.length <= LIMITS.branches;
  for (const [branch, tip] of others.slice(0, LIMITS.branches)) {
    const own = await commitsIn(tips.folder, `${main.commit}..${tip}`, since, LIMITS.branchCommits);
    isWhole &&= own.length < LIMITS.branchCommits;
    for (const commit of own)
      if (!commits.has(commit.sha)) commits.set(commit.sha, { ...commit, branch, merged: false });
  }

  const oldest = merged.length === LIMITS.defaultBranchCommits ? merged.at(-1)?.date : undefined;
  const history = {
    commit: main.commit,
    since: oldest ?? since.toISOString(),
    coversAllBranches: isWhole,
    commits: [...commits.values()],
  };
  if (!(await records.update('Activity', id, { mark, history })))
    await records.ensure('Activity', { id, workspace, mark, history });
}
