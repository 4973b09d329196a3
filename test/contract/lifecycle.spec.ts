import { renameSync } from 'node:fs';
import path from 'node:path';
import { hubWith } from '../support/orbit';
import { Repository } from '../support/repository';
import { inBothModes, Service, until } from '../support/service';

const defining = (name: string, file = 'main.py') => ({ [file]: `def ${name}():\n    pass\n` });

inBothModes((mode) => {
  describe('on request', () => {
    const service = Service.forSuite(mode);
    const finds = async (q: string, input: object) =>
      (await service.ask('search_code', { q, ...input })).results.some((hit) => hit.match === 'exact');

    test('a branch gets its own index from the cached facts, which outlast a restart', async () => {
      const repository = new Repository('branches', {
        ...defining('on_main'),
        ...defining('shared', 'shared.py'),
      });
      await service.index(repository);
      await service.index(repository);
      await service.stop();
      await service.start();
      repository.git('checkout', '--quiet', '-b', 'feature');
      repository.commit(defining('on_feature'));
      repository.git('checkout', '--quiet', 'main');

      const repo = 'branches';
      expect(await service.ask('code_reindex', { repo, branch: 'gone' })).toMatchObject({
        code: 'BRANCH_NOT_FOUND',
      });
      expect(await service.ask('code_reindex', { repo, branch: 'feature' })).toMatchObject({
        status: 'queued',
        branch: 'feature',
      });
      expect((await service.settled({ repo, branch: 'feature' })).lastRun.filesParsed).toBe(1);
      expect([
        await finds('on_feature', { repo, branch: 'feature' }),
        await finds('on_feature', { repo }),
      ]).toEqual([true, false]);
      expect([
        await finds('on_main', { repo, branch: 'feature' }),
        await finds('on_main', { repo, branch: 'main' }),
      ]).toEqual([false, true]);
    });

    test('a push during an index is not lost, a waiting job is not queued twice, and the manual route is rationed', async () => {
      const small = new Repository('small', defining('first'));
      const { id } = await service.index(small);
      const large = new Repository('large', hubWith(1500));
      await service.operate('add_repository', { location: large.path });
      await until(
        async () =>
          (await service.ask('list_repos', { repo: 'large' })).repositories[0].lastRun.phase === 'analysing',
      );

      const manual = (key = service.token) =>
        service.request('POST', `/v1/code-intel/repositories/${id}/reindex`, {
          key,
          body: { org: service.workspace },
        });
      expect((await manual()).body).toEqual({ status: 'queued' });
      expect((await manual()).body).toEqual({ status: 'already_queued' });
      const pushed = large.commit({ 'late.ts': '' });
      await service.ask('code_reindex', { repo: 'large' });
      expect((await service.settled({ repo: 'large' })).lastCommitSha).toBe(pushed);
      expect((await service.settled({ repo: 'small' })).lastRun.mode).toBe('full');

      const { status, headers, body } = await manual();
      expect([status, headers.get('retry-after')]).toEqual([429, String(body.details.retryAfterSeconds)]);
      expect(Date.parse(body.details.nextAllowedAt) - Date.now()).toBeGreaterThan(23 * 3_600_000);
      expect((await manual(service.key)).status).toBe(403);
      expect((await service.index(small, { rebuild: true })).lastRun.mode).toBe('full');
    });

    test.each([
      [1, 'incremental'],
      [2, 'full'],
      [3, 'stopped'],
    ])('after %i failures the next run is %s', async (failures, expected) => {
      const repo = `failing${failures}`;
      const repository = new Repository(repo, defining('first'));
      const { id } = await service.index(repository);
      repository.commit(defining('second'));
      const [real, hidden] = ['.git', 'hidden'].map((name) => path.join(repository.path, name));
      renameSync(real, hidden);
      for (let count = 0; count < failures; count++) {
        await service.ask('code_reindex', { repo });
        expect(await service.settled({ repo })).toMatchObject({
          indexStatus: 'ready',
          lastRun: { state: 'failed' },
        });
      }
      renameSync(hidden, real);

      const { code } = await service.ask('code_reindex', { repo });
      expect(code === 'INDEXING_STOPPED' ? 'stopped' : (await service.settled({ repo })).lastRun.mode).toBe(
        expected,
      );
      await service.operate('reindex_repository', { repositoryId: id });
      expect((await service.settled({ repo })).lastCommitSha).toBe(repository.head);
    });

    test('changes names who touched a path, on the default branch, on open ones and by announcement', async () => {
      const repository = new Repository('busy', {
        ...defining('a', 'src/a.py'),
        ...defining('b', 'src/b, é.py'),
      });
      repository.git('checkout', '--quiet', '-b', 'rework');
      repository.git('mv', 'src/a.py', 'src/c.py');
      repository.git('commit', '--quiet', '--author', 'Other <other@example.com>', '--message', 'Move a');
      repository.git('checkout', '--quiet', 'main');
      repository.commit();
      repository.commit(defining('z', 'lib/z.py'));
      await service.index(repository);

      const { key } = await service.operate('create_key', {
        scopes: ['knowledge:read'],
        name: 'second agent',
      });
      await service.ask('session_start', { repo: 'busy', branch: 'plan', paths: ['src/'] }, key);
      const session = await service.ask('session_start', { repo: 'busy', paths: ['src/b, é.py'] });
      expect(session).toMatchObject({
        project: { orgId: service.workspace },
        others: [{ who: 'second agent', branch: 'plan' }],
      });
      expect(session.guide.join()).toContain('blast_radius');

      const changes = (input: object) => service.ask('changes', { repo: 'busy', ...input });
      await until(async () => (await changes({})).repositories[0].commitSha);
      expect(await changes({ paths: 'src/a.py' })).toMatchObject({
        repositories: [{ commitSha: repository.head }],
        commits: [
          { author: 'Other', subject: 'Move a', branch: 'rework', merged: false, paths: ['src/a.py'] },
          { author: 'Test', branch: 'main', merged: true },
        ],
        announced: [{ who: 'second agent', isYou: false }],
        truncated: false,
      });
      expect((await changes({ paths: ['src/b, é.py'] })).commits).toMatchObject([{ paths: ['src/b, é.py'] }]);
      expect(await changes({ paths: ['lib'] })).toMatchObject({
        commits: [{ paths: ['lib/z.py'] }],
        announced: [],
      });
      expect((await changes({ since: '2999-01-01' })).commits).toEqual([]);
      expect(await changes({ since: 'lately' })).toMatchObject({ code: 'INVALID_INPUT' });
    });

    test("session_start sets the operator's default workspace", async () => {
      await service.index(new Repository('home', defining('home')));
      await service.operate('session_start', { repo: 'home' });
      expect((await service.ask('list_repos', { repo: 'home' }, service.token)).repositories).toHaveLength(1);
    });
  });

  describe('by the timer', () => {
    const service = Service.forSuite(mode, { SEISMO_POLL_SECONDS: mode === 'cluster' ? '2' : '0.3' });

    test('a checkout is followed, and a branch index goes when it is merged, deleted or old', async () => {
      const repository = new Repository('polled', defining('first'));
      await service.index(repository);
      const isIndexed = async (branch: string) =>
        (await service.ask('list_repos', { branch })).code !== 'BRANCH_NOT_INDEXED';
      for (const branch of ['merged', 'deleted', 'open']) {
        const commit = repository.git('commit-tree', 'HEAD^{tree}', '-p', 'HEAD', '-m', branch);
        repository.git('branch', branch, commit);
        await service.index(repository, { branch });
      }
      repository.git('merge', '--quiet', '--no-ff', '--message', 'Merge', 'merged');
      repository.git('branch', '--quiet', '-D', 'deleted');
      await until(async () => !(await isIndexed('merged')) && !(await isIndexed('deleted')));
      await until(async () => (await service.settled({ repo: 'polled' })).lastCommitSha === repository.head);
      expect(await isIndexed('open')).toBe(true);

      await service.stop();
      service.env.BRANCH_RETENTION_DAYS = '0.000001';
      await service.start();
      await until(async () => !(await isIndexed('open')));
    });
  });
});
