import { analyse } from './fixture';

const outline = (fixture: string) =>
  Object.values(analyse(fixture))[0].symbols.map(
    ({ key, kind, startLine, endLine, exported }) =>
      `${kind} ${key} ${startLine}-${endLine}${exported ? ' exported' : ''}`,
  );

test('declarations have kinds, lines without their documentation, and visibility', () =>
  expect(
    outline(`
#=== a.ts
/** The limit. */
export const LIMIT = 3, { width } = { width: 1 };
/**
 * A cart.
 */
@Injectable()
export class Cart {
  static empty = () => new Cart('');
  private items: string[] = [];
  constructor(readonly owner: string, plain?: number) {}
  get size() { return 1; }
  set size(value) {}
  add(item: string): void;
  add(item: unknown) {
    const local = 1;
    function helper() {}
  }
}
interface Priced { price: number; total(): number }
type Id = { raw: string };
enum Colour { Red }
namespace Tax { export function rate() {} }
const handlers = { open() {}, close: () => {}, retries: 2 };
export { handlers };
export default function () {}
`),
  ).toEqual([
    'constant LIMIT 2-2 exported',
    'constant width 2-2 exported',
    'class Cart 6-18 exported',
    'method Cart.empty 8-8 exported',
    'property Cart.items 9-9',
    'method Cart.constructor 10-10 exported',
    'property Cart.owner 10-10 exported',
    'property Cart.size 11-12 exported',
    'method Cart.add 13-17 exported',
    'function Cart.add.helper 16-16',
    'interface Priced 19-19',
    'property Priced.price 19-19',
    'method Priced.total 19-19',
    'type Id 20-20',
    'property Id.raw 20-20',
    'enum Colour 21-21',
    'constant Colour.Red 21-21',
    'function Tax.rate 22-22 exported',
    'constant handlers 23-23 exported',
    'method handlers.open 23-23 exported',
    'method handlers.close 23-23 exported',
    'property handlers.retries 23-23 exported',
    'function default 25-25 exported',
  ]));

test('no value, default or body reaches a signature, name or doc', () => {
  const file = analyse(`
#=== a.ts
// const old = 'SECRET';
export const TOKEN: string = 'SECRET';
/** Signs in.
 * @example login('SECRET')
 */
export async function login<T extends object>(user: T, /* SECRET */ key = 'SECRET', { a = 'SECRET' }: Options = {}, ...rest: number[]): Promise<void> {
  return send('SECRET');
}
export const arrow = (key: string = 'SECRET') => 'SECRET';
export function typed(make: (key = 'SECRET') => void) {}
enum Keys { Main = 'SECRET' }
class Api { get(@Header('SECRET') key: string) {} }
`)['a.ts'];
  expect(JSON.stringify(file)).not.toContain('SECRET');
  expect(file.symbols.slice(0, 3).map(({ signature, doc }) => [signature, doc])).toEqual([
    ['TOKEN: string', undefined],
    [
      'login<T extends object>(user: T, key?, { a }?: Options, ...rest: number[]): Promise<void>',
      'Signs in.',
    ],
    ['arrow(key?: string)', undefined],
  ]);
});

test('a file has its own documentation, but not its licence, and says whether it holds tests', () => {
  const files = analyse(`
#=== a.ts
/* Copyright 2020 */

/** Prices things. */

export const a = /x/.test('x');
#=== b.js
describe.each([1])('b', () => {});
`);
  expect(files['a.ts']).toMatchObject({ doc: 'Prices things.', holdsTests: false, language: 'typescript' });
  expect(files['b.js']).toMatchObject({ doc: undefined, holdsTests: true, language: 'javascript' });
});

test('lines are right after characters of several bytes, and namesakes get keys of their own', () =>
  expect(
    outline(`
#=== a.ts
const greeting = '𝒽é𝓁𝓁ø 𝒽é𝓁𝓁ø 𝒽é𝓁𝓁ø 𝒽é𝓁𝓁ø';
const größe = 1;
type größe = number;
`),
  ).toEqual(['constant greeting 1-1', 'constant größe 2-2', 'type größe#2 3-3']));
