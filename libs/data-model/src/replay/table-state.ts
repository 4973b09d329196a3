import type { ColumnPlace, TableChange } from '../migration';
import { sameName, sameNames } from '../names';
import type { Column, Index, Relation, Table } from '../table';

/** The names that engines give a constraint that was created without one, by which it is later dropped. */
type Constraint<T> = T & { knownAs: string[] };

const MAX_NAME = 63;

/** A table part-way through a history. */
export class TableState {
  columns: Column[] = [];
  relations: Constraint<Relation & { target?: TableState }>[] = [];
  indexes: Constraint<Index>[] = [];
  /** The relations that point here, which follow a renamed column. */
  readonly incoming: Relation[] = [];
  readonly changedBy = new Set<string>();
  dropped = false;
  private keyName?: string;
  private foreignKeys = 0;

  constructor(readonly head: Omit<Table, 'columns' | 'relations' | 'indexes'>) {}

  apply(change: TableChange, filePath: string): void {
    switch (change.kind) {
      case 'addColumn':
        if (!this.column(change.column.name)) this.place({ ...change.column, filePath }, change);
        return;
      case 'dropColumn':
        return this.dropColumn(change.name);
      case 'alterColumn':
        return this.alterColumn(change);
      case 'primaryKey':
        return this.setPrimaryKey(change);
      case 'addIndex':
        return this.addIndex(change.index);
      case 'dropConstraint':
        return this.dropConstraint(change);
      case 'renameConstraint':
        return this.renameConstraint(change.name, change.to);
    }
  }

  addRelation(relation: Relation, target: TableState | undefined, filePath: string): void {
    const repeats = (other: Relation): boolean =>
      sameName(other.name, relation.name) && sameNames(other.columns, relation.columns);
    if (this.relations.some(repeats)) return;
    const knownAs = relation.name
      ? [relation.name]
      : [
          this.implicitName(relation.columns, 'fkey', this.relations),
          `${this.head.name}_ibfk_${++this.foreignKeys}`,
        ];
    const added = { ...relation, filePath, knownAs, target };
    this.relations.push(added);
    target?.incoming.push(added);
  }

  hasIndex(name: string): boolean {
    return sameName(this.keyName, name) || this.indexes.some((index) => isNamed(index, name));
  }

  private column(name: string): Column | undefined {
    return this.columns.find((each) => sameName(each.name, name));
  }

  private place(column: Column, { after }: ColumnPlace): void {
    const others = this.columns.filter((each) => each !== column);
    const at =
      after === null ? 0 : others.findIndex((each) => sameName(each.name, after)) + 1 || others.length;
    this.columns = others.toSpliced(at, 0, column);
  }

  private dropColumn(name: string): void {
    const lacks = ({ columns }: { columns: string[] }): boolean =>
      !columns.some((each) => sameName(each, name));
    if (this.column(name)?.primaryKey) this.setPrimaryKey({ columns: [] });
    this.columns = this.columns.filter((each) => !sameName(each.name, name));
    this.relations = this.relations.filter(lacks);
    this.indexes = this.indexes.filter(lacks);
  }

  private alterColumn(change: Extract<TableChange, { kind: 'alterColumn' }>): void {
    const column = this.column(change.name);
    if (!column) return;
    const { default: value, ...set } = change.set;
    if (set.type) delete column.enumValues;
    Object.assign(column, Object.fromEntries(Object.entries(set).filter(([, each]) => each !== undefined)));
    if (value !== undefined) column.default = value ?? undefined;
    if (column.primaryKey) column.nullable = false;
    if (change.after !== undefined) this.place(column, change);
    const renamed = (names: string[]): string[] =>
      names.map((each) => (sameName(each, change.name) ? column.name : each));
    for (const each of [...this.relations, ...this.indexes]) each.columns = renamed(each.columns);
    for (const each of this.incoming) each.targetColumns = renamed(each.targetColumns);
  }

  private setPrimaryKey({
    columns,
    name,
    index,
  }: {
    columns: string[];
    name?: string;
    index?: string;
  }): void {
    if (index) {
      columns = this.indexes.find((each) => isNamed(each, index))?.columns ?? [];
      this.dropConstraint({ name: index, only: 'index' });
    }
    this.keyName = name ?? this.implicitName([], 'pkey', []);
    for (const column of this.columns) {
      column.primaryKey = columns.some((each) => sameName(each, column.name));
      if (column.primaryKey) column.nullable = false;
    }
  }

  private addIndex(index: Index): void {
    if (index.name && this.hasIndex(index.name)) return;
    const implicit = [
      this.implicitName(index.columns, index.unique ? 'key' : 'idx', this.indexes),
      index.columns[0] ?? '',
    ];
    this.indexes.push({ ...index, knownAs: index.name ? [index.name] : implicit });
  }

  private dropConstraint({
    name,
    columns,
    only,
  }: {
    name?: string;
    columns?: string[];
    only?: 'relation' | 'index';
  }): void {
    const stays = (each: Constraint<{ columns: string[] }>): boolean =>
      name ? !isNamed(each, name) : !sameNames(each.columns, columns ?? []);
    if (only !== 'index') this.relations = this.relations.filter(stays);
    if (only !== 'relation') this.indexes = this.indexes.filter(stays);
    if (!only && sameName(this.keyName, name)) this.setPrimaryKey({ columns: [] });
  }

  private renameConstraint(name: string, to: string): void {
    if (sameName(this.keyName, name)) this.keyName = to;
    for (const each of [...this.relations, ...this.indexes])
      if (isNamed(each, name)) Object.assign(each, { name: to, knownAs: [to] });
  }

  /** PostgreSQL's rule: table, columns and a suffix, the longer part cut to fit, and a number if taken. */
  private implicitName(columns: string[], suffix: string, taken: Constraint<object>[]): string {
    for (let count = 0; ; count++) {
      let [table, middle] = [this.head.name, columns.join('_')];
      const join = (): string => [table, middle, suffix + (count || '')].filter(Boolean).join('_');
      while (join().length > MAX_NAME) {
        if (table.length > middle.length) table = table.slice(0, -1);
        else middle = middle.slice(0, -1);
      }
      if (!taken.some((each) => isNamed(each, join()))) return join();
    }
  }
}

const isNamed = ({ knownAs }: Constraint<object>, name: string): boolean =>
  knownAs.some((each) => sameName(each.slice(0, MAX_NAME), name.slice(0, MAX_NAME)));
