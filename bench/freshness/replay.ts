import assert from 'node:assert';
import { Instance, REPO } from '../harness/instance';
import { millisecondsOf, percentile } from '../harness/measure';
import type { Scenario } from './scenario';

const COMPARE_EVERY = 50;

/** Indexes the last commits one by one, and compares the export with that of a new embedded service. */
export const replay: Scenario = async ({ copy, instance, count }) => {
  const [first = '', ...commits] = (
    await copy.git('rev-list', '--first-parent', '--reverse', `--max-count=${count + 1}`, 'HEAD')
  ).split('\n');
  const moveTo = (commit: string) => copy.git('update-ref', '--no-deref', 'HEAD', commit);
  await moveTo(first);
  await instance.update(copy.path);

  const times: number[] = [];
  let [differences, rows] = [0, 0];
  for (const commit of commits) {
    await moveTo(commit);
    times.push(
      await millisecondsOf(
        async () => (differences += Number((await instance.update(copy.path)).mode === 'incremental')),
      ),
    );
    if (times.length % COMPARE_EVERY !== 0 && times.length < commits.length) continue;

    const fresh = new Instance({});
    await fresh.update(copy.path);
    const [updated = [], full = []] = await Promise.all(
      [instance, fresh].map(async (one) => (await one.cli('export', '--repo', REPO)).split('\n')),
    );
    await fresh.dispose();
    const unlike = updated.findIndex((line, index) => line !== full[index]);
    assert(
      unlike < 0 && updated.length === full.length,
      `At ${commit}:\n${updated[unlike]}\n${full[unlike]}`,
    );
    rows = full.length - 1;
  }
  const seconds = (share: number) => (percentile(times, share) / 1000).toFixed(2);
  return [
    {
      Commits: `${commits.length}`,
      'Written as differences': `${differences}`,
      'Rows, all equal': `${rows}`,
      'p50 / p95': `${seconds(0.5)} / ${seconds(0.95)} s`,
    },
  ];
};
