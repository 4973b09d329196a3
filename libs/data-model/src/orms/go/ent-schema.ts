import type { Column } from '../../table';
import { sized, typeTable, type Place } from '../shared/tables';
import { chainOf, itemsOf, numberOf, sqlLiteral, termsIn, textOf, textsOf } from '../shared/term';
import { callMethod, type Value } from './evaluate';
import type { GoType, Packages } from './packages';

/** `field.String("name").Optional()`: the first call, and the later ones by name. */
export interface Builder extends Place {
  start: Value;
  /** Its first argument. */
  name: string;
  calls: Map<string | undefined, Value[]>;
}

export interface EntSchema {
  type: GoType;
  fields: Builder[];
  edges: Builder[];
  indexes: Builder[];
  annotations: Value[];
  mixins: GoType[];
  /** A mixin or a part that could not be read. */
  unknown?: string;
}

export const ENT_LIBRARY = `package mixin
type Time struct{}
type CreateTime struct{}
type UpdateTime struct{}
func (Time) Fields() []ent.Field { return []ent.Field{field.Time("create_time"), field.Time("update_time")} }
func (CreateTime) Fields() []ent.Field { return []ent.Field{field.Time("create_time")} }
func (UpdateTime) Fields() []ent.Field { return []ent.Field{field.Time("update_time")} }`;

const TYPES = typeTable({
  varchar: 'String',
  bigint: 'Int Int64 Uint Uint64',
  integer: 'Int32 Uint32',
  smallint: 'Int8 Int16 Uint8 Uint16',
  double: 'Float',
  real: 'Float32',
  boolean: 'Bool',
  timestamp: 'Time',
  blob: 'Bytes',
  json: 'Strings Ints Floats Any',
});

export function readSchema(packages: Packages, type: GoType): EntSchema {
  const self: Value = { kind: 'map', type, line: type.line };
  const parts = [...itemsOf(callMethod(packages, self, 'Mixin')), self].filter((part) => part.value !== null);
  const all = (method: string): Value[] =>
    parts
      .flatMap((part) => itemsOf(callMethod(packages, part, method)))
      .filter((each) => each.value !== null);
  const [fields, edges] = [all('Fields'), all('Edges')];
  const unread = [
    ...parts.filter((part) => !part.type),
    ...[...fields, ...edges].filter((each) => !textOf(firstCall(each)?.args?.[0])),
  ][0];
  return {
    type,
    fields: fields.flatMap(buildersOf).filter((each) => each.name),
    edges: edges.flatMap(buildersOf).filter((each) => each.name),
    indexes: all('Indexes').flatMap(buildersOf),
    annotations: [...all('Annotations'), ...all('Config')],
    mixins: parts.slice(0, -1).flatMap((part) => part.type ?? []),
    unknown: unread && (unread.name ?? 'a computed list'),
  };
}

const firstCall = (value: Value): Value | undefined => chainOf(value).find((link) => link.kind === 'call');

/** Two builders for `edge.To(…).From(…)`, which declares both directions. */
function buildersOf(value: Value): Builder[] {
  const builders: Builder[] = [];
  for (const link of chainOf(value) as Value[]) {
    if (link.kind !== 'call') continue;
    const [current, args = []] = [builders.at(-1), link.args];
    if (current && link.name !== 'From') {
      current.calls.set(link.name, [...(current.calls.get(link.name) ?? []), ...args]);
      continue;
    }
    const start = current ? { ...link, args: [...args, ...itemsOf(current.start.args?.[1])] } : link;
    const calls = new Map([
      [link.name, args],
      ...(current ? [['Ref', itemsOf(current.start.args?.[0])] as [string, Value[]]] : []),
    ]);
    builders.push({ start, calls, name: textOf(args[0]) ?? '', path: link.path ?? '', line: link.line });
  }
  return builders;
}

export const optionOf = (builder: Builder | undefined, call: string): string | undefined =>
  textOf(builder?.calls.get(call)?.[0]);

/** A setting written as `entsql.Table("x")` or as `entsql.Annotation{Table: "x"}`. */
export function settingIn(annotations: Value[] | undefined, name: string): Value[] | undefined {
  const terms = (annotations ?? []).flatMap((each) => [...termsIn(each)]);
  return terms
    .map((term) =>
      term.name === name && term.kind === 'call'
        ? term.args
        : term.named?.[name] && itemsOf(term.named[name]),
    )
    .findLast(Boolean);
}

export function columnOf(field: Builder): Pick<Column, 'name' | 'type'> & Partial<Column> {
  const { start, calls, name } = field;
  const type = TYPES.get(start.name) ?? start.name!.toLowerCase();
  const types = Object.values(calls.get('SchemaType')?.[0]?.named ?? {}).flatMap(textsOf);
  const pairs = calls.get('NamedValues')?.filter((_, at) => at % 2 === 1);
  const annotations = calls.get('Annotations');
  return {
    name: optionOf(field, 'StorageKey') ?? name,
    type:
      types.length === 1
        ? types[0]!
        : sized(type, type === 'varchar' ? numberOf(calls.get('MaxLen')?.[0]) : undefined),
    nullable: calls.has('Optional'),
    unique: calls.has('Unique') && name !== 'id',
    default:
      textOf(settingIn(annotations, 'DefaultExpr')?.[0]) ??
      sqlLiteral((settingIn(annotations, 'Default') ?? calls.get('Default'))?.[0]),
    enumValues: (pairs ?? calls.get('Values'))?.flatMap(textsOf),
  };
}
