import { analyse, checkCalls } from './fixture';

const RATE = 'export function rate() {}';
const calling = (specifier: string) => `import { rate } from '${specifier}'; rate();`;

test('aliases come from the base config that each project extends, with no root config', () =>
  checkCalls(
    `
#=== tsconfig.base.json
{ // comments and trailing commas are allowed
  "compilerOptions": { "baseUrl": ".", "paths": { "@shop/tax": ["libs/tax/index.ts"], }, } }
#=== libs/tax/index.ts
${RATE}
#=== apps/web/tsconfig.json
{ "extends": "../../tsconfig.base" }
#=== apps/web/main.ts
${calling('@shop/tax')}
#=== apps/web/bare.ts
${calling('libs/tax')}
#=== apps/other/tsconfig.json
{}
#=== apps/other/main.ts
${calling('@shop/tax')}
`,
    {
      'apps/web/main.ts': ['1 libs/tax/index.ts:rate'],
      'apps/web/bare.ts': ['1 libs/tax/index.ts:rate'],
      'apps/other/main.ts': [],
    },
  ));

test('one alias means another folder in each project, also when a workspace package declares it', () =>
  checkCalls(
    `
#=== pnpm-workspace.yaml
packages: ['*']
#=== config/package.json
{ "name": "@shop/config" }
#=== config/base.json
{ "compilerOptions": { "paths": { "@/*": ["\${configDir}/src/*"] } } }
${['a', 'b']
  .map(
    (name) => `#=== ${name}/tsconfig.json
{ "extends": ["missing-package/tsconfig.json", "@shop/config/base.json"] }
#=== ${name}/src/tax.ts
${RATE}
#=== ${name}/src/main.ts
${calling('@/tax')}`,
  )
  .join('\n')}
`,
    { 'a/src/main.ts': ['1 a/src/tax.ts:rate'], 'b/src/main.ts': ['1 b/src/tax.ts:rate'] },
  ));

test('a referenced project governs the files that it includes', () =>
  checkCalls(
    `
#=== tsconfig.json
{ "files": [], "references": [{ "path": "./tsconfig.tools.json" }, { "path": "./config/tsconfig.app.json" }] }
#=== tsconfig.tools.json
{ "include": ["tools"], "compilerOptions": { "paths": { "~/*": ["./tools/*"] } } }
#=== config/tsconfig.app.json
{ "include": ["../src/**/*"], "compilerOptions": { "paths": { "~/*": ["../src/*"] } } }
#=== src/tax.ts
${RATE}
#=== tools/tax.ts
${RATE}
#=== src/main.ts
${calling('~/tax')}
#=== tools/main.ts
${calling('~/tax')}
`,
    { 'src/main.ts': ['1 src/tax.ts:rate'], 'tools/main.ts': ['1 tools/tax.ts:rate'] },
  ));

test('a workspace package is found by name, though its entry points are not built', () =>
  checkCalls(
    `
#=== package.json
{ "workspaces": ["packages/*"] }
#=== packages/plain/package.json
{ "name": "plain", "main": "dist/index.js", "types": "dist/index.d.ts" }
#=== packages/plain/src/index.ts
${RATE}
#=== packages/tax/package.json
{ "name": "@shop/tax", "imports": { "#own/*": "./out/own/*.js" },
  "exports": { ".": { "types": "./out/main.d.ts", "import": "./out/main.mjs" }, "./zones/*": "./out/zones/*.js" } }
#=== packages/tax/tsconfig.json
{ "compilerOptions": { "outDir": "out", "rootDir": "code" } }
#=== packages/tax/code/main.ts
${calling('#own/inner')} export function total() {}
#=== packages/tax/code/own/inner.ts
${RATE}
#=== packages/tax/code/zones/eu.ts
${RATE}
#=== fixtures/outside/package.json
{ "name": "outside" }
#=== fixtures/outside/index.ts
${RATE}
#=== packages/app/main.ts
import { total } from '@shop/tax'; total();
import * as eu from '@shop/tax/zones/eu'; eu.rate();
import * as plain from 'plain'; plain.rate();
${calling('outside')}
`,
    {
      'packages/tax/code/main.ts': ['1 packages/tax/code/own/inner.ts:rate'],
      'packages/app/main.ts': [
        '1 packages/tax/code/main.ts:total',
        '2 packages/tax/code/zones/eu.ts:rate',
        '3 packages/plain/src/index.ts:rate',
      ],
    },
  ));

test("the root's alias for the repository's own package holds in every project, and its other aliases do not", () =>
  checkCalls(
    `
#=== package.json
{ "name": "tax" }
#=== tsconfig.json
{ "compilerOptions": { "paths": { "tax": ["./src/index.ts"], "utils": ["./src/index.ts"] } } }
#=== src/index.ts
${RATE}
#=== example/tsconfig.json
{}
#=== example/package.json
{ "dependencies": { "tax": "latest" } }
#=== example/own.ts
${calling('tax')}
#=== example/other.ts
${calling('utils')}
`,
    { 'example/own.ts': ['1 src/index.ts:rate'], 'example/other.ts': [] },
  ));

test("a package's subpath is not the local folder of its name", () => {
  const file = analyse(`
#=== utils/index.ts
${RATE}
#=== main.ts
${calling('some-package/utils')}
`)['main.ts'];
  expect(file).toMatchObject({ imports: [], references: [], warnings: [] });
});

test('calls pass through chained and circular barrels, with no config at all', () =>
  checkCalls(
    `
#=== lib/tax.ts
${RATE}
#=== lib/decoy.ts
${RATE}
#=== lib/index.ts
export * from './tax.js';
export * as decoys from './decoy';
export * from '..';
#=== index.ts
export { rate as tax, decoys } from './lib';
#=== main.mts
import { tax, decoys } from '.';
tax();
decoys.rate();
(await import('./lib')).rate();
`,
    { 'main.mts': ['2 lib/tax.ts:rate', '3 lib/decoy.ts:rate', '4 lib/tax.ts:rate'] },
  ));

test('every way to name a file is an import, and a missing one is a warning', () => {
  const names = ['effect', 'types', 'exported', 'required', 'lazy', 'typed', 'mocked', 'referenced'];
  const file = analyse(`
${[...names, 'unused'].map((name) => `#=== ${name}.ts\nexport {};`).join('\n')}
#=== main.ts
/// <reference path="referenced.ts" />
import './effect';
import type {} from './types';
export * from './exported';
import required = require('./required');
import('./lazy');
type Typed = typeof import('./typed');
jest.mock('./mocked');
import './styles.css';
import './gone';
`)['main.ts'];
  expect(file.imports.map(({ path }) => path).sort()).toEqual(names.map((name) => `${name}.ts`).sort());
  expect(file.warnings).toEqual(['No indexed file matches the import on line 10.']);
});
