import { analyse, checkCalls, edgesOf } from './fixture';

test('a method is chosen by the type of its receiver', () =>
  checkCalls(
    `
#=== repos.ts
export class Users { save() { return this; } static open() { return new Users(); } }
export class Orders { save() {} }
#=== main.ts
import { Users, Orders } from './repos';
export async function run(orders: Promise<Orders[]>, either: Users | Orders) {
  Users.open()
    .save();
  (await orders).forEach((order) => order?.save());
  if (either instanceof Users) either['save']();
}
`,
    {
      'main.ts': [
        '3 repos.ts:Users.open',
        '4 repos.ts:Users.save',
        '5 repos.ts:Orders.save',
        '6 repos.ts:Users.save',
      ],
    },
  ));

test('a function is called under another name, as the default, through a constant or as a member', () =>
  checkCalls(
    `
#=== tax.ts
function rate() {}
export { rate as renamed };
export default rate;
export const constant = rate;
export const api = { rate, other: rate };
#=== decoy.ts
export function rate() {}
export function renamed() {}
#=== main.ts
import byDefault, { renamed, constant, api } from './tax';
renamed();
byDefault();
constant();
api.rate();
const run = () => { const { other } = api; other(); };
`,
    {
      'main.ts': [
        '2 tax.ts:rate',
        '3 tax.ts:rate',
        '4 tax.ts:constant',
        '4 tax.ts:rate',
        '5 tax.ts:rate',
        '6 tax.ts:rate',
      ],
    },
  ));

test('a parameter or a reassigned variable is not the function of its name', () =>
  checkCalls(
    `
#=== lib.ts
export function send() {}
export function other() {}
#=== main.ts
import { send, other } from './lib';
export function a(send: () => void) { send(); }
export function b() { let go = send; go = other; go(); }
export function c() { send(); }
`,
    { 'main.ts': ['4 lib.ts:send'] },
  ));

test('an unknown receiver is counted, and a call that leaves the repository is not', () => {
  const file = analyse(`
#=== package.json
{ "dependencies": { "runner": "1" } }
#=== job.ts
export class Job { run() {} map() {} }
#=== main.ts
import runner from 'runner'; import { run } from 'node:test'; import aliased from 'bundler-alias';
export function start(anything: any) {
  anything.run();
  runner.create().run();
  [1].map(String);
  run(); runner();
  aliased.run();
}
`)['main.ts'];
  expect(file.references).toEqual([]);
  expect(file.unboundCalls).toEqual([
    { name: 'run', line: 3 },
    { name: 'run', line: 7 },
  ]);
});

test('reads, writes, types and functions passed as values are uses', () =>
  expect(
    edgesOf(
      analyse(`
#=== lib.ts
export const LIMIT = 1;
export interface Box { size: number }
export interface Decoy { size: number }
export function compare() { return 0; }
#=== main.ts
import { LIMIT, compare, type Box } from './lib';
export function grow(box: Box) {
  box.size += LIMIT;
  const { size } = box;
  [size].sort(compare);
}
`)['main.ts'],
    ),
  ).toEqual([
    '2 grow type lib.ts:Box',
    '3 grow write lib.ts:Box.size',
    '3 grow read lib.ts:LIMIT',
    '4 grow read lib.ts:Box.size',
    '5 grow value lib.ts:compare',
  ]));

test('inheritance and overrides follow declared bases, never a likeness', () =>
  expect(
    edgesOf(
      analyse(`
#=== base.ts
export interface Store { load(): void }
export abstract class Base { save() {} }
export class Middle extends Base {}
#=== main.ts
import { Middle, type Store } from './base';
export class Disk extends Middle implements Store {
  constructor() { super(); }
  load() {}
  save() { super.save(); }
}
export class Alike { load() {} save() {} }
`)['main.ts'],
    ),
  ).toEqual([
    '2 Disk extends base.ts:Middle',
    '2 Disk implements base.ts:Store',
    '3 Disk.constructor calls base.ts:Middle',
    '5 Disk.save calls base.ts:Base.save',
    '4 Disk.load overrides base.ts:Store.load',
    '5 Disk.save overrides base.ts:Base.save',
  ]));

test('a class injects what its constructor keeps or a container gives it', () =>
  expect(
    edgesOf(
      analyse(`
#=== parts.ts
export class Mailer {}
export class Clock {}
export const CONFIG = Symbol();
#=== main.ts
import { Mailer, Clock, CONFIG } from './parts';
@Injectable()
export class Service {
  private clock = inject(Clock);
  constructor(mailer: Mailer, @Inject(CONFIG) config: unknown) {}
  later(clock: Clock) {}
}
export class Plain { constructor(private mailer: Mailer | undefined, clock: Clock) {} }
`)['main.ts'],
      ['injects'],
    ),
  ).toEqual([
    '4 Service injects parts.ts:Clock',
    '5 Service injects parts.ts:Mailer',
    '5 Service injects parts.ts:CONFIG',
    '8 Plain injects parts.ts:Mailer',
  ]));

test('a JSX element and a tagged template are calls, and an HTML tag is not', () =>
  checkCalls(
    `
#=== ui.jsx
export const Button = () => <button />;
export function button() {}
export const Menu = { Item() {} };
export function css() {}
#=== page.tsx
import { Button, button, Menu, css } from './ui';
export const Page = () => <Button style={css\`\`}>
  <button /><Menu.Item />
</Button>;
`,
    { 'page.tsx': ['2 ui.jsx:Button', '2 ui.jsx:css', '3 ui.jsx:Menu.Item'] },
  ));

test('a function with an ambient declaration has the callers of both spellings', () =>
  checkCalls(
    `
#=== tsconfig.json
{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }
#=== types.d.ts
declare module '@/tax' { export function rate(): number; }
declare module 'untyped' { export function rate(): number; }
#=== src/tax.ts
export function rate() { return 1; }
export function undeclared() {}
#=== src/old.js
export function legacy() {}
#=== src/old.d.ts
export function legacy(): void;
#=== src/a.ts
import { rate, undeclared } from '@/tax'; import * as untyped from 'untyped';
rate(); undeclared(); untyped.rate();
#=== src/b.ts
import { rate } from './tax';
import { legacy } from './old';
rate(); legacy();
`,
    {
      'src/a.ts': ['2 src/tax.ts:rate', '2 src/tax.ts:undeclared', '2 types.d.ts:rate#2'],
      'src/b.ts': ['3 src/tax.ts:rate', '3 src/old.d.ts:legacy', '3 src/old.js:legacy'],
    },
  ));

test('a member that another file adds to a module is found', () =>
  checkCalls(
    `
#=== core/app.ts
export interface App {}
#=== plugin/index.ts
export {};
declare module '../core/app' { interface App { mount(): void } }
#=== main.ts
import type { App } from './core/app';
export const start = (app: App) => app.mount();
`,
    { 'main.ts': ['2 plugin/index.ts:App.mount'] },
  ));

test('plain scripts share globals within a project only', () =>
  checkCalls(
    `
#=== a/tsconfig.json
{}
#=== a/one.ts
function main() {}
function shared() {}
function describe() {}
#=== a/two.ts
shared(); describe();
#=== b/tsconfig.json
{}
#=== b/one.ts
function main() {}
main(); shared();
`,
    { 'a/two.ts': ['1 a/one.ts:shared', '1 a/one.ts:describe'], 'b/one.ts': ['2 b/one.ts:main'] },
  ));

test('CommonJS exports are followed in each of their forms', () =>
  checkCalls(
    `
#=== whole.js
module.exports = function whole() {};
#=== parts.js
exports.one = function () {};
module.exports.two = () => {};
#=== object.cjs
function three() {}
module.exports = { three, four() {} };
#=== decoy.js
exports.one = exports.three = function () {};
#=== main.js
const whole = require('./whole');
const parts = require('./parts');
const { three, four: renamed } = require('./object.cjs');
whole();
parts.one();
require('./parts').two();
three();
renamed();
`,
    {
      'main.js': [
        '4 whole.js:whole',
        '5 parts.js:one',
        '6 parts.js:two',
        '7 object.cjs:three',
        '8 object.cjs:four',
      ],
    },
  ));

test('prototypes and objects that gain their members later are followed', () =>
  checkCalls(
    `
#=== view.js
module.exports = View;
function View() { this.find(); }
View.prototype.lookup = View.prototype.find = function lookup() {};
View.prototype.render = function render() {};
#=== app.js
var View = require('./view');
var app = exports = module.exports = {};
app.init = function init() { this.render(); };
app.render = function render(other) {
  var view = new View();
  view.render();
  other.render();
};
#=== main.js
require('./app').init();
`,
    {
      'view.js': ['2 view.js:View.lookup'],
      'app.js': ['3 app.js:app.render', '5 view.js:View', '6 view.js:View.render'],
      'main.js': ['1 app.js:app.init'],
    },
  ));
