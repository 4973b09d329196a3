import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { analyse, analyseAfresh, checkCalls, edgesOf, filesOf } from './fixture';

const NEIGHBOURS = `
#=== lib.ts
export function rate() {}
#=== main.ts
import { rate } from './lib'; rate();
`;

/** Analyses a file between two sound ones, which must come out as they do without it. */
function expectOwnCostOnly(text: string, timeoutMs?: number) {
  const { files } = analyseAfresh(filesOf(`${NEIGHBOURS}#=== m.ts\n${text}`), timeoutMs);
  expect([files[0], files[2]]).toEqual(Object.values(analyse(NEIGHBOURS)));
  return files[1];
}

test('a syntax error is a warning with its line, and the rest of the file is kept', () => {
  const file = expectOwnCostOnly(
    `import { rate } from './lib';\nconst = ;\nexport function after() { rate(); }`,
  );
  expect(file.warnings).toEqual([expect.stringMatching(/^Syntax error on line 2: /)]);
  expect(edgesOf(file)).toEqual(['3 after calls lib.ts:rate']);
});

test('absurd nesting is a warning, and the rest of the file is kept', () => {
  const file = expectOwnCostOnly(
    `const deep = ${'['.repeat(20_000)}${']'.repeat(20_000)};\nexport function after() {}`,
  );
  expect(file.warnings).toEqual(['Code on line 1 is nested too deeply to analyse.']);
  expect(file.symbols.map(({ key }) => key)).toEqual(['deep', 'after']);
});

test('a file that the compiler cannot finish checking keeps its symbols', () => {
  // The union doubles with each alias.
  const aliases = Array.from({ length: 40 }, (_, n) => `type T${n + 1}<X> = T${n}<[X, 1]> | T${n}<[X, 2]>;`);
  const file = expectOwnCostOnly(
    [`type T0<X> = { rate: X };`, ...aliases, `export function slow(x: T40<0>) { x.rate; }`].join('\n'),
    4000,
  );
  expect(file.warnings).toEqual([
    'The compiler took more than 4 s over this file, so its calls and uses are unknown.',
  ]);
  expect(file.symbols.at(-1)?.key).toBe('slow');
});

test('a file that the compiler cannot finish parsing is left out', () => {
  // Each `<` is tried as type arguments and then again as a comparison.
  const file = expectOwnCostOnly(`export const x = ${'a<(b='.repeat(60)}1`, 4000);
  expect(file.warnings).toEqual([expect.stringContaining('so its symbols, imports and calls are unknown')]);
});

test('a broken manifest is a warning, and relative imports still resolve', () => {
  const { files, manifestWarnings } = analyseAfresh(
    filesOf(
      `${NEIGHBOURS}#=== package.json\n[1]\n#=== tsconfig.json\n{ "extends": "./tsconfig.json",\n oops`,
    ),
  );
  expect([...manifestWarnings.keys()]).toEqual(['package.json', 'tsconfig.json']);
  expect(edgesOf(files[1])).toEqual(['1 - calls lib.ts:rate']);
});

test('odd file names are files like any other', () => {
  const names = [
    'a b',
    'ünï/çödé',
    '[id]/(group)',
    '#1.2.#3',
    '%20',
    '-dash',
    '.hidden/x',
    'Tax',
    'tax',
    'node_modules/x/y',
    'a"b',
  ];
  checkCalls(
    `${names.map((name) => `#=== ${name}.ts\nexport function f() {}`).join('\n')}
#=== main.ts
${names.map((name, n) => `import { f as f${n} } from './${name}'; f${n}();`).join('\n')}`,
    { 'main.ts': names.map((name, n) => `${n + 1} ${name}.ts:f`) },
  );
});

test('a name that the compiler would read as another path costs that file only', () => {
  const files = analyse(
    `${NEIGHBOURS}#=== a/b.ts\nexport const real = 1;\n#=== a\\b.ts\nexport const other = 1;`,
  );
  expect(files['a/b.ts'].symbols.map(({ key }) => key)).toEqual(['real']);
  expect(files['a\\b.ts']).toMatchObject({
    symbols: [],
    warnings: ['The compiler cannot read a file of this name.'],
  });
  expect(edgesOf(files['main.ts'])).toEqual(['1 - calls lib.ts:rate']);
});

test('nothing outside the snapshot is read', () => {
  const outside = mkdtempSync(path.join(tmpdir(), 'seismo-outside-'));
  // If the compiler saw this file, each `job` below would be a Job and its call an edge.
  const declarations = 'export declare const job: Job; declare global { const leaked: Job }';
  const fixture = (folder: string) => `
#=== tsconfig.json
{ "compilerOptions": { "paths": { "aliased": ["../../..${folder}/host.d.ts"] }, "typeRoots": ["${folder}"] } }
#=== package.json
{ "dependencies": { "linked": "file:../..${folder}" } }
#=== job.d.ts
declare class Job { run(): void }
#=== main.ts
/// <reference path="${folder}/host.d.ts" />
/// <reference types="${folder}/host" />
${[`${folder}/host`, `../../..${folder}/host`, 'aliased', 'linked/host'].map((from, n) => `import { job as j${n} } from '${from}'; j${n}.run();`).join('\n')}
leaked.run();
`;
  try {
    writeFileSync(path.join(outside, 'host.d.ts'), declarations);
    expect(analyse(fixture(outside))['main.ts']).toMatchObject({ imports: [], references: [] });
    const inside = analyse(`${fixture('/repo/in')}#=== in/host.d.ts\n${declarations}`);
    expect(edgesOf(inside['main.ts'], ['calls'])).toContain('7 - calls job.d.ts:Job.run');
  } finally {
    rmSync(outside, { recursive: true });
  }
});
