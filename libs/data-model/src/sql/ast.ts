/** The parts of sqlparser's syntax tree that are read. Each enum variant is an object with one key. */
export interface Ident {
  value: string;
  quote_style?: string;
}
export type ObjectName = { Identifier: Ident }[];

export interface Expr {
  Identifier?: Ident;
  CompoundIdentifier?: Ident[];
  Collate?: { expr: Expr };
  Function?: { name: ObjectName };
}

export interface KeyConstraint {
  name?: Ident;
  index_name?: Ident;
  opt_index_name?: Ident;
  columns: { column: { expr: Expr } }[];
}

export interface ForeignKey {
  name?: Ident;
  columns: Ident[];
  foreign_table: ObjectName;
  referred_columns: Ident[];
}

export interface Constraint {
  PrimaryKey?: KeyConstraint;
  Unique?: KeyConstraint;
  Index?: KeyConstraint;
  FulltextOrSpatial?: KeyConstraint;
  ForeignKey?: ForeignKey;
  PrimaryKeyUsingIndex?: { name?: Ident; index_name: Ident };
  UniqueUsingIndex?: { name?: Ident; index_name: Ident };
}

export interface ColumnDef {
  name: Ident;
  options: { name?: Ident; option: string | (Constraint & { Generated?: { generation_expr?: Expr } }) }[];
}

export interface CreateTable {
  name: ObjectName;
  temporary: boolean;
  if_not_exists: boolean;
  columns: ColumnDef[];
  constraints: Constraint[];
  inherits?: ObjectName[];
  partition_of?: ObjectName;
  like?: { Plain?: { name: ObjectName }; Parenthesized?: { name: ObjectName } };
  query?: { body: { Select?: Select } };
}

interface Select {
  projection: { UnnamedExpr?: Expr; ExprWithAlias?: { alias: Ident }; Wildcard?: object }[];
  from: { relation: { Table?: { name: ObjectName } } }[];
}

export interface AlterOperation {
  DropColumn?: { column_names: Ident[] };
  RenameColumn?: { old_column_name: Ident; new_column_name: Ident };
  AlterColumn?: { column_name: Ident; op: string | { SetDefault?: object; SetDataType?: object } };
  DropConstraint?: { name: Ident };
  DropForeignKey?: { name: Ident };
  DropIndex?: { name: Ident };
  DropPrimaryKey?: object;
  RenameConstraint?: { old_name: Ident; new_name: Ident };
  RenameTable?: { table_name: { To?: ObjectName; As?: ObjectName } };
  AddConstraint?: { constraint: Constraint };
}

export interface Parsed {
  CreateTable?: CreateTable;
  CreateVirtualTable?: { name: ObjectName; module_args: Ident[] };
  AlterTable?: { name: ObjectName; operations: AlterOperation[] };
  RenameTable?: { old_name: ObjectName; new_name: ObjectName }[];
  Drop?: { object_type: string; names: ObjectName[]; table?: ObjectName };
  CreateIndex?: { name?: ObjectName; table_name: ObjectName; unique: boolean; predicate?: Expr } & Pick<
    KeyConstraint,
    'columns'
  >;
  AlterIndex?: { name: ObjectName; operation: { RenameIndex?: { index_name: ObjectName } } };
  CreateType?: { name: ObjectName; representation?: { Enum?: { labels: Ident[] } } };
  AlterType?: {
    name: ObjectName;
    operation: {
      AddValue?: { value: Ident; position?: { Before?: Ident; After?: Ident } };
      RenameValue?: { from: Ident; to: Ident };
      Rename?: { new_name: Ident };
    };
  };
}
