import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gitHandler, httpServer } from '../support/git-host';
import { ORBIT } from '../support/orbit';
import { Repository, temporaryFolder } from '../support/repository';
import { inBothModes, Service } from '../support/service';

const remote = new Repository('remote', { 'a.ts': 'export const onTrunk = 1;' }, 'trunk');
const hosted = { 'acme/remote': remote, 'acme/empty': new Repository('empty') };
const host = await httpServer(gitHandler((name) => hosted[name]));
afterAll(() => host.close());

inBothModes((mode) => {
  const service = Service.forSuite(mode, { SEISMO_GIT_HOSTS: host.origin });
  const cli = (...args: string[]) => service.cli([args[0], '-w', service.workspace, ...args.slice(1)]);
  const named = async (repo: string, label: string, field: string, input = {}) =>
    (await service.exported(repo, input))
      .filter((row) => row.label === label)
      .map((row) => row[field])
      .sort();

  test('a checkout is read from its commit, and its hooks never run', async () => {
    const repository = new Repository('checkout', { 'a.ts': 'export const committed = 1;' });
    const marker = path.join(repository.path, 'ran');
    repository.git('config', 'core.fsmonitor', `touch ${marker}`);
    repository.write({ 'a.ts': 'export const edited = 1;', 'b.ts': 'export const untracked = 1;' });
    const { stdout, code } = await service.cli(['index', '.', '--json', '-w', service.workspace], {
      cwd: repository.path,
    });
    expect([code, JSON.parse(stdout)]).toMatchObject([
      0,
      { mode: 'full', filesParsed: 1, repoFullName: 'local/checkout' },
    ]);
    expect(await named('checkout', 'Symbol', 'name')).toEqual(['committed']);
    expect(existsSync(marker)).toBe(false);
  });

  test('a key indexes an allowed URL at its default branch, and follows a change of it', async () => {
    const add = async (input = {}) => {
      const { repository } = await service.ask('add_repository', {
        location: `${host.origin}/acme/remote.git`,
        ...input,
      });
      await service.settled({ repo: 'acme/remote', ...input });
      return repository;
    };
    remote.git('checkout', '--quiet', 'trunk');
    expect(await add()).toMatchObject({ indexStatus: 'pending', lastCommitSha: null });
    expect(await service.settled({ repo: 'acme/remote' })).toMatchObject({
      indexStatus: 'ready',
      branch: 'trunk',
    });

    remote.git('checkout', '--quiet', '-B', 'next/one');
    remote.commit({ 'a.ts': 'export const onNext = 1;' });
    await add();
    await add({ branch: 'trunk' });
    expect(await named('acme/remote', 'Symbol', 'name')).toEqual(['onNext']);
    expect(await named('acme/remote', 'Symbol', 'name', { branch: 'trunk' })).toEqual(['onTrunk']);
  });

  test.each([
    ['a folder that is not a repository', [temporaryFolder()], 'is not a git repository'],
    ['a missing folder', ['missing'], 'does not exist'],
    ['an empty repository', [new Repository('empty').path], 'has no commits'],
    ['an empty remote', [`${host.origin}/acme/empty.git`], 'has no commits'],
    ['a URL with nothing there', [`${host.origin}/acme/missing.git`], 'Cannot read'],
    ['a malformed URL', ['https://'], 'Not a git URL'],
    ['another transport', ['ext::true'], 'Not a git URL'],
    [
      'a URL with a password',
      [host.origin.replace('//', '//me:hunter2@') + '/acme/remote'],
      'holds credentials',
    ],
    ['a URL that starts with a dash', ['--', '--upload-pack=true'], 'cannot start with a dash'],
    ['a branch that starts with a dash', [remote.path, '--branch=-x'], 'cannot start with a dash'],
    ['a malformed branch', [remote.path, '--branch=a..b'], 'not a valid branch name'],
    ['a missing branch', [`${host.origin}/acme/remote.git`, '--branch=gone'], 'has no branch named gone'],
  ])('%s is refused, and nothing changes', async (_, args, message) => {
    const before = await service.ask('list_repos');
    const { code, stderr } = await cli('index', ...args);
    expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
    expect(stderr + service.log).not.toContain('hunter2');
    expect(await service.ask('list_repos')).toEqual(before);
  });

  test('a second folder of the same name does not replace the first', async () => {
    await service.index(new Repository('twin', { 'first.ts': '' }));
    expect((await cli('index', new Repository('twin', { 'second.ts': '' }).path)).stderr).toContain(
      'already indexed from another place',
    );
    expect(await named('twin', 'File', 'name')).toEqual(['first.ts']);
  });

  test('whatever is skipped or will not parse is listed, and costs only itself', async () => {
    const outside = path.join(temporaryFolder(), 'outside.ts');
    writeFileSync(outside, 'export const outside = 1;');
    const repository = new Repository('rough');
    symlinkSync(outside, path.join(repository.path, 'link.ts'));
    repository.commit({
      'good.ts': 'export function good() {}',
      'broken.ts': "import { good } from './good';\nexport function before() { good(); }\nconst = {{{;\n",
      'binary.ts': Buffer.from([0x47, 0x40, 0x00, 0x10, 0xff]),
      'huge.ts': `export const a = 1;${'\n'.repeat(520_000)}`,
      'package.json': '{ "name": ',
      'node_modules/dep/index.js': 'exports.dep = () => {};',
      'dist/good.js': 'exports.good = () => {};',
      'public/app.js': 'function a(){b();};'.repeat(200),
      'src/build/plan.ts': 'export function plan() {}',
      'vendor/patched/keep.js': 'export function keep() {}',
      'vendor/other/lib.js': 'export function vendored() {}',
      'App.vue': '<script>good()</script>',
      'scratch/try.ts': 'export function scratch() {}',
      '.seismoignore': 'scratch/\n!vendor/patched/\n',
    });
    repository.git('update-index', '--add', '--cacheinfo', `160000,${repository.head},libs/sub`);
    repository.git('commit', '--quiet', '--message', 'Add a submodule');

    expect(await service.index(repository)).toMatchObject({ indexStatus: 'ready', indexWarningCount: 12 });
    const { warnings } = await service.ask('list_warnings', { repo: 'rough' });
    expect(warnings.map(({ filePath, message }) => `${filePath} ${message}`)).toEqual([
      expect.stringMatching(/^\*.vue Skipped: these files are not read/),
      'binary.ts Skipped: a binary file.',
      expect.stringMatching(/^broken.ts Syntax error on line 3/),
      'dist/ Skipped: generated output.',
      'huge.ts Skipped: 508 KB, over the limit of 500 KB.',
      expect.stringMatching(/^libs\/sub Skipped: a submodule/),
      'link.ts Skipped: a symbolic link.',
      'node_modules/ Skipped: installed packages.',
      expect.stringMatching(/^package.json Invalid JSON/),
      'public/app.js Skipped: minified or compiled output.',
      'scratch/ Skipped: listed in .seismoignore.',
      'vendor/ Skipped: vendored code.',
    ]);
    expect(await named('rough', 'Symbol', 'name')).toEqual(['before', 'good', 'keep', 'plan']);
    expect((await service.ask('blast_radius', { symbol: 'good' })).dependentFiles).toMatchObject([
      { callers: [{ symbol: 'before' }] },
    ]);
  });

  test.each([
    ['a byte-order mark and CRLF', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ])('files with %s give the graph of clean ones', async (_, save) => {
    const repository = new Repository('orbit', ORBIT);
    await service.index(repository, { name: 'acme/saved' });
    const clean = await service.exported('saved');
    repository.commit(
      Object.fromEntries(Object.entries(ORBIT).map(([name, text]) => [name, save(text as string)])),
    );
    await service.index(repository, { name: 'acme/saved', rebuild: true });
    expect(await service.exported('saved')).toEqual(clean);
  });

  test('odd file names are stored and found as they are', async () => {
    const names = [
      'with space.ts',
      'ünï/日本語 😀.ts',
      'quo"te\'s.ts',
      'comma,[id].ts',
      'line\nbreak.ts',
      'tab\t.ts',
      '-dash.ts',
      '$x{{y}}%20#.ts',
      'NULL.ts',
      'Case.ts',
      'case.ts',
    ];
    const importer = (name: string) =>
      `import { shared } from '${name.includes('/') ? '..' : '.'}/shared';\nshared();\n`;
    const repository = new Repository('odd', { 'shared.ts': 'export function shared() {}' });
    await service.index(repository);
    repository.commit(Object.fromEntries(names.map((name) => [name, importer(name)])));
    for (const rebuild of [false, true]) {
      await service.index(repository, { rebuild });
      const { dependentFiles } = await service.ask('blast_radius', { paths: ['shared.ts'], repo: 'odd' });
      expect(dependentFiles.map((file) => [file.filePath, file.callerCount])).toEqual(
        names.toSorted().map((name) => [name, 1]),
      );
      expect((await service.ask('blast_radius', { paths: names, repo: 'odd' })).targets).toHaveLength(
        names.length,
      );
      for (const q of names) {
        expect((await service.ask('search_code', { q, repo: 'odd' })).results[0]).toMatchObject({
          filePath: q,
          match: 'exact',
        });
      }
    }
  });

  test('a removed repository is gone', async () => {
    await service.index(new Repository('passing', { 'a.ts': 'export class Ephemeral {}' }));
    expect((await cli('remove', 'passing')).stdout).toBe('Removed local/passing.\n');
    expect((await service.ask('search_code', { q: 'Ephemeral' })).results).toEqual([]);
    expect(await service.ask('list_repos', { repo: 'passing' })).toMatchObject({ statusCode: 404 });
  });
});
