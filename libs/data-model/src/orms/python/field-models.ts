import { groupBy } from '@seismo/common/collections';
import { primaryKeyOf, type Column, type Table } from '../../table';
import { nearest } from '../shared/project';
import {
  addColumn,
  addIndex,
  addRelation,
  columnNamed,
  sized,
  typeTable,
  warnOfUnknownTarget,
  type Place,
} from '../shared/tables';
import { flagOf, itemsOf, numberOf, sqlLiteral, textOf } from '../shared/term';
import { asLibraryCall, attributesOf, constantDefault, enumMembers, placeOf } from './classes';
import type { Evaluator } from './evaluator';
import type { PythonClass, Value } from './values';

/** `name = SomeField(…)` in a class body: the shape that Django, Peewee and Tortoise share. */
export interface Field extends Place {
  key: string;
  /** The package's class, even where the model uses a subclass of it. */
  kind: string;
  args: Value[];
  options: Record<string, Value>;
}

export interface FieldModel {
  class: PythonClass;
  table: Table;
  fields: Field[];
}

const TYPES = typeTable({
  integer: 'Auto PrimaryKey Int Integer PositiveInteger Timestamp',
  bigint: 'BigAuto BigInt BigInteger PositiveBigInteger Bit TimeDelta',
  smallint: 'SmallAuto SmallInt SmallInteger PositiveSmallInteger IntEnum',
  varchar: 'Char CharEnum Slug Email URL File Image FilePath',
  char: 'FixedChar',
  text: 'Text',
  boolean: 'Boolean NullBoolean',
  date: 'Date',
  time: 'Time',
  datetime: 'DateTime Datetime',
  interval: 'Duration',
  decimal: 'Decimal',
  float: 'Float',
  double: 'Double',
  blob: 'Binary Blob',
  uuid: 'UUID',
  json: 'JSON',
  jsonb: 'BinaryJSON',
});

export const isForeignKey = (field: Field): boolean =>
  /(ForeignKey|OneToOne|ParentalKey)(Field|Relation)?$/.test(field.kind);
export const isManyToMany = (field: Field): boolean => field.kind.endsWith('ManyToManyField');

export function fieldsOf(code: Evaluator, classes: readonly PythonClass[]): Field[] {
  return attributesOf(classes).flatMap((attribute) => {
    const { name: key, value: written } = attribute.binding;
    const value = written?.kind === 'call' ? code.read(attribute)! : undefined;
    if (value?.kind !== 'call' && value?.kind !== 'unknown') return [];
    const { name, args = [], named: options = {} } = asLibraryCall(code, value);
    // A field class that a function makes is known only by the name that it is given.
    const kind =
      (value.class
        ? name
        : written?.name?.endsWith('Field') && !name?.match(/(Field|Key)$/)
          ? written.name
          : name) ?? '';
    return /(Field|ForeignKey(Relation)?|ParentalKey|PrimaryKey)$/.test(kind)
      ? [{ ...placeOf(attribute), key, kind, args, options }]
      : [];
  });
}

/** An option of the first `class Meta` among these classes to set it. */
export function metaOption(
  code: Evaluator,
  classes: readonly PythonClass[],
  option: string,
): Value | undefined {
  const metas = classes.flatMap((each) => code.read(code.find([each], 'Meta'))?.class ?? []);
  return code.read(
    code.find(
      metas.flatMap((meta) => code.lineage(meta)),
      option,
    ),
  );
}

/** What the three ORMs write alike: type, null, unique, default and choices. */
export function describeField(
  code: Evaluator,
  field: Field,
  defaultLength?: number,
): Pick<Column, 'type'> & Partial<Column> {
  const { kind, options, args } = field;
  const type = TYPES.get(kind.replace(/Field$/, '')) ?? kind;
  const length = numberOf(options.max_length ?? options.max_digits ?? args[0]) ?? defaultLength;
  const members = enumMembers(code, options.choices?.of ?? options.choices ?? options.enum_type ?? args[0]);
  const choices =
    members?.map((each) => each.value) ?? itemsOf(options.choices).map((each) => itemsOf(each)[0]);
  const known = choices.length > 0 && choices.every((each) => each?.kind === 'literal');
  return {
    type: /char$|^decimal$/.test(type) ? sized(type, length, numberOf(options.decimal_places)) : type,
    nullable: flagOf(options.null) ?? kind === 'NullBooleanField',
    primaryKey:
      flagOf(options.primary_key ?? options.pk) ?? /^(Big|Small)?(Auto|Identity|PrimaryKey)Field$/.test(kind),
    unique: flagOf(options.unique) ?? kind.includes('OneToOne'),
    default: sqlLiteral(options.db_default) ?? constantDefault(options.default),
    enumValues: known ? choices.map((each) => String(each!.value)) : undefined,
  };
}

export interface Reference {
  target: Table | undefined;
  /** The target's field, when that is not its key. */
  to?: string;
}

/** Builds the tables of one ORM's models, which refer to each other's fields by attribute name. */
export class FieldTables {
  private readonly byName: Map<string, FieldModel[]>;
  private readonly columnByKey = new Map<Table, Map<string, string>>();
  private readonly references: { column: Column; target: Table; to?: string }[] = [];
  readonly joinTables: Table[] = [];

  constructor(
    private readonly code: Evaluator,
    readonly models: FieldModel[],
  ) {
    this.byName = groupBy(models, (model) => model.class.name.toLowerCase());
  }

  /** The model that a class, `'self'`, `'Name'` or `'app.Name'` stands for. */
  modelFor(
    written: Value | undefined,
    from: FieldModel,
    accepts: (model: FieldModel) => boolean = () => true,
  ): FieldModel | undefined {
    const name = written?.class?.name ?? textOf(written)?.split('.').at(-1);
    if (name === 'self') return from;
    const named = this.byName.get(name?.toLowerCase() ?? '') ?? [];
    if (written?.class) return named.find((each) => each.class === written.class);
    return nearest(
      named.filter(accepts).map((model) => ({ model, path: model.class.path })),
      from.class.path,
    )?.model;
  }

  addField(
    table: Table,
    field: Field,
    column: Pick<Column, 'name' | 'type'> & Partial<Column>,
    indexed = false,
  ): Column {
    const added = addColumn(table, field, column);
    if (added.primaryKey) added.unique = false;
    this.columnByKey.set(table, (this.columnByKey.get(table) ?? new Map()).set(field.key, added.name));
    if (indexed && !added.unique && !added.primaryKey) addIndex(table, [added.name], false);
    return added;
  }

  /** Makes a column refer to another table. It takes that table's key type in `finish`. */
  refer(table: Table, column: Column, at: Place, { target, to }: Reference): void {
    column.type = 'unknown';
    if (!target) return warnOfUnknownTarget(this.code.project, at, column.name);
    const toColumn = to && this.columnsOf(target, [to])[0];
    addRelation(
      table,
      [column.name],
      target,
      toColumn ? [toColumn] : primaryKeyOf(target).map((key) => key.name),
    );
    this.references.push({ column, target, to: toColumn });
  }

  /** Gives a model with no key the `id` that its ORM adds. */
  addImplicitKey(table: Table, type: string): void {
    if (primaryKeyOf(table).length > 0 || columnNamed(table, 'id')) return;
    addColumn(table, { path: table.filePath, line: table.lineStart }, { name: 'id', type, primaryKey: true });
    table.columns.unshift(table.columns.pop()!);
  }

  addJoinTable(table: Table, at: Place, ends: [column: string, target: Table][], indexed: boolean): void {
    for (const [name, target] of ends) {
      this.refer(table, addColumn(table, at, { name, type: '', nullable: false }), at, { target });
      if (indexed) addIndex(table, [name], false);
    }
    addIndex(
      table,
      ends.map(([name]) => name),
      true,
    );
    this.joinTables.push(table);
  }

  columnsOf(table: Table, keys: string[]): string[] {
    return keys
      .map((key) => key.replace(/^-/, ''))
      .map((key) => this.columnByKey.get(table)?.get(key) ?? key);
  }

  finish(): Table[] {
    const byColumn = new Map(this.references.map((each) => [each.column, each]));
    const typeOf = (column: Column | undefined): string => {
      const reference = column && byColumn.get(column);
      if (!reference) return column?.type ?? 'unknown';
      byColumn.delete(column);
      const { target, to } = reference;
      return (column.type = typeOf(to ? columnNamed(target, to) : primaryKeyOf(target)[0]));
    };
    for (const { column } of this.references) typeOf(column);
    return [...new Set(this.models.map((model) => model.table)), ...this.joinTables];
  }
}

/** `(('a', 'b'), ('c', 'd'))`, or `('a', 'b')` for one group. */
export function groupsOf(value?: Value): Value[] {
  const items = itemsOf(value);
  return items[0]?.kind === 'literal' ? [value!] : items;
}
