import { pluralize, singularize } from 'inflected';
import type { TableChange } from '../../migration';
import { column, type Column } from '../../table';
import { sized, typeTable } from '../shared/tables';
import { flagOf, literal, numberOf, sqlLiteral, textOf, textsOf, type Term } from '../shared/term';

export interface TableScope {
  table: string;
  /** The migration's Rails version; defaults changed in 5.0 and 5.1. */
  version: number;
  enums: Map<string, string[]>;
}

type Options = Record<string, Term>;

const TYPES = typeTable({
  varchar: 'string',
  blob: 'binary',
  bigint: 'primary_key bigserial',
  integer: 'serial',
});
const NO_COLUMN = /^(check_constraint|exclusion_constraint|remove_check_constraint|.*\?)$/;

export const keyType = ({ version }: TableScope): string => (version >= 5.1 ? 'bigint' : 'integer');

/** One statement of a `create_table` or `change_table` block: `t.verb args, options`. */
export function tableStatement(
  scope: TableScope,
  verb: string,
  args: Term[],
  options: Options,
  line: number,
): TableChange[] {
  const names = args.flatMap(textsOf);
  const [name = '', second = ''] = names;
  const add = (each: string, type: string, given = options): TableChange[] =>
    addColumn(scope, each, type, given, line);
  const dropped = (all: string[]): TableChange[] => all.map((each) => ({ kind: 'dropColumn', name: each }));
  switch (verb) {
    case 'column':
      return add(name, second);
    case 'timestamps':
      return ['created_at', 'updated_at'].flatMap((each) =>
        add(each, 'datetime', { null: literal(scope.version < 5, line), ...options }),
      );
    case 'references':
    case 'belongs_to':
      return names.flatMap((each) => addReference(scope, each, options, line));
    case 'index':
    case 'unique_constraint':
      return [
        indexOn(
          scope,
          args[0]?.kind === 'literal' && /\W/.test(name) ? name.split(/,\s*(?![^(]*\))/) : names,
          verb === 'index' ? options : { ...options, unique: literal(true, line) },
        ),
      ];
    case 'foreign_key':
      return [
        foreignKey(name, options.column ? textsOf(options.column) : [foreignKeyName(name)], options, line),
      ];
    case 'change':
      return [
        {
          kind: 'alterColumn',
          name,
          set: {
            type: typeOf(second, options),
            ...(options.null && { nullable: flagOf(options.null) }),
            ...(options.default && { default: defaultOf(options.default) ?? null }),
          },
        },
      ];
    case 'change_null':
      return [{ kind: 'alterColumn', name, set: { nullable: flagOf(args[1]) ?? true } }];
    case 'change_default':
      return [{ kind: 'alterColumn', name, set: { default: defaultOf(options.to ?? args[1]) ?? null } }];
    case 'rename':
      return [{ kind: 'alterColumn', name, set: { name: second } }];
    case 'rename_index':
      return [{ kind: 'renameConstraint', name, to: second }];
    case 'remove':
      return dropped(names);
    case 'remove_timestamps':
      return dropped(['created_at', 'updated_at']);
    case 'remove_references':
    case 'remove_belongs_to':
      return dropped(
        names.flatMap((each) => [`${each}_id`, ...(options.polymorphic ? [`${each}_type`] : [])]),
      );
    case 'remove_index': {
      const columns = names[0] ? names : textsOf(options.column);
      return [
        {
          kind: 'dropConstraint',
          only: 'index',
          ...(columns[0] ? { columns } : { name: textOf(options.name) }),
        },
      ];
    }
    case 'remove_foreign_key': {
      const columns = options.column
        ? textsOf(options.column)
        : [foreignKeyName(textOf(options.to_table) ?? name)];
      return [
        {
          kind: 'dropConstraint',
          only: 'relation',
          ...(options.name ? { name: textOf(options.name) } : { columns }),
        },
      ];
    }
    default:
      return NO_COLUMN.test(verb) ? [] : names.flatMap((each) => add(each, verb));
  }
}

const foreignKeyName = (table: string): string => `${singularize(table.split('.').at(-1)!)}_id`;

function addColumn(
  scope: TableScope,
  name: string,
  type: string,
  options: Options,
  line: number,
): TableChange[] {
  const fields: Partial<Column> = {
    nullable: flagOf(options.null),
    primaryKey: type === 'primary_key' || flagOf(options.primary_key),
    default: defaultOf(options.default),
    enumValues: scope.enums.get(textOf(options.enum_type) ?? type),
  };
  const added: TableChange = {
    kind: 'addColumn',
    column: column({ ...fields, name, type: typeOf(type, options), line }),
  };
  return options.index && flagOf(options.index) !== false
    ? [added, indexOn(scope, [name], options.index.named ?? {})]
    : [added];
}

function addReference(scope: TableScope, name: string, options: Options, line: number): TableChange[] {
  const { index = literal(scope.version >= 5, line), foreign_key: key, ...rest } = options;
  const columns = [
    ...(flagOf(options.polymorphic) === false || !options.polymorphic ? [] : [`${name}_type`]),
    `${name}_id`,
  ];
  const types = [textOf(options.type) ?? keyType(scope), 'string'];
  const changes = columns.flatMap((each, at) =>
    addColumn(scope, each, types[columns.length - 1 - at]!, rest, line),
  );
  if (flagOf(index) !== false) changes.push(indexOn(scope, columns, index.named ?? {}));
  if (key && flagOf(key) !== false)
    changes.push(
      foreignKey(textOf(key.named?.to_table) ?? pluralize(name), [`${name}_id`], key.named ?? {}, line),
    );
  return changes;
}

/** A partial index does not make its columns unique. */
function indexOn({ table }: TableScope, columns: string[], options: Options): TableChange {
  const name = textOf(options.name) ?? `index_${table}_on_${columns.join('_and_')}`;
  return {
    kind: 'addIndex',
    index: { name, columns, unique: flagOf(options.unique) === true && !options.where },
  };
}

function foreignKey(target: string, columns: string[], options: Options, line: number): TableChange {
  const [targetTable = '', targetSchema] = target.split('.').reverse();
  const targetColumns = textsOf(options.primary_key);
  return {
    kind: 'addRelation',
    relation: {
      kind: 'many-to-one',
      columns,
      targetTable,
      targetSchema,
      targetColumns,
      name: textOf(options.name),
      line,
    },
  };
}

function typeOf(written: string, options: Options): string {
  const type = textOf(options.enum_type ?? (written === 'virtual' ? options.type : undefined)) ?? written;
  const limit = numberOf(options.limit);
  const plain = type === 'integer' && limit === 8 ? 'bigint' : (TYPES.get(type) ?? type);
  const sizes =
    type === 'decimal'
      ? [numberOf(options.precision), numberOf(options.scale)]
      : [type === 'string' ? limit : undefined];
  return sized(plain, ...sizes) + (flagOf(options.array) ? '[]' : '');
}

function defaultOf(value: Term | undefined): string | undefined {
  if (value?.kind === 'lambda') return textOf(value.args?.[0]);
  if (value?.kind === 'map' && !Object.keys(value.named ?? {})[0]) return "'{}'";
  return sqlLiteral(value);
}
