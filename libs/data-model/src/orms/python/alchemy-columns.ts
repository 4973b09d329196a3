import { sqlString, type Table } from '../../table';
import {
  addColumn,
  addIndex,
  addRelation,
  columnNamed,
  setPrimaryKey,
  sized,
  typeTable,
  type Place,
} from '../shared/tables';
import { flagOf, itemsOf, numberOf, sqlLiteral, textOf, textsOf } from '../shared/term';
import { asLibraryCall, enumMembers } from './classes';
import type { Evaluator } from './evaluator';
import type { Annotation, PythonClass, Value } from './values';

const TYPES = typeTable({
  integer: 'Integer int',
  bigint: 'BigInteger',
  smallint: 'SmallInteger',
  varchar: 'String Unicode AutoString str EmailStr',
  text: 'UnicodeText',
  boolean: 'bool',
  numeric: 'Decimal',
  interval: 'timedelta',
  blob: 'LargeBinary PickleType bytes',
  uuid: 'UUID4',
});

const NOT_A_TYPE = /^(ForeignKey|Sequence|Identity|Computed|CheckConstraint|FetchedValue)$/;

export interface ColumnSource extends Place {
  /** The attribute that holds it. */
  key?: string;
  call: Pick<Value, 'args' | 'named'>;
  annotation?: Annotation;
}

/** Reads `Column(…)` and constraints into tables, for SQLAlchemy and what is built on it. */
export class AlchemyTables {
  readonly tables: Table[] = [];
  readonly byClass = new Map<PythonClass, Table>();
  private readonly columnByKey = new Map<Table, Map<string, string>>();
  private readonly foreignKeys: { table: Table; columns: string[]; targets: Value[] }[] = [];

  constructor(private readonly code: Evaluator) {}

  addColumn(table: Table, source: ColumnSource): void {
    const { call, annotation, key } = source;
    const { args = [], named = {} } = call;
    const name = textOf(args[0]) ?? textOf(named.name) ?? key;
    if (name === undefined) return;
    const written =
      named.type_ ?? args.find((each) => each.kind !== 'literal' && !NOT_A_TYPE.test(each.name ?? ''));
    const references = args.filter((each) => each.name === 'ForeignKey');
    const type = this.typeOf(written ?? (references[0] ? undefined : annotation?.type));
    const given = named.default?.attribute && type.enumValues?.includes(named.default.attribute.name);
    addColumn(table, source, {
      name,
      ...type,
      type: type.type || (references[0] ? '' : 'unknown'),
      primaryKey: flagOf(named.primary_key),
      nullable:
        flagOf(named.nullable) ??
        (annotation?.optional !== false && !args.some((each) => each.name === 'Identity')),
      unique: flagOf(named.unique),
      default:
        serverDefault(named.server_default) ??
        (given ? sqlString(named.default!.attribute!.name) : sqlLiteral(named.default)),
    });
    if (key) this.columnByKey.set(table, (this.columnByKey.get(table) ?? new Map()).set(key, name));
    if (flagOf(named.index)) addIndex(table, [name], flagOf(named.unique) ?? false);
    for (const each of references)
      this.foreignKeys.push({
        table,
        columns: [name],
        targets: itemsOf(each.args?.[0] ?? each.named?.column),
      });
  }

  /** One of `__table_args__`, or of a `Table`'s arguments after its columns. */
  addConstraint(table: Table, { name, args = [], named = {} }: Value): void {
    const columns = (values: Value[]): string[] => values.flatMap((each) => this.columnOf(table, each) ?? []);
    if (name === 'PrimaryKeyConstraint' && args[0]) setPrimaryKey(table, columns(args));
    if (name === 'UniqueConstraint') addIndex(table, columns(args), true, textOf(named.name));
    if (name === 'ForeignKeyConstraint')
      this.foreignKeys.push({
        table,
        columns: columns(itemsOf(args[0] ?? named.columns)),
        targets: itemsOf(args[1] ?? named.refcolumns),
      });
    if (name !== 'Index') return;
    // A partial index, or one with an expression, does not make its plain columns unique.
    const indexed = columns(args.slice(1));
    const whole =
      indexed.length === args.length - 1 && !Object.keys(named).some((key) => key.endsWith('_where'));
    addIndex(table, indexed, whole && flagOf(named.unique) === true, textOf(args[0]));
  }

  addTableArguments(table: Table, value: Value | undefined): void {
    for (const each of itemsOf(value)) {
      if (each.kind === 'map') table.schema = textOf(each.named?.schema) ?? table.schema;
      else this.addConstraint(table, each);
    }
  }

  /** The table that `Model.column` or `table.c.column` is in. */
  tableOf(column?: Value): Table | undefined {
    const owner = column?.of?.class ?? column?.attribute?.owner;
    if (owner)
      return this.code
        .lineage(owner)
        .map((each) => this.byClass.get(each))
        .find(Boolean);
    const name = column?.of?.name === 'c' ? textOf(column.of.of?.args?.[0]) : undefined;
    return name ? this.tables.find((table) => table.name === name) : column?.of && this.tableOf(column.of);
  }

  /** Adds the relations, now that every table is known. A key with no type of its own takes its target's. */
  finish(): Table[] {
    const byName = new Map(this.tables.map((table) => [table.name, table]));
    for (const { table, columns, targets } of this.foreignKeys) {
      const paths = targets.map((each, at) => this.pathOf(each, columns[at]));
      const [, name, schema] = paths[0] ?? [];
      if (!name) continue;
      const target = byName.get(name);
      const inSchema = schema ?? (target?.schema === table.schema ? table.schema : undefined);
      addRelation(
        table,
        columns,
        { name, schema: inSchema },
        paths.flatMap((path) => path[0] ?? []),
      );
      const column = columnNamed(table, columns[0]);
      if (column && target) column.type ||= columnNamed(target, paths[0]![0])?.type ?? '';
    }
    for (const table of this.tables) for (const column of table.columns) column.type ||= 'unknown';
    return this.tables;
  }

  /** Column, table and schema, in that order. */
  private pathOf(target: Value, ownColumn?: string): (string | undefined)[] {
    const parts = textOf(target)?.split('.').reverse();
    if (parts) return parts.length > 1 ? parts : [ownColumn, ...parts];
    const table = this.tableOf(target);
    return table ? [this.columnOf(table, target), table.name, table.schema] : [];
  }

  private columnOf(table: Table, value: Value): string | undefined {
    const ordered = value.name === 'desc' || value.name === 'asc';
    const inner = ordered ? (value.args?.[0] ?? value.of) : value;
    const key = textOf(inner) ?? inner?.attribute?.name ?? (inner?.kind === 'name' ? inner.name : undefined);
    return columnNamed(table, key)?.name ?? this.columnByKey.get(table)?.get(key ?? '');
  }

  private typeOf(written: Value | undefined, depth = 0): { type: string; enumValues?: string[] } {
    if (!written || depth > 8) return { type: '' };
    if (written.name === 'with_variant') return this.typeOf(written.of, depth + 1);
    if (written.name === 'as_mutable') return this.typeOf(written.args?.[0], depth + 1);
    const members = enumMembers(this.code, written) ?? enumMembers(this.code, written.args?.[0]);
    if (members && written.name !== 'ARRAY') {
      const stored = members.map(
        (each) => (written.named?.values_callable && textOf(each.value)) || each.name,
      );
      return { type: 'enum', enumValues: stored };
    }
    const stored = written.class && this.code.read(this.code.find(this.code.lineage(written.class), 'impl'));
    if (stored) return this.typeOf(stored, depth + 1);
    const { name = written.name ?? '', args = [], named = {} } = asLibraryCall(this.code, written);
    if (/^enum$/i.test(name)) return { type: 'enum', enumValues: args.flatMap(textsOf) };
    if (name === 'Literal') return { type: 'enum', enumValues: written.types?.flatMap(textsOf) };
    if (name === 'ARRAY') return { type: `${this.typeOf(args[0], depth + 1).type}[]` };
    const size = numberOf(args[0] ?? named.length ?? named.precision);
    return { type: sized(TYPES.get(name) ?? name.toLowerCase(), size, numberOf(args[1] ?? named.scale)) };
  }
}

function serverDefault(value?: Value): string | undefined {
  if (value?.kind !== 'call') return sqlLiteral(value);
  if (value.name === 'text') return textOf(value.args?.[0]);
  if (value.name === 'true' || value.name === 'false') return value.name;
  return /(^|\.)func$/.test(value.origin ?? '') || value.of?.name === 'func' ? `${value.name}()` : undefined;
}
