export interface Column {
  /** As the database has it. */
  name: string;
  /** The database's type where the source fixes it, else the type as the model writes it. */
  type: string;
  nullable: boolean;
  primaryKey: boolean;
  /** Whether a unique constraint or index covers this column alone. A primary key does not set it. */
  unique: boolean;
  /** As SQL would write it: `'draft'`, `0`, `now()`. */
  default?: string;
  enumValues?: string[];
  line: number;
  /** Where `line` is, when that is not the table's file: an inherited field, or a later migration. */
  filePath?: string;
}

/** A reference held in this table's own columns. A many-to-many is a join table with two of them. */
export interface Relation {
  kind: 'many-to-one' | 'one-to-one' | 'many-to-many';
  columns: string[];
  targetTable: string;
  targetSchema?: string;
  /** Empty stands for the target's primary key, and is filled in when tables are linked. */
  targetColumns: string[];
  /** False when the model alone knows of it, and asks the database for no constraint. */
  enforced?: boolean;
  /** The constraint's name. */
  name?: string;
  line: number;
  /** Where `line` is, when that is not the table's file. */
  filePath?: string;
}

export interface Index {
  name?: string;
  columns: string[];
  unique: boolean;
  /** It covers only the rows that meet a condition. */
  partial?: boolean;
}

/** A declaration in code that stands for a table. */
export interface ModelRef {
  /** The bare name of the class, struct or constant. */
  name: string;
  filePath: string;
}

/** One source's description of a table. */
export interface Table {
  name: string;
  schema?: string;
  /** The bare name of the class, struct or constant. Absent for SQL and implicit join tables. */
  className?: string;
  /** Other declarations stored in the same table, such as subclasses under single-table inheritance. */
  otherModels?: ModelRef[];
  /** The id of the plugin that read it. */
  source: string;
  /** Tables of one service stay apart when they name different connections. */
  connection?: string;
  /** Set when the model does not list every column, so that one it lacks is no disagreement. */
  partial?: boolean;
  filePath: string;
  lineStart: number;
  lineEnd: number;
  columns: Column[];
  relations: Relation[];
  indexes: Index[];
  /** The migrations and schema files that create or alter it. */
  changedBy?: string[];
}

/** A table once every description of it has been merged. */
export interface MergedTable extends Table {
  /** Unique in the model, and stable when the table's file changes. */
  key: string;
  service: string;
  relations: (Relation & { targetKey?: string })[];
  /** Where its descriptions differ, each a sentence. */
  disagreements: string[];
}

export interface ModelWarning {
  filePath: string;
  line?: number;
  message: string;
}

/** A nullable, plain column unless told otherwise. A primary key is never nullable. */
export function column(fields: Pick<Column, 'name' | 'type' | 'line'> & Partial<Column>): Column {
  const primaryKey = fields.primaryKey ?? false;
  return {
    ...fields,
    primaryKey,
    nullable: !primaryKey && (fields.nullable ?? true),
    unique: fields.unique ?? false,
  };
}

export const primaryKeyOf = (table: Pick<Table, 'columns'>): Column[] =>
  table.columns.filter((each) => each.primaryKey);

export const sqlString = (text: string): string => `'${text.replaceAll("'", "''")}'`;
