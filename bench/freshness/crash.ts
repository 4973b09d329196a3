import assert from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { REPO, type Instance } from '../harness/instance';
import { millisecondsOf } from '../harness/measure';
import type { Scenario } from './scenario';

const SERVERS = ['neo4j', 'elasticsearch', 'redis'];
const RESUME_TIMEOUT_MS = 180_000;

interface Stamped {
  repositories: { lastCommitSha: string }[];
}

/** Kills the service at random points of full and incremental runs, then each server, and checks what serves. */
export const crash: Scenario = async ({ stores, copy, instance, files: [file = 'added.ts'], count }) => {
  await instance.update(copy.path);
  let number = 0;
  const next = async () => {
    const name = `survivor${++number}`;
    return { name, commit: await copy.addFunction(file, name) };
  };
  const request = (rebuild: boolean) =>
    instance.ask('add_repository', { location: copy.path, name: REPO, rebuild });

  async function interrupted(
    rebuild: boolean,
    withinMs: number,
    interrupt: () => Promise<unknown>,
  ): Promise<boolean> {
    const { name, commit } = await next();
    await request(rebuild);
    await sleep(Math.random() * withinMs);
    await interrupt();
    const wasCut = !(await serves(instance, name, commit));
    for (
      const deadline = Date.now() + RESUME_TIMEOUT_MS;
      !(await serves(instance, name, commit));
      await sleep(100)
    ) {
      assert(Date.now() < deadline, 'The work did not resume.');
    }
    await instance.update(copy.path);
    return wasCut;
  }

  // A run is as long as it takes with the analyzers warm, as they are when each interrupted run starts.
  const durations = [];
  for (const options of [[], ['--rebuild']]) {
    await next();
    durations.push(await millisecondsOf(() => instance.update(copy.path, ...options)));
  }
  let cut = 0;
  for (let kill = 0; kill < count; kill++) {
    const restart = async () => {
      process.kill(instance.card.pid, 'SIGKILL');
      await instance.cli('repos');
    };
    cut += Number(await interrupted(kill % 2 === 1, (durations[kill % 2] ?? 0) * 0.8, restart));
  }
  const { restart } = stores;
  for (const server of restart ? SERVERS : [])
    await interrupted(true, (durations[1] ?? 0) * 0.5, async () => restart?.(server));
  return [
    {
      Kills: `${count}`,
      'Before the new index served': `${cut}`,
      'Servers restarted': restart ? SERVERS.join(', ') : '',
    },
  ];
};

/** Whether the newest commit serves. Search and the graph must each hold its function exactly when they name it. */
async function serves(instance: Instance, name: string, commit: string): Promise<boolean> {
  for (const deadline = Date.now() + RESUME_TIMEOUT_MS; ; await sleep(100)) {
    try {
      const search = await instance.ask<Stamped & { results: { match: string }[] }>('search_code', {
        q: name,
      });
      const graph = await instance.ask<Stamped & { targets: unknown[] }>('blast_radius', { symbol: name });
      const [searchIsNew, graphIsNew] = [search, graph].map(({ repositories }) => {
        assert(repositories[0]?.lastCommitSha, 'No index serves.');
        return repositories[0].lastCommitSha === commit;
      });
      assert.equal(
        search.results.some(({ match }) => match === 'exact'),
        searchIsNew,
        'Search disagrees with its commit.',
      );
      assert.equal(graph.targets.length > 0, graphIsNew, 'The graph disagrees with its commit.');
      return Boolean(searchIsNew && graphIsNew);
    } catch (error) {
      // A server that has just started may not be ready.
      if (!String(error).includes('STORE_UNAVAILABLE') || Date.now() > deadline) throw error;
    }
  }
}
