import type { Column, Index, Relation } from './table';

export interface TableName {
  name: string;
  schema?: string;
}

/** Moves a column behind another, or with null to the front. */
export interface ColumnPlace {
  after?: string | null;
}

/** What one statement or call does to one table. */
export type TableChange =
  /** Starts an empty table, or a copy of another's columns. The changes after it fill it. */
  | { kind: 'create'; lineEnd: number; ifNotExists?: boolean; like?: TableName[] }
  | { kind: 'drop' }
  | { kind: 'rename'; to: Partial<TableName> }
  | ({ kind: 'addColumn'; column: Column } & ColumnPlace)
  | { kind: 'dropColumn'; name: string }
  /** `set.name` renames it. A `default` of null drops the default. */
  | ({
      kind: 'alterColumn';
      name: string;
      set: Partial<Omit<Column, 'default'>> & { default?: string | null };
    } & ColumnPlace)
  /** No columns drops the key, unless `index` names the one that has them. */
  | { kind: 'primaryKey'; columns: string[]; name?: string; index?: string }
  | { kind: 'addRelation'; relation: Relation }
  | { kind: 'addIndex'; index: Index }
  /** Drops the key, relation or index of this name; without one, the relation or index on these columns. */
  | { kind: 'dropConstraint'; name?: string; columns?: string[]; only?: 'relation' | 'index' }
  | { kind: 'renameConstraint'; name: string; to: string };

export type SchemaChange = { line: number } & (
  | { kind: 'table'; table: TableName; changes: TableChange[] }
  /** For dialects where an index is named without its table. Without `to`, it is dropped. */
  | { kind: 'index'; name: string; to?: string }
  | {
      kind: 'enum';
      name: string;
      values?: string[];
      add?: { value: string; before?: string; after?: string };
      rename?: [string, string];
      to?: string;
    }
);

/** The forward changes of one file. Shared code puts files in order and replays them. */
export interface Migration {
  filePath: string;
  /** Becomes the `source` of the tables that it creates. */
  source: string;
  /** Its place in the history, when the path does not give it. Compared with digits as numbers. */
  order?: string;
  /** A whole schema, such as a dump. Its tables replace those that the service's other migrations give. */
  snapshot?: boolean;
  /** It also makes changes that were not read, so what its history leaves may be out of date. */
  incomplete?: boolean;
  /** The engine, where one schema is kept in a version for each of several. */
  variant?: string;
  /** It is for a store of another kind, such as one for analytics, which no model describes. */
  standsApart?: boolean;
  connection?: string;
  changes: SchemaChange[];
}
