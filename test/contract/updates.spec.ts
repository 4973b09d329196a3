import fc from 'fast-check';
import { Repository, type Files } from '../support/repository';
import { inBothModes, Service } from '../support/service';

const NAMES = ['alpha', 'bravo', 'charlie'];
const name = fc.constantFrom(...NAMES);

interface Parts {
  own: string;
  defines: string;
  from: string;
  calls: string;
}

/** Few names, so that edits keep adding and removing namesakes of what untouched files call. */
const WRITERS: Record<string, (parts: Parts) => [path: string, text: string]> = {
  typescript: ({ own, defines, from, calls }) => [
    `src/${own}.ts`,
    `import { ${calls} as used } from '@/${from}';\nexport function ${defines}() { used(); }\n`,
  ],
  barrel: ({ own, from, calls }) => [
    `src/${own}.ts`,
    `export * from './${from}';\nexport * from './${calls}';\n`,
  ],
  aliases: ({ from }) => [
    'tsconfig.json',
    `{ "compilerOptions": { "paths": { "@/*": ["./${from === 'alpha' ? 'lib' : 'src'}/*"] } } }`,
  ],
  python: ({ own, defines, from, calls }) => [
    `app/${own}.py`,
    `from app.${from} import ${calls} as used\ndef ${defines}():\n    used()\n`,
  ],
  go: ({ own, defines, from, calls }) => [
    `${own}/${defines}.go`,
    `package ${own}\nimport used "example.com/m/${from}"\nfunc F${defines}() { used.F${calls}() }\n`,
  ],
  module: ({ from }) => ['go.mod', `module example.com/${from === 'alpha' ? 'other' : 'm'}\n`],
  java: ({ own, defines, from, calls }) => [
    `p/${own}.java`,
    `package p;\nclass ${own} extends ${from} { void ${defines}() { ${calls}(); } }\n`,
  ],
};

const edit = fc.record({
  writer: fc.constantFrom(...Object.keys(WRITERS)),
  parts: fc.record({ own: name, defines: name, from: name, calls: name }),
  blankLines: fc.nat(2),
  removes: fc.nat(4).map((draw) => draw === 0),
});

inBothModes((mode) => {
  const service = Service.forSuite(mode);

  test('after any edits, an updated index equals a full one', async () => {
    const repository = new Repository('edited', { 'go.mod': 'module example.com/m\n' });
    await service.index(repository);
    const types = new Set();
    for (const commits of fc.sample(
      fc.array(fc.array(edit, { minLength: 3, maxLength: 8 }), { minLength: 4, maxLength: 4 }),
      { seed: 20270102, numRuns: 6 },
    )) {
      for (const edits of commits) {
        const files: Files = {};
        for (const { writer, parts, blankLines, removes } of edits) {
          const [path, text] = WRITERS[writer](parts);
          files[path] = removes ? null : '\n'.repeat(blankLines) + text;
        }
        repository.commit(files);
        expect((await service.index(repository)).lastRun).toMatchObject({
          state: 'succeeded',
          mode: 'incremental',
        });
      }
      // Another repository, so that it shares no cache or analyzer with the updated one.
      const name = `fresh/${repository.head}`;
      await service.index(repository, { name });
      const comparable = async (repo: string) =>
        (await service.exported(repo))
          .map((row) =>
            JSON.stringify(row, (key, value) => (key === 'id' ? undefined : value))
              .replaceAll(repo, 'REPO')
              .replaceAll(`"${repo.split('/')[1]}"`, '"REPO"'),
          )
          .sort();
      const updated = await comparable('local/edited');
      expect(updated).toEqual(await comparable(name));
      await service.operate('remove_repository', { repo: name });
      for (const row of updated) types.add(JSON.parse(row).type);
    }
    expect([...types]).toEqual(expect.arrayContaining(['IMPORTS', 'CALLS', 'EXTENDS']));
  });
});
