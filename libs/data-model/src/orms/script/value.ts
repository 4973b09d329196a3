import { sqlString } from '../../table';
import type { Lines } from './outline';

/** What an expression stands for, as far as the repository's own source tells. */
export type Value =
  | { kind: 'literal'; value: string | number | boolean | null }
  /** Something declared elsewhere, known by its name and by what it is a member of. */
  | { kind: 'name'; name: string; of?: Value }
  | { kind: 'array'; items: Value[] }
  | { kind: 'object'; entries: Map<string, Entry> }
  | { kind: 'function'; apply(args: Value[]): Value }
  | Call
  | Class;

export interface Place {
  filePath: string;
  line: number;
}

export interface Entry extends Place {
  readonly value: Value;
}

/** A call of something declared elsewhere. A call of the repository's own function is what that returns. */
export interface Call extends Place, Lines {
  kind: 'call';
  name: string;
  callee: Value;
  /** The receiver of a method. */
  of?: Value;
  readonly args: Value[];
  /** The same for every evaluation of one call in the source. */
  site: string;
  holder?: string;
}

export interface Class extends Place, Lines {
  kind: 'class';
  name: string;
  readonly base: Value | undefined;
  readonly decorators: Decorator[];
  readonly properties: Property[];
}

export interface Decorator {
  name: string;
  args: Value[];
}

export interface Property extends Place {
  name: string;
  decorators: Decorator[];
  type?: string;
  readonly typeNames: Value[];
  optional: boolean;
  isStatic: boolean;
  readonly value: Value | undefined;
}

type Maybe = Value | undefined;

export const literalOf = (value: Maybe) => (value?.kind === 'literal' ? value.value : undefined);
export const textOf = (value: Maybe): string | undefined => {
  const text = literalOf(value);
  return typeof text === 'string' ? text : undefined;
};
export const flagOf = (value: Maybe): boolean | undefined =>
  value?.kind === 'literal' ? !!value.value : undefined;
export const nameOf = (value: Maybe): string | undefined =>
  value && 'name' in value ? value.name : undefined;
export const entriesOf = (value: Maybe): [string, Entry][] =>
  value?.kind === 'object' ? [...value.entries] : [];
export const get = (value: Maybe, key: string): Maybe =>
  value?.kind === 'object' ? value.entries.get(key)?.value : undefined;
/** A list's items; anything else is a list of one. */
export const itemsOf = (value: Maybe): Value[] =>
  value?.kind === 'array' ? value.items : value ? [value] : [];
export const textsOf = (value: Maybe): string[] => itemsOf(value).flatMap((item) => textOf(item) ?? []);
/** What a callback such as `() => User` returns; anything else as it is. */
export const resultOf = (value: Maybe, ...args: Value[]): Maybe =>
  value?.kind === 'function' ? value.apply(args) : value;
/** The options among a call's arguments. */
export const optionsIn = (args: readonly Value[] = []): Maybe =>
  args.findLast((arg) => arg.kind === 'object');

export function objectOf(fields: Record<string, Maybe>): Value {
  const entries = Object.entries(fields).flatMap(([key, value]) =>
    value ? [[key, { value, filePath: '', line: 0 }] as const] : [],
  );
  return { kind: 'object', entries: new Map(entries) };
}

/** The entries of all, the later ones winning. */
export const merged = (...values: Maybe[]): Value => ({
  kind: 'object',
  entries: new Map(values.flatMap(entriesOf)),
});

/** The calls of `a().b().c()`, first to last. */
export function chainOf(value: Maybe): Call[] {
  return value?.kind === 'call' ? [...chainOf(value.of), value] : [];
}

/** The members of an enum, or the items of a list. */
export function enumValuesOf(value: Maybe): string[] | undefined {
  const items = value?.kind === 'array' ? value.items : entriesOf(value).map(([, entry]) => entry.value);
  return items.length > 0 && items.every((item) => item.kind === 'literal')
    ? items.map((item) => String(literalOf(item)))
    : undefined;
}

/** A constant as SQL writes it. */
export function sqlLiteral(value: Maybe): string | undefined {
  if (value?.kind === 'array' && value.items.length === 0) return `'[]'`;
  if (value?.kind === 'object' && value.entries.size === 0) return `'{}'`;
  const constant = literalOf(value) ?? undefined;
  return typeof constant === 'string' ? sqlString(constant) : constant?.toString();
}

/** `varchar` with 20 is `varchar(20)`. */
export function sized(type: string, ...sizes: Maybe[]): string {
  const given = sizes.flatMap((size) => literalOf(size) ?? []);
  return given.length > 0 ? `${type}(${given.join(',')})` : type;
}

export const decorator = (of: { decorators: Decorator[] }, ...names: string[]): Decorator | undefined =>
  of.decorators.find(({ name }) => names.includes(name));

/** The class and those that it extends, nearest first. */
export function lineageOf(value: Maybe): Class[] {
  const lineage: Class[] = [];
  for (let each = value; each?.kind === 'class' && !lineage.includes(each); each = each.base)
    lineage.push(each);
  return lineage;
}

/** The decorated properties, inherited ones first. A redeclared one replaces its base's. */
export function decoratedProperties(value: Class): Property[] {
  const all = lineageOf(value)
    .reverse()
    .flatMap((each) => each.properties)
    .filter((each) => each.decorators.length > 0 && !each.isStatic);
  return [...new Map(all.map((each) => [each.name, each])).values()];
}

/** The property's type as written, or as its initial value implies. */
export function writtenType(property: Pick<Property, 'type' | 'value'>): string {
  const { type, value } = property;
  if (type) return /^['"]/.test(type) ? 'string' : type.replace(/\s*&.*|^Opt<|(?<=^Opt<.*)>$/g, '');
  return value?.kind === 'literal'
    ? typeof value.value
    : value?.kind === 'call' && value.name === 'Date'
      ? 'Date'
      : 'unknown';
}

export const placeOf = ({ filePath, line }: Place): Place => ({ filePath, line });

export const spanOf = ({ filePath, line, endLine }: Place & Lines) => ({
  filePath,
  lineStart: line,
  lineEnd: endLine,
});
