import fc from 'fast-check';
import { analyse } from './fixture';

const NAMES = ['a', 'b', 'c'];
const name = fc.constantFrom(...NAMES);

/** Few names, so that imports, bases and results often collide and form cycles. */
const statement = fc
  .tuple(name, name, name)
  .chain(([x, y, z]) =>
    fc.constantFrom(
      `from ${x} import ${y}`,
      `from ${x} import *`,
      `import ${x} as ${y}`,
      `${x} = ${y}.${z}()`,
      `def ${x}(): return ${y}().${z}()`,
      `class ${x}(${y}):\n  def ${z}(self): return self.${x}()`,
    ),
  );
const modules = fc
  .tuple(...NAMES.map(() => fc.array(statement, { maxLength: 6 })))
  .map((all) => all.map((lines, i) => `#=== ${NAMES[i]}.py\n${lines.join('\n')}\n`));

test('the order of the files changes nothing, and every edge joins two symbols', () =>
  fc.assert(
    fc.asyncProperty(modules, async (files) => {
      const analyses = await analyse(files.join(''));
      expect(await analyse(files.toReversed().join(''))).toEqual(analyses);
      const keysOf = (path: string) => analyses[path].symbols.map(({ key }) => key);
      for (const { path, references, warnings } of Object.values(analyses)) {
        expect(warnings).toEqual([]);
        for (const { from, to } of references) {
          expect([undefined, ...keysOf(path)]).toContain(from);
          expect(keysOf(to.path)).toContain(to.key);
        }
      }
    }),
    { seed: 1, numRuns: 100 },
  ));

const chain = (line: (i: number) => string) => Array.from({ length: 3000 }, (_, i) => line(i)).join('\n');

test.each([
  ['bases', chain((i) => `class C${i}(C${i + 1}): ...`) + '\nC0().missing()'],
  ['results', chain((i) => `def f${i}(): return f${i + 1}()`) + '\nf0().run()'],
  [
    're-exports',
    chain((i) => `from long import n${i + 1} as n${i}`) +
      '\n#=== long.py\n' +
      chain((i) => `from chain import n${i + 1} as n${i}`),
  ],
  [
    'mounts',
    'import flask\n' +
      chain((i) => `r${i} = flask.Blueprint()\nr${i + 1}.register_blueprint(r${i})`) +
      `\n@r0.get('/')\ndef f(): ...`,
  ],
])('an absurd chain of %s costs other files nothing', async (_, source) => {
  const analyses = await analyse(`#=== chain.py\n${source}\n#=== fine.py\ndef run(): run()\n`);
  expect(analyses['fine.py'].references).toEqual([
    { type: 'CALLS', from: 'run', to: { path: 'fine.py', key: 'run' }, line: 1, via: 'scope' },
  ]);
  expect(analyses['chain.py'].warnings).toEqual([]);
});
