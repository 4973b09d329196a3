import fc from 'fast-check';
import { sourceTreeOf } from '@seismo/facts/source-tree';
import { ScriptAnalyzer } from '@seismo/languages/typescript/analyzer';
import { analyseAfresh, edgesOf, filesOf } from './fixture';

let analyzer: ScriptAnalyzer;
beforeEach(() => void (analyzer = new ScriptAnalyzer()));
afterEach(() => analyzer.close());

const KINDS = 'export class A { run() {} } export class B { run() {} }';
const from = "import { A, B } from './kinds';";

/** The versions that each file can have. Null is no file. */
const VERSIONS: Record<string, (string | null)[]> = {
  'kinds.ts': [
    KINDS,
    `\n\n${KINDS}`,
    `{ class A { run() {} } } ${KINDS}`,
    'export class B { run() {} extra() {} } export class A extends B {}',
    null,
  ],
  'make.ts': [
    `${from} export function make() { return new A(); }`,
    `${from} export function make() { return new B(); }`,
    `${from} export function make(): A { return new B(); }`,
    `${from} const inner = () => new B(); export const make = inner;`,
    `${from} let inner = () => new B(); export const make = inner; function swap(): void { inner = make; }`,
    `${from} class Box { it; constructor() { this.it = new A(); } } export const make = () => new Box().it;`,
    `${from} class Box { it; constructor() { this.it = new B(); } } export const make = () => new Box().it;`,
    'export function make( {',
    null,
  ],
  'make/index.js': [null, "const { B } = require('../kinds'); exports.make = () => new B();"],
  'inner.ts': [
    "export * from './make';",
    "export { make } from './other';",
    "export * from './other';",
    null,
  ],
  'other.ts': [
    `${from} export const make = () => new B();`,
    'export function make() {} export function unknown() {}',
    null,
  ],
  'barrel.ts': [
    "export * from './inner';",
    "export * from './inner'; export function make() {}",
    "import * as all from './inner'; export const { make } = all;",
  ],
  'held.ts': [
    "import { make } from '@/barrel'; export default make();",
    "import { make } from 'pkg'; export default make();",
  ],
  'main.ts': [
    `import held from './held'; import { A } from './kinds';
     export class C extends A { run() { held.run(); held.extra(); ambient().run(); (0 as any).unknown(); } }`,
  ],
  'globals.d.ts': [
    null,
    ...['A', 'B'].map((name) => `declare function ambient(): import('./kinds').${name};`),
  ],
  'ambient.d.ts': [
    "declare module 'pkg' { export function make(): import('./kinds').A; }",
    "\ndeclare module '@/barrel' { export function make(): import('./kinds').B; }",
    null,
  ],
  'augment.ts': [null, "export {}; declare module './kinds' { interface A { extra(): void } }", 'export {};'],
  'tsconfig.json': ['./*', './pkg/*']
    .map((to): string | null => `{ "compilerOptions": { "paths": { "@/*": ["${to}"] } } }`)
    .concat(null),
  'package.json': [
    '{ "workspaces": ["pkg"] }',
    '{ "workspaces": ["pkg"], "version": "2" }',
    '{}',
    '{ "dependencies": { "express": "5" } }',
  ],
  'pkg/package.json': ['barrel', 'second'].map((main) => `{ "name": "pkg", "main": "dist/${main}.js" }`),
  'pkg/barrel.ts': ["export * from '../other';", "export * from '../make';"],
  'pkg/second.ts': ["export * from '../make';", null],
  'prefix.ts': ["export const prefix: string = '/a';", "export const prefix: string = '/b';"],
  'router.ts': [
    `import { Router } from 'express'; import { make } from './barrel';
     export function routes(): Router { const r = Router(); r.get('/x', make); r.put('/y', () => make()); return r; }`,
    `import { Router } from 'express';
     export function routes(): Router { const s = 1, r = Router(); r.get('/z', () => {}); return r; }`,
  ],
  'server.ts': [
    "import express from 'express'; import { routes } from './router'; import { prefix } from './prefix'; express().use(prefix, routes());",
    null,
  ],
};

const edit = fc.constantFrom(
  ...Object.entries(VERSIONS).flatMap(([path, texts]) => texts.map((text) => ({ path, text }))),
);
const firstVersions = () =>
  new Map(Object.entries(VERSIONS).flatMap(([path, [text]]) => (text ? [[path, text] as const] : [])));

test('after any edits the analysis is that of a new analyzer, and unchanged files are the same objects', () => {
  const history = fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: 8, maxLength: 8 });
  fc.assert(
    fc.property(history, (commits) => {
      const files = firstVersions();
      let previous = analyzer.update(sourceTreeOf(new Map(files))).files;
      for (const edits of commits) {
        for (const { path, text } of edits) {
          if (text === null) files.delete(path);
          else files.set(path, text);
        }
        const current = analyzer.update(sourceTreeOf(new Map(files))).files;
        expect(current).toEqual(analyseAfresh(files).files);
        const unchanged = current.filter((file) =>
          previous.some((old) => JSON.stringify(old) === JSON.stringify(file)),
        );
        expect(unchanged.filter((file) => !previous.includes(file))).toEqual([]);
        previous = current;
      }
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 5), endOnFailure: true },
  );
});

describe('the work of an update', () => {
  const fixture = (hub: string) =>
    sourceTreeOf(
      filesOf(`
#=== hub.ts
${hub}
#=== index.ts
export * from './hub';
#=== user.ts
import { Hub } from './index'; new Hub().run();
#=== stranger.ts
import { other } from './index'; other();
`),
    );
  const hub = (body: string, more = '') =>
    `export class Hub { run(): void { ${body} } ${more} } export function other() {}`;

  /** Progress is reported once for each file parsed and once for each file bound. */
  function workOf(text: string) {
    analyzer.update(fixture(hub('')));
    let steps = 0;
    const { filesParsed, files } = analyzer.update(fixture(text), () => steps++);
    expect(edgesOf(files[3])).toEqual(['1 - calls hub.ts:Hub', '1 - calls hub.ts:Hub.run']);
    return { parsed: filesParsed, bound: steps - filesParsed };
  }

  test('is none when nothing changed', () => expect(workOf(hub(''))).toEqual({ parsed: 0, bound: 0 }));

  test('is one file when only a body or a comment changed', () =>
    expect(workOf(`/** New. */\n${hub('other();', '// New.\n')}`)).toEqual({ parsed: 1, bound: 1 }));

  test('reaches the users of a changed type and no others', () =>
    expect(workOf(hub('', 'added() {}'))).toEqual({ parsed: 1, bound: 3 }));
});
