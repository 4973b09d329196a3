import type { Migration, SchemaChange, TableChange, TableName } from '../migration';
import { qualifiedName, sameName, tableKey } from '../names';
import type { Column, ModelWarning, Table } from '../table';
import { TableState } from './table-state';

type TableStep = Extract<SchemaChange, { kind: 'table' }>;
type EnumStep = Extract<SchemaChange, { kind: 'enum' }>;

/** The tables that a history has made so far. */
export class DatabaseState {
  /** Changes to tables that no file here creates. */
  readonly orphans: (ModelWarning & { table: string })[] = [];
  private readonly tables = new Map<string, TableState>();
  private readonly enums = new Map<string, string[]>();
  /** Made by a file that stands alone, so a history's own CREATE replaces it. */
  private readonly baseline = new Set<TableState>();

  apply(migration: Migration, standsAlone: boolean): void {
    if (standsAlone && migration.changes.every(onlyDrops)) return;
    for (const step of migration.changes) {
      if (step.kind === 'table') this.changeTable(step, migration, standsAlone);
      else if (step.kind === 'enum') this.changeEnum(step);
      else {
        const { name, to } = step;
        const change: TableChange = to
          ? { kind: 'renameConstraint', name, to }
          : { kind: 'dropConstraint', name, only: 'index' };
        [...this.tables.values()].find((table) => table.hasIndex(name))?.apply(change, migration.filePath);
      }
    }
  }

  result(): Table[] {
    return [...this.tables.values()].map(({ head, columns, relations, indexes, changedBy }) => ({
      ...head,
      changedBy: [...changedBy],
      columns: columns.map((each) => ({
        ...each,
        enumValues: each.enumValues ?? this.enums.get(enumKey(each)),
      })),
      relations: relations.flatMap((constraint) => {
        const { knownAs: _, target, ...relation } = constraint;
        // Rebuilding a table (create, copy, drop, rename) leaves the references to its name in force.
        const now =
          target && !target.dropped
            ? target
            : this.find({ name: target?.head.name ?? relation.targetTable, schema: relation.targetSchema });
        if (!now) return target ? [] : [relation];
        return [{ ...relation, targetTable: now.head.name, targetSchema: now.head.schema }];
      }),
      indexes: indexes.map(({ name, columns, unique, partial }) => ({ name, columns, unique, partial })),
    }));
  }

  /** A name with no schema also finds the only table of that name, as a search path would. */
  private find(name: TableName): TableState | undefined {
    const exact = this.tables.get(tableKey(name));
    if (exact) return exact;
    const loose = [...this.tables.values()].filter(
      ({ head }) => sameName(head.name, name.name) && !(head.schema && name.schema),
    );
    return loose.length === 1 ? loose[0] : undefined;
  }

  private changeTable(
    { table: name, changes, line }: TableStep,
    { filePath, source }: Migration,
    standsAlone: boolean,
  ): void {
    let table =
      changes[0]?.kind === 'create' || (changes[0]?.kind === 'drop' && name.schema)
        ? this.tables.get(tableKey(name))
        : this.find(name);
    for (const change of changes) {
      if (change.kind === 'create') {
        if (change.ifNotExists && table && !this.baseline.has(table)) return;
        if (table) this.remove(table);
        table = new TableState({ ...name, source, filePath, lineStart: line, lineEnd: change.lineEnd });
        for (const other of change.like ?? [])
          for (const column of this.find(other)?.columns ?? [])
            table.apply(
              { kind: 'addColumn', column: { ...column, primaryKey: false } },
              column.filePath ?? filePath,
            );
        this.tables.set(tableKey(name), table);
        if (standsAlone) this.baseline.add(table);
      } else if (!table) {
        if (change.kind === 'addColumn' || change.kind === 'alterColumn' || change.kind === 'addRelation') {
          const message = `The table ${qualifiedName(name)} is altered here, but no migration that could be read creates it.`;
          this.orphans.push({ table: name.name, filePath, line, message });
        }
        return;
      } else if (change.kind === 'drop') this.remove(table);
      else if (change.kind === 'rename') this.rename(table, change.to);
      else if (change.kind === 'addRelation') {
        const { relation } = change;
        table.addRelation(
          relation,
          this.find({ name: relation.targetTable, schema: relation.targetSchema }),
          filePath,
        );
      } else table.apply(change, filePath);
      table.changedBy.add(filePath);
    }
  }

  private remove(table: TableState): void {
    table.dropped = true;
    this.tables.delete(tableKey(table.head));
    this.lastChangedBy.set(tableKey(table.head), table.changedBy);
  }

  /** The files that changed a dropped table still belong to the one that takes its name. */
  private readonly lastChangedBy = new Map<string, Set<string>>();

  private rename(table: TableState, { name, schema }: Partial<TableName>): void {
    this.tables.delete(tableKey(table.head));
    Object.assign(table.head, { name: name ?? table.head.name, schema: schema ?? table.head.schema });
    const key = tableKey(table.head);
    const replaced = this.tables.get(key);
    if (replaced) this.remove(replaced);
    for (const path of this.lastChangedBy.get(key) ?? []) table.changedBy.add(path);
    this.tables.set(key, table);
  }

  private changeEnum({ name, values, add, rename, to }: EnumStep): void {
    const key = name.toLowerCase();
    let labels = values ?? this.enums.get(key);
    if (!labels) return;
    if (rename) labels = labels.map((label) => (label === rename[0] ? rename[1] : label));
    if (add && !labels.includes(add.value)) {
      const beside = labels.findIndex((label) => label === (add.before ?? add.after));
      labels = labels.toSpliced(
        beside < 0 ? labels.length : beside + Number(add.after !== undefined),
        0,
        add.value,
      );
    }
    this.enums.delete(key);
    this.enums.set((to ?? name).toLowerCase(), labels);
    if (to)
      for (const { columns } of this.tables.values())
        for (const column of columns)
          if (enumKey(column) === key) column.type = to + (column.type.endsWith('[]') ? '[]' : '');
  }
}

/** A script of these alone, outside any history, tears a database down and does not describe it. */
const onlyDrops = (step: SchemaChange): boolean =>
  step.kind === 'table' ? step.changes.every(({ kind }) => kind.startsWith('drop')) : step.kind === 'index';

const enumKey = ({ type }: Column): string => type.toLowerCase().replace(/^.*\.|\[\]$/g, '');
