import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import neo4j from 'neo4j-driver';
import { readConfig } from '@seismo/common/config';
import { GraphHost } from '@seismo/graph/ladybug/supervisor';
import { openGraph } from '@seismo/graph/open-graph';
import { Records } from '@seismo/graph/records';
import { FORMAT_VERSION } from '@seismo/graph/schema';
import { statement } from '@seismo/graph/statements';
import { ORBIT } from '../support/orbit';
import { relayTo } from '../support/relay';
import { Repository, temporaryFolder } from '../support/repository';
import { CLUSTER, COMMAND, inBothModes, onCluster, Service, until } from '../support/service';

const BLAST = { paths: ['limits.ts'] };
const unavailable = (store: string) => ({
  statusCode: 503,
  code: 'STORE_UNAVAILABLE',
  message: expect.stringContaining(store),
});

/** Opens a stopped service's graph directly. */
async function withRecords<T>(service: Service, use: (records: Records) => Promise<T>): Promise<T> {
  const config = readConfig(service.env);
  const host = config.cluster ? undefined : new GraphHost(path.join(service.home, 'graph.db'));
  await host?.start();
  const graph = await openGraph({ config, socketPath: host?.socketPath });
  try {
    return await use(new Records(graph));
  } finally {
    await graph.close();
    await host?.stop();
  }
}

function startWorker({ env }: Service): () => Promise<unknown> {
  const worker = fork(COMMAND, ['worker'], {
    env: { ...env, SEISMO_HOME: temporaryFolder() },
    execArgv: [],
    silent: true,
  });
  return () => (worker.kill(), once(worker, 'exit'));
}

inBothModes((mode) => {
  test('data of a newer format is refused untouched, and replaced builds are swept', async () => {
    const service = await new Service(mode).start();
    const repository = new Repository('orbit', ORBIT);
    const { id: sourceId } = await service.index(repository);
    await service.index(repository, { rebuild: true });
    // A run starts only after the sweep that follows the one before it.
    await service.index(repository);
    await service.stop();

    const setVersion = (version: number) =>
      withRecords(service, (records) => records.update('Format', 'format', { version }));
    await setVersion(FORMAT_VERSION + 1);
    const refusal = await service.start().catch((error) => error.message);
    const builds = await withRecords(service, (records) => records.find('Build', { sourceId }));
    await setVersion(FORMAT_VERSION);
    expect(refusal).toContain('Upgrade Seismo');
    expect(builds).toHaveLength(1);

    await service.start();
    const answer = await service.ask('blast_radius', BLAST);
    await service.stop();
    expect(answer.dependentFiles).not.toHaveLength(0);
  });
});

describe('embedded', () => {
  test('the graph process is started again when it dies', async () => {
    const service = await new Service('embedded').start();
    try {
      await service.index(new Repository('orbit', ORBIT));
      const before = await service.ask('blast_radius', BLAST);
      const hostPid = execFileSync('pgrep', ['-P', String(service.child!.pid), '-f', 'graph-host'], {
        encoding: 'utf8',
      });
      process.kill(Number(hostPid), 'SIGKILL');
      expect(await service.ask('blast_radius', BLAST)).toMatchObject(unavailable('The embedded graph'));
      await until(async () => (await service.request('GET', '/readyz')).status === 200);
      expect(await service.ask('blast_radius', BLAST)).toEqual(before);
    } finally {
      await service.stop();
    }
  });

  test('commands that find no service start one between them, and stop ends it', async () => {
    const service = new Service('embedded');
    expect(await service.cli(['status'])).toMatchObject({ code: 1, stdout: 'Seismo is not running.\n' });
    const repositories = ['one', 'two', 'three'].map(
      (name) => new Repository(name, { 'a.ts': 'export const a = 1;' }),
    );
    try {
      const results = await Promise.all(
        repositories.map((repository) => service.cli(['index', repository.path])),
      );
      expect(results.map(({ code, stderr }) => [code, stderr])).toEqual(
        Array.from({ length: 3 }, () => [0, '']),
      );
      expect(JSON.parse((await service.cli(['status', '--json'])).stdout).repositories).toHaveLength(3);
      expect((await service.cli(['serve'])).stderr).toContain('Another Seismo owns');
    } finally {
      await service.cli(['stop']);
    }
    expect((await service.cli(['status'])).code).toBe(1);
  });

  test('bad configuration stops the start and names the variable', async () => {
    const { code, stderr } = await new Service('embedded', { SEISMO_PORT: 'http' }).cli(['repos']);
    expect([code, stderr]).toEqual([1, expect.stringContaining('SEISMO_PORT')]);
  });
});

onCluster('cluster', () => {
  test.each([
    ['Neo4j', 'NEO4J_URL', 'blast_radius', BLAST],
    ['Elasticsearch', 'ELASTICSEARCH_URL', 'search_code', { q: 'ceiling' }],
    ['Redis', 'REDIS_URL', 'add_repository', undefined],
  ])('%s being down is said, and loses nothing', async (store, variable, operation, input) => {
    const relay = await relayTo(CLUSTER![variable]);
    const service = await new Service('cluster', { [variable]: relay.url }).start();
    try {
      const repository = new Repository('orbit', ORBIT);
      await service.index(repository);
      const next = repository.commit({ 'src/next.ts': 'export class Next {}' });
      relay.cut();
      expect(await service.operate(operation, input ?? { location: repository.path })).toMatchObject(
        unavailable(store),
      );
      expect((await service.request('GET', '/readyz')).body).toMatchObject(unavailable(store));
      // Only the graph is needed for a blast radius, and for a request to be remembered.
      expect('dependentFiles' in (await service.ask('blast_radius', BLAST))).toBe(store !== 'Neo4j');
      await service.operate('add_repository', { location: repository.path });

      await relay.restore();
      if (store === 'Neo4j') await service.index(repository);
      const answer = await until(async () => {
        const found = await service.ask('search_code', { q: 'Next' });
        return found.repositories?.[0].lastCommitSha === next && found;
      });
      expect(answer.results).toMatchObject([{ filePath: 'src/next.ts' }]);
    } finally {
      await service.stop();
      relay.cut();
    }
    expect((await new Service('cluster', { [variable]: relay.url }).cli(['serve'])).stderr).toContain(
      `${store} is unavailable`,
    );
  });

  test('a separate worker indexes for a process that only answers', async () => {
    const service = await new Service('cluster', { SEISMO_WORKERS: '0' }).start();
    await service.operate('add_repository', { location: new Repository('orbit', ORBIT).path });
    const waiting = await service.ask('search_code', { q: 'ceiling' });
    const stopWorker = startWorker(service);
    try {
      expect(waiting).toMatchObject({ repositories: [{ indexStatus: 'pending' }], results: [] });
      expect((await service.settled({ repo: 'orbit' })).indexStatus).toBe('ready');
    } finally {
      await Promise.all([stopWorker(), service.stop()]);
    }
  });

  test('two workers bring 20 repositories with concurrent pushes each to its head', async () => {
    const service = await new Service('cluster', { SEISMO_WORKERS: '0' }).start();
    const workers = [startWorker(service), startWorker(service)];
    try {
      const repositories = Array.from(
        { length: 20 },
        (_, index) => new Repository(`r${index}`, { 'a.py': '' }),
      );
      const push = async (repository: Repository, index: number) => {
        await service.operate('add_repository', { location: repository.path });
        for (const round of [1, 2, 3]) {
          repository.commit({ 'a.py': `def r${index}_round${round}():\n    pass\n` });
          await service.ask('code_reindex', { repo: `r${index}` });
        }
        const { lastCommitSha } = await service.settled({ repo: `r${index}` });
        const { results } = await service.ask('search_code', { q: 'a.py', repo: `r${index}` });
        return [lastCommitSha, results.flatMap((hit) => hit.symbols.map(({ name }) => name))];
      };
      const states = await Promise.all(repositories.map(push));
      expect(states).toEqual(repositories.map(({ head }, index) => [head, [`r${index}_round3`]]));
    } finally {
      await Promise.all([...workers.map((stop) => stop()), service.stop()]);
    }
  });

  test('Neo4j plans the traversal as a pruning breadth-first search', async () => {
    const driver = neo4j.driver(CLUSTER!.NEO4J_URL, neo4j.auth.basic('neo4j', CLUSTER!.NEO4J_PASSWORD));
    const { text } = statement('code/distant-dependents', {}, { depth: 4, limit: 451 });
    const { summary } = await driver.executeQuery(`EXPLAIN ${text}`, {
      each: [{ target: 'a' }],
      scopes: ['b'],
    });
    await driver.close();
    expect(JSON.stringify(summary.plan)).toContain('VarLengthExpand(Pruning,BFS,All)');
  });
});
