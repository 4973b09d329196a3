import type { Config } from '@seismo/common/config';
import type { Head, Source } from '@seismo/graph/record-schema';
import { isAncestor } from '@seismo/source/history';
import type { Tips } from '@seismo/source/revisions';
import { DAY_MS, recordActivity } from './activity';
import { recipeOf } from './recipe';
import type { Stores } from './registrations';
import { FAILURES_BEFORE_REBUILD, followedTip, isDue, isStopped, requestIndex } from './requests';

/** Compares a repository's indexes with its real branches. It must hold the repository's job. */
export async function checkBranches(
  stores: Stores,
  config: Config,
  source: Source,
  tips: Tips,
): Promise<void> {
  const heads = await stores.records.find('Head', { sourceId: source.id });
  const main = heads.find(({ isDefault }) => isDefault);
  const current = followedTip(main, tips);

  const { published } = main ?? {};
  const isBehind = published?.commit !== current?.commit || published?.branch !== current?.branch;
  // An empty repository waits for its first push, rather than failing until indexing stops.
  if (!main) await (current && requestIndex(stores, source, { isDefault: true }));
  else if (isBehind || isOutdated(main, source)) await requestAgain(stores, source, main);

  for (const head of heads.filter(({ isDefault }) => !isDefault)) {
    if (await isFinished(head, tips, current?.commit, config))
      await stores.records.remove('Head', { id: head.id });
    else if (isOutdated(head, source)) await requestAgain(stores, source, head);
  }
  await recordActivity(stores.records, source, tips);
}

const isOutdated = ({ published }: Head, source: Source): boolean => published?.recipe !== recipeOf(source);

async function requestAgain(stores: Stores, source: Source, head: Head): Promise<void> {
  if (isDue(head) || isStopped(head)) return;
  const rebuild = head.rebuild || head.failures >= FAILURES_BEFORE_REBUILD;
  await requestIndex(stores, source, { isDefault: head.isDefault, branch: head.branch, rebuild });
}

/** Deleted, merged, or not asked for in too long. */
async function isFinished(
  head: Head,
  tips: Tips,
  mainCommit: string | undefined,
  config: Config,
): Promise<boolean> {
  if (isDue(head)) return false;
  const tip = tips.branches.get(head.branch ?? '');
  if (!tip || Date.now() - Date.parse(head.requestedAt) > config.branchRetentionDays * DAY_MS) return true;
  // A branch that is level with the default one may just have been made.
  return mainCommit !== undefined && tip !== mainCommit && isAncestor(tips.folder, tip, mainCommit);
}
