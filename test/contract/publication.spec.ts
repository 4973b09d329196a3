import { rmSync } from 'node:fs';
import path from 'node:path';
import { hubWith, ORBIT } from '../support/orbit';
import { Repository } from '../support/repository';
import { inBothModes, onCluster, Service, until } from '../support/service';

inBothModes((mode) => {
  const service = Service.forSuite(mode);

  test.each([
    ['differences', false, 'incremental'],
    ['new builds', true, 'full'],
  ])('readers see only whole indexes while %s are published', async (_, rebuild, expectedMode) => {
    const repo = `hub-${expectedMode}`;
    const repository = new Repository(repo);
    // Each commit renames the hub's function, which changes every file and every call.
    const nameAt = new Map<string, string>();
    const advance = (name: string) => nameAt.set(repository.commit(hubWith(120, name)), name);
    advance('alpha');
    await service.index(repository);

    let reading = true;
    const seen = new Set<string>();
    const read = async (check: () => Promise<string>) => {
      while (reading) seen.add(await check());
    };
    const blast = async () => {
      const { repositories, dependentFiles } = await service.ask('blast_radius', { paths: ['hub.ts'], repo });
      const name = nameAt.get(repositories[0].lastCommitSha)!;
      expect(repositories[0].indexStatus).toBe('ready');
      expect(dependentFiles).toHaveLength(121);
      expect(dependentFiles.flatMap((file) => file.callers.map((caller) => caller.calls))).toEqual(
        Array(120).fill(name),
      );
      return name;
    };
    const search = async () => {
      const { repositories, results } = await service.ask('search_code', { q: 'hub.ts', repo, limit: 50 });
      const name = nameAt.get(repositories[0].lastCommitSha)!;
      expect(results[0].symbols).toMatchObject([{ name }]);
      expect(new Set(results.map((hit) => hit.filePath)).size).toBe(50);
      return name;
    };
    const write = async () => {
      for (const name of ['bravo', 'charlie', 'delta', 'echo', 'foxtrot']) {
        advance(name);
        expect((await service.index(repository, { rebuild })).lastRun).toMatchObject({
          state: 'succeeded',
          mode: expectedMode,
        });
        await until(() => seen.has(name) || !reading);
      }
    };
    await Promise.all(
      [read(blast), read(blast), read(search), write()].map((task) => task.finally(() => (reading = false))),
    );
    expect(seen.size).toBe(6);
  });

  test('an update gives the graph and the search results of a full index', async () => {
    const repository = new Repository('orbit', ORBIT);
    await service.index(repository);
    repository.commit({
      'src/billing/decoy.ts': null,
      'src/storage/store.ts': 'export abstract class Store {\n  abstract put(name: string): void;\n}\n',
      'src/upload/limits.ts': `// Moved down.\n\n${ORBIT['src/upload/limits.ts']}`,
      'src/reports/weekly.ts':
        "import { quota } from '../billing/quota';\nexport const weekly = () => quota();\n",
    });
    const state = async () => {
      const hits = (await service.ask('search_code', { q: 'resolveSizeCeiling', repo: 'orbit' })).results;
      return [await service.exported('orbit'), hits.map((hit) => hit.filePath).sort()];
    };
    expect((await service.index(repository)).lastRun).toMatchObject({ mode: 'incremental', filesParsed: 3 });
    const updated = await state();
    expect((await service.index(repository)).lastRun).toMatchObject({ mode: 'incremental', filesParsed: 0 });
    expect((await service.index(repository, { rebuild: true })).lastRun.mode).toBe('full');
    expect(await state()).toEqual(updated);
  });

  test('a failed run leaves the last index serving; with none, the status is failed', async () => {
    const damage = (repository: Repository) => {
      const tree = repository.git('rev-parse', 'HEAD^{tree}');
      rmSync(path.join(repository.path, '.git/objects', tree.slice(0, 2), tree.slice(2)));
      return repository;
    };
    const repository = new Repository('fragile', { 'a.ts': 'export class Survivor {}' });
    const { lastCommitSha } = await service.index(repository);
    repository.commit({ 'a.ts': '' });
    const lastRun = { state: 'failed', error: expect.stringContaining('git ls-tree failed') };
    expect(await service.index(damage(repository))).toMatchObject({
      indexStatus: 'ready',
      lastCommitSha,
      lastRun,
    });

    const { id, indexStatus } = await service.index(damage(new Repository('stillborn', { 'b.ts': '' })));
    expect(indexStatus).toBe('failed');
    expect(await service.ask('search_code', { q: 'Survivor' })).toMatchObject({
      results: [{ match: 'exact' }],
      droppedRepositories: [id],
    });
  });

  test('after kill -9 in mid-run the last index serves, and the work resumes', async () => {
    const repository = new Repository('crash', hubWith(900, 'before'));
    const { lastCommitSha: before } = await service.index(repository);
    const after = repository.commit(hubWith(900, 'after'));
    await service.operate('add_repository', { location: repository.path });
    await until(async () =>
      ['storing', 'done'].includes(
        (await service.ask('list_repos', { repo: 'crash' })).repositories[0].lastRun.phase,
      ),
    );
    await service.stop('SIGKILL');
    await service.start();

    const { repositories, dependentFiles } = await service.ask('blast_radius', {
      paths: ['hub.ts'],
      repo: 'crash',
    });
    const name = { [before]: 'before', [after]: 'after' }[repositories[0].lastCommitSha];
    expect(dependentFiles.map((file) => file.callers[0].calls)).toEqual(Array(400).fill(name));
    expect(await service.settled({ repo: 'crash' })).toMatchObject({
      lastCommitSha: after,
      lastRun: { state: 'succeeded' },
    });
  });
});

onCluster('embedded and cluster', () => {
  test('give the same export and the same blast radius', async () => {
    const repository = new Repository('orbit', {
      ...ORBIT,
      ...hubWith(460),
      'README.md': '# "Quoted", with a \\ and ünïcode\n',
    });
    const org = `parity-${Date.now()}`;
    const answers = [];
    for (const mode of ['embedded', 'cluster'] as const) {
      const service = await new Service(mode).start();
      try {
        await service.ask('create_workspace', { name: org }, service.token);
        await service.index(repository, { org });
        const blasts = [
          { paths: ['limits.ts'] },
          { paths: ['hub.ts', 'disk.ts'] },
          { symbol: 'put,allows' },
        ].map(async (input) => ({
          ...(await service.operate('blast_radius', { ...input, depth: 4, org })),
          repositories: 'holds the time of the run',
        }));
        answers.push([await service.exported('orbit', { org }), ...(await Promise.all(blasts))]);
      } finally {
        await service.stop();
      }
    }
    expect(answers[0][1].dependentFiles).not.toHaveLength(0);
    expect(answers[1]).toEqual(answers[0]);
  });
});
