import { singularize } from 'inflected';
import type { SchemaChange, TableChange, TableName } from '../../migration';
import { flagOf, itemsOf, literal, lookUp, numberOf, textOf, textsOf, type Term } from '../shared/term';
import { keyType, tableStatement, type TableScope } from './table-statements';

/** `add_index :users, …` is `t.index …` on that table. */
const TABLE_VERBS: Record<string, string> = {
  add_column: 'column',
  add_timestamps: 'timestamps',
  add_reference: 'references',
  add_belongs_to: 'references',
  add_index: 'index',
  add_unique_constraint: 'unique_constraint',
  add_foreign_key: 'foreign_key',
  change_column: 'change',
  change_column_null: 'change_null',
  change_column_default: 'change_default',
  rename_column: 'rename',
  rename_index: 'rename_index',
  remove_column: 'remove',
  remove_columns: 'remove',
  remove_timestamps: 'remove_timestamps',
  remove_reference: 'remove_references',
  remove_belongs_to: 'remove_references',
  remove_index: 'remove_index',
  remove_foreign_key: 'remove_foreign_key',
};

const RUNS_ITS_BLOCK =
  /^(safety_assured|reversible|up|up_only|transaction|suppress_messages|say_with_time|with_lock_retries)$/;

function tableName(qualified: string): TableName {
  const [name = '', schema] = qualified.split('.').reverse();
  return { name, schema };
}

/** Rails joins two table names in order, and writes a shared prefix once. */
export const joinTableName = (tables: string[]): string =>
  tables
    .toSorted()
    .join(' ')
    .replace(/^(.*[_.])(.+) \1(.+)/, '$1$2_$3')
    .replace(' ', '_');

/** The statements of `schema.rb`, or of a migration's `change` or `up`. */
export function schemaChanges(
  statements: Term[],
  version: number,
  enums = new Map<string, string[]>(),
): SchemaChange[] {
  return statements.flatMap(itemsOf).flatMap((call): SchemaChange[] => {
    const { name: verb = '', args = [], named: options = {}, line } = call;
    if (RUNS_ITS_BLOCK.test(verb)) return schemaChanges(options.block?.args ?? [], version, enums);
    const [first, second] = args.map(textOf);
    if (first === undefined || call.of) return [];
    if (verb === 'create_enum') enums.set(first, textsOf(args[1]));
    const table = verb.endsWith('_join_table')
      ? (textOf(options.table_name) ?? joinTableName([first, second ?? '']))
      : first;
    const changes = changesOf({ table, version, enums }, call);
    return changes[0] ? [{ kind: 'table', table: tableName(table), changes, line }] : [];
  });
}

function changesOf(
  scope: TableScope,
  { name: verb, args = [], named: options = {}, line }: Term,
): TableChange[] {
  const { block } = options;
  const inBlock = (block?.args ?? [])
    .flatMap(itemsOf)
    .filter((each) => each.kind === 'call' && each.of?.name === block?.parameters?.[0])
    .flatMap((each) => tableStatement(scope, each.name!, each.args!, each.named!, each.line));
  const create: TableChange = {
    kind: 'create',
    lineEnd: numberOf(block) ?? line,
    ifNotExists: flagOf(options.if_not_exists),
  };
  switch (verb) {
    case 'create_table': {
      const key = options.primary_key ? textsOf(options.primary_key) : ['id'];
      if (options.primary_key?.kind === 'list')
        return [create, ...inBlock, { kind: 'primaryKey', columns: key }];
      if (flagOf(options.id) === false) return [create, ...inBlock];
      const type = textOf(options.id?.named?.type ?? options.id) ?? keyType(scope);
      const keyOptions = {
        ...(options.default && { default: options.default }),
        ...options.id?.named,
        primary_key: literal(true, line),
      };
      return [create, ...tableStatement(scope, type, [literal(key[0], line)], keyOptions, line), ...inBlock];
    }
    case 'create_join_table': {
      const ends = args.flatMap(textsOf).map((table) => literal(singularize(table), line));
      const given = {
        null: literal(false, line),
        index: literal(false, line),
        ...options.column_options?.named,
      };
      return [create, ...tableStatement(scope, 'references', ends, given, line), ...inBlock];
    }
    case 'change_table':
      return inBlock;
    case 'drop_table':
    case 'drop_join_table':
      return [{ kind: 'drop' }];
    case 'rename_table':
      return [{ kind: 'rename', to: tableName(textOf(args[1]) ?? scope.table) }];
    default: {
      const statement = lookUp(TABLE_VERBS, verb);
      // After the column, `remove_column` takes its type, for rolling back.
      return statement
        ? tableStatement(
            scope,
            statement,
            args.slice(1, verb === 'remove_column' ? 2 : undefined),
            options,
            line,
          )
        : [];
    }
  }
}
