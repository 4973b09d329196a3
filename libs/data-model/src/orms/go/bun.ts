import { groupBy } from '@seismo/common/collections';
import { pluralize } from 'inflected';
import { primaryKeyOf, type Table } from '../../table';
import { cached, defineOrm } from '../shared/project';
import {
  addColumn,
  addIndex,
  addModel,
  addRelation,
  columnNamed,
  newQualifiedTable,
  warnOfUnknownBase,
  type Place,
} from '../shared/tables';
import { chainOf, dottedName } from '../shared/term';
import { go, type StructField } from './file';
import { Packages, type GoType } from './packages';
import {
  baseStructs,
  fieldType,
  isCurrent,
  isExported,
  structsGivenTo,
  tagOf,
  type FieldType,
} from './structs';

interface Tag {
  name: string;
  options: Map<string, string[]>;
}

interface BunField extends Place {
  name: string;
  column: string;
  type: FieldType;
  tag: Tag;
}

interface Struct {
  fields: BunField[];
  /** The tag on `bun.BaseModel`. */
  base?: Tag;
  /** The model whose table it shares. */
  extends?: GoType;
  embeds: GoType[];
  unknown: string[];
}

const underscore = (name: string): string =>
  name.replace(/(?<=[a-z])(?=[A-Z].)|(?<=.)(?=[A-Z][a-z])/g, '_').toLowerCase();

export const bun = defineOrm(go, {
  id: 'bun',
  marker: (text) => /bun:"|\bbun\.BaseModel\b|\.(NewCreateTable|RegisterModel)\(/.test(text),
  build(project) {
    const packages = new Packages(project);
    const read: (type: GoType) => Struct | undefined = cached((type: GoType) =>
      readStruct(packages, type, read),
    );
    const byName = new Map<string, Table>();
    const models: [GoType, Table][] = [];
    const tableOf: (type: GoType) => Table | undefined = cached((type: GoType) => {
      const struct = read(type)!;
      const name =
        struct.base?.options.get('table')?.[0] ?? (struct.base?.name || pluralize(underscore(type.name)));
      const key = `${project.serviceOf(type.path)}:${name}`;
      const shared = struct.extends ? tableOf(struct.extends) : byName.get(key);
      const table = shared ?? newQualifiedTable('bun', name, type);
      if (shared) addModel(shared, type);
      else {
        addColumns(table, struct.fields);
        if (struct.unknown[0]) warnOfUnknownBase(project, table, struct.unknown[0]);
        byName.set(key, table);
      }
      models.push([type, table]);
      return table;
    });
    for (const type of modelsIn(packages, read)) tableOf(type);
    for (const [type, table] of models)
      for (const field of read(type)!.fields) {
        const other = field.tag.options.has('rel') && field.type.struct && tableOf(field.type.struct);
        if (other) addAssociation(table, field, other);
      }
    return { tables: [...byName.values()] };
  },
});

/** The fullest struct comes first, to describe a table that several map. */
function modelsIn(packages: Packages, read: (type: GoType) => Struct | undefined): GoType[] {
  const created = structsGivenTo(
    packages,
    (call) =>
      chainOf(call).some(({ name }) => /^(NewCreateTable|RegisterModel|ResetModel)$/.test(name ?? '')),
    true,
  );
  const structs = packages.markedTypes().filter((type) => type.fields && isCurrent(type));
  const isCertain = (type: GoType): boolean => created.has(type) || !!read(type)!.base;
  const bases = baseStructs([...structs, ...created], (type) => read(type)!.embeds, isCertain);
  const hasKey = (type: GoType): boolean => read(type)!.fields.some((field) => field.tag.options.has('pk'));
  const declared = structs.filter((type) => {
    const { base, embeds, extends: parent } = read(type)!;
    // A struct that only wraps a model has no table of its own.
    if (!base && embeds.some((each) => !bases.has(each) && hasKey(each))) return false;
    const isNamed = base?.name || base?.options.has('table');
    return isNamed || parent || (!bases.has(type) && (base || hasKey(type)));
  });
  return [...created, ...declared.sort((a, b) => read(b)!.fields.length - read(a)!.fields.length)];
}

function parseTag(field: StructField): Tag {
  const [first = '', ...rest] = (tagOf(field, 'bun') ?? '').split(/,(?![^(]*\))/).map((part) => part.trim());
  const name = first.includes(':') ? '' : first;
  const options = new Map<string, string[]>();
  for (const option of name ? rest : [first, ...rest]) {
    const [key = '', ...value] = option.split(':');
    options.set(key, [...(options.get(key) ?? []), value.join(':')]);
  }
  return { name, options };
}

function readStruct(packages: Packages, owner: GoType, read: (type: GoType) => Struct | undefined): Struct {
  const struct: Struct = { fields: [], embeds: [], unknown: [] };
  for (const field of owner.fields ?? []) {
    const [tag, type] = [parseTag(field), fieldType(packages, field.type, owner.path)];
    const prefix = tag.options.get('embed')?.[0];
    if (tag.name === '-' || !(field.embedded || isExported(field))) continue;
    if (field.embedded && field.name === 'BaseModel' && !type.struct) struct.base = tag;
    else if (!field.embedded && prefix === undefined) {
      const column = tag.options.get('column')?.[0] ?? (tag.name || underscore(field.name));
      struct.fields = struct.fields.filter((each) => each.column !== column);
      struct.fields.push({ name: field.name, column, type, tag, path: owner.path, line: field.line });
    } else if (!type.struct) struct.unknown.push(dottedName(field.type));
    else {
      const inner = read(type.struct);
      if (tag.options.has('extend') || tag.options.has('inherit')) struct.extends = type.struct;
      else struct.embeds.push(type.struct);
      struct.unknown.push(...(inner?.unknown ?? []));
      struct.fields.push(
        ...(inner?.fields ?? []).map((each) => ({ ...each, column: (prefix ?? '') + each.column })),
      );
    }
  }
  return struct;
}

function addColumns(table: Table, fields: BunField[]): void {
  const stored = fields.filter(
    ({ tag }) => !['rel', 'm2m', 'scanonly'].some((option) => tag.options.has(option)),
  );
  for (const field of stored) {
    const { options } = field.tag;
    const { struct, isList, isValuer, sql } = field.type;
    const isJson =
      !isValuer && (struct || sql === 'map' || (isList && sql !== 'blob' && !options.has('array')));
    addColumn(table, field, {
      name: field.column,
      type: options.get('type')?.[0] ?? (isJson ? 'json' : sql.replace('text', 'varchar')),
      primaryKey: options.has('pk'),
      nullable: !options.has('notnull') && !options.has('autoincrement'),
      unique: options.get('unique')?.includes(''),
      default: options.get('default')?.[0],
    });
  }
  const grouped = stored.flatMap(
    ({ tag, column }) =>
      tag.options
        .get('unique')
        ?.filter(Boolean)
        .map((name) => ({ name, column })) ?? [],
  );
  for (const [name, parts] of groupBy(grouped, (part) => part.name))
    addIndex(
      table,
      parts.map((part) => part.column),
      true,
      name,
    );
}

function addAssociation(table: Table, { name, tag: { options } }: BunField, other: Table): void {
  if (options.has('polymorphic')) return;
  const belongs = options.get('rel')![0] === 'belongs-to';
  const [holder, target] = belongs ? [table, other] : [other, table];
  const written = options.get('join')?.map((pair) => (belongs ? pair.split('=') : pair.split('=').reverse()));
  const stem = underscore(belongs ? name : (table.className ?? ''));
  const pairs =
    written ??
    primaryKeyOf(target).map(({ name: key }) => [columnNamed(holder, `${stem}_${key}`)?.name ?? key, key]);
  const [columns, keys] = [0, 1].map((side) => pairs.map((pair) => pair[side] ?? '')) as [string[], string[]];
  const isKey = (of: Table, names: string[]): boolean =>
    primaryKeyOf(of)
      .map((each) => each.name)
      .join() === names.join();
  if (!belongs && !written && isKey(holder, columns)) return;
  // A join from a plain column to the other table's key refers that way, whatever the tag calls it.
  if (isKey(holder, columns) && !isKey(target, keys)) addRelation(target, keys, holder, columns);
  else if (columns.every((each) => columnNamed(holder, each))) addRelation(holder, columns, target, keys);
}
