import { camelCase, snakeCase } from 'change-case';
import { column, type Column, type Relation, type Table } from '../../table';
import type { Scripts } from './scripts';
import {
  chainOf,
  entriesOf,
  enumValuesOf,
  flagOf,
  get,
  itemsOf,
  nameOf,
  optionsIn,
  placeOf,
  resultOf,
  sized,
  spanOf,
  sqlLiteral,
  textOf,
  type Call,
  type Entry,
  type Place,
  type Value,
} from './value';

interface Declared {
  name: string;
  schema?: string;
  fields: Value | undefined;
  call: Call;
}

const TABLE = /^(pg|mysql|sqlite|singlestore|gel)Table$/;
const TYPE_NAMES: Record<string, string> = { doublePrecision: 'double precision', mysqlEnum: 'enum' };
const CALLED_DEFAULTS: Record<string, string> = { defaultNow: 'now()', defaultRandom: 'gen_random_uuid()' };

export function tablesOf(scripts: Scripts): Table[] {
  const constants = scripts.constants().filter(({ value }) => tableCall(value));
  scripts.noteModels(constants);
  const reader = new Reader(scripts);
  return constants.flatMap((constant) => {
    const declared = reader.declared(constant.value);
    if (declared) return { ...reader.table(declared), className: constant.name, ...spanOf(constant) };
    scripts.warn(constant, `The name of the table ${constant.name} is only known when the code runs.`);
    return [];
  });
}

/** `pgTable(...)`, `schema.table(...)`, `pgTable.withRLS(...)`, or a call of what a table creator returned. */
function tableCall(value: Value | undefined): Call | undefined {
  return chainOf(value).find(({ name, of, callee }) =>
    callee.kind === 'call'
      ? name.endsWith('TableCreator')
      : TABLE.test(name) ||
        name === 'withRLS' ||
        (name === 'table' && /Schema$|Case$/.test(nameOf(of) ?? '')),
  );
}

class Reader {
  private readonly known = new Map<Call, Declared | undefined>();

  constructor(private readonly scripts: Scripts) {}

  declared(value: Value | undefined): Declared | undefined {
    const call = tableCall(value);
    if (call && !this.known.has(call)) {
      const { callee, of, args } = call;
      const name = textOf(callee.kind === 'call' ? resultOf(callee.args[0], ...args) : args[0]);
      const schema = of?.kind === 'call' ? textOf(of.args[0]) : undefined;
      this.known.set(call, name ? { name, schema, fields: resultOf(args[1]), call } : undefined);
    }
    return call && this.known.get(call);
  }

  table(declared: Declared): Pick<Table, 'name' | 'schema' | 'source' | 'columns' | 'relations' | 'indexes'> {
    const { name, schema, call } = declared;
    const fields = this.scripts.fields(declared.fields, call).filter(([key, entry]) => {
      if (entry.value.kind !== 'call')
        this.scripts.warn(entry, `The column ${key} is only known when the code runs.`);
      return entry.value.kind === 'call';
    });
    const columns = fields.map(([key, entry]) => this.column(declared, key, entry));
    const relations = fields.flatMap(([key, entry]) => {
      const reference = chainOf(entry.value).find((each) => each.name === 'references');
      return reference
        ? this.relation([this.columnName(declared, key)], itemsOf(resultOf(reference.args[0])), entry)
        : [];
    });
    const indexes: Table['indexes'] = [];

    const extras = resultOf(call.args[2], call);
    for (const extra of extras?.kind === 'object'
      ? entriesOf(extras).map(([, entry]) => entry.value)
      : itemsOf(extras)) {
      const chain = chainOf(extra);
      const [first] = chain;
      if (!first) continue;
      const options = optionsIn(first.args);
      const namesIn = (values: Value[]): string[] =>
        values.map((each) => this.columnAt(each)?.name ?? '(expression)');
      if (first.name === 'primaryKey') {
        const key = namesIn(options ? itemsOf(get(options, 'columns')) : first.args);
        for (const each of columns)
          if (key.includes(each.name)) Object.assign(each, { primaryKey: true, nullable: false });
      } else if (first.name === 'foreignKey') {
        const config = resultOf(first.args[0]);
        relations.push(
          ...this.relation(
            namesIn(itemsOf(get(config, 'columns'))),
            itemsOf(get(config, 'foreignColumns')),
            first,
          ),
        );
      } else if (['index', 'uniqueIndex', 'unique'].includes(first.name)) {
        const on = chain.find(
          (each) =>
            ['on', 'onOnly', 'using'].includes(each.name) && each.args.some((arg) => arg.kind !== 'literal'),
        );
        const partial = chain.some((each) => each.name === 'where') || undefined;
        indexes.push({
          name: textOf(first.args[0]),
          columns: namesIn(on?.args.filter((arg) => arg.kind !== 'literal') ?? []),
          unique: first.name !== 'index',
          partial,
        });
      }
    }
    return { name, schema, source: 'drizzle', columns, relations, indexes };
  }

  private column(table: Declared, key: string, entry: Entry): Column {
    const [builder, ...modifiers] = chainOf(entry.value) as [Call, ...Call[]];
    const has = (...names: string[]): Call | undefined => modifiers.find(({ name }) => names.includes(name));
    const options = optionsIn(builder.args);
    const maker = builder.callee.kind === 'call' ? builder.callee : undefined;
    const written = has('default')?.args[0];
    const called = has(...Object.keys(CALLED_DEFAULTS));
    const values =
      maker?.args[1] ??
      get(options, 'enum') ??
      (builder.name === 'mysqlEnum' ? builder.args.at(-1) : undefined);
    return column({
      name: this.columnName(table, key),
      type:
        (maker
          ? (textOf(maker.args[0]) ??
            textOf(resultOf(get(maker.args[0], 'dataType'), ...itemsOf(options))) ??
            'unknown')
          : typeOf(builder.name, options)) + (has('array') ? '[]' : ''),
      primaryKey: !!has('primaryKey'),
      nullable:
        !has('notNull', 'generatedAlwaysAsIdentity', 'generatedByDefaultAsIdentity') &&
        !builder.name.endsWith('serial'),
      unique: !!has('unique'),
      default: called ? CALLED_DEFAULTS[called.name] : (sqlLiteral(written) ?? rawSql(written)),
      enumValues: enumValuesOf(values),
      ...placeOf(entry),
    });
  }

  private columnName(table: Declared, key: string): string {
    const given = textOf(chainOf(get(table.fields, key))[0]?.args[0]);
    const casing = textOf(this.scripts.setting('casing', table.call.filePath)) ?? nameOf(table.call.of);
    if (given) return given;
    return casing?.startsWith('snake')
      ? snakeCase(key)
      : casing === 'camelCase'
        ? camelCase(key, { mergeAmbiguousCharacters: true })
        : key;
  }

  /** The column that `users.id` or `users.id.desc()` names. */
  private columnAt(value: Value): { table: Declared; name: string } | undefined {
    if (value.kind === 'call') return value.of && this.columnAt(value.of);
    const table = value.kind === 'name' ? this.declared(value.of) : undefined;
    return table && { table, name: this.columnName(table, nameOf(value)!) };
  }

  private relation(columns: string[], targets: Value[], place: Place): Relation[] {
    const found = targets.flatMap((each) => this.columnAt(each) ?? []);
    if (!found[0]) {
      this.scripts.warn(place, `The table that ${columns.join(', ')} refers to could not be found.`);
      return [];
    }
    const { name: targetTable, schema: targetSchema } = found[0].table;
    return [
      {
        kind: 'many-to-one',
        columns,
        targetTable,
        targetSchema,
        targetColumns: found.map(({ name }) => name),
        ...placeOf(place),
      },
    ];
  }
}

function typeOf(builder: string, options: Value | undefined): string {
  const type = sized(
    TYPE_NAMES[builder] ?? builder,
    ...['length', 'precision', 'scale', 'dimensions'].map((key) => get(options, key)),
  );
  return flagOf(get(options, 'withTimezone')) ? `${type} with time zone` : type;
}

/** The text of sql`...` with nothing filled in. */
function rawSql(value: Value | undefined): string | undefined {
  const parts = value?.kind === 'call' && value.name === 'sql' ? itemsOf(value.args[0]) : [];
  return parts.length === 1 ? textOf(parts[0]) : undefined;
}
