import { compareText, groupBy } from '@seismo/common/collections';
import { sameName, sameNames, schemaKey } from '../names';
import { closest } from '../services';
import { primaryKeyOf, type MergedTable, type Relation } from '../table';

/** Sorts the tables, and ties each relation to the table that it means. */
export function linkTables(merged: MergedTable[]): MergedTable[] {
  const tables = merged.sort(
    (a, b) => compareText(a.name, b.name) || compareText(a.key, b.key) || compareText(a.filePath, b.filePath),
  );
  for (const same of groupBy(tables, (table) => table.key).values())
    same.slice(1).forEach((table, at) => (table.key += `#${at + 2}`));
  const byName = groupBy(tables, (table) => table.name.toLowerCase());

  for (const table of tables) {
    const linked = table.relations.map((relation) => {
      const target = targetOf(relation, table, byName.get(relation.targetTable.toLowerCase()) ?? []);
      const targetColumns =
        relation.targetColumns.length > 0 || !target
          ? relation.targetColumns
          : primaryKeyOf(target).map(({ name }) => name);
      return {
        ...relation,
        kind:
          relation.kind === 'many-to-one' && isUnique(table, relation.columns)
            ? ('one-to-one' as const)
            : relation.kind,
        columns: asDeclared(table, relation.columns),
        targetTable: target?.name ?? relation.targetTable,
        targetSchema: target ? target.schema : relation.targetSchema,
        targetColumns: target ? asDeclared(target, targetColumns) : targetColumns,
        targetKey: target?.key,
      };
    });
    const distinct = groupBy(linked, (each) =>
      JSON.stringify([each.columns, each.targetTable, each.targetColumns]),
    );
    table.relations = [...distinct.values()].map(([first]) => first);
  }
  return tables;
}

function targetOf(relation: Relation, from: MergedTable, named: MergedTable[]): MergedTable | undefined {
  let candidates = named.filter(
    (table) =>
      !relation.targetSchema || !table.schema || schemaKey(table.schema) === schemaKey(relation.targetSchema),
  );
  const preferences: ((table: MergedTable) => boolean)[] = [
    (table) => table.service === from.service,
    (table) => table.connection === from.connection,
    (table) => schemaKey(table.schema) === schemaKey(relation.targetSchema),
    (table) => table.name === relation.targetTable,
  ];
  for (const prefers of preferences) if (candidates.some(prefers)) candidates = candidates.filter(prefers);
  return closest(candidates, from.filePath, (table) => table.filePath);
}

const asDeclared = (table: MergedTable, names: string[]): string[] =>
  names.map((name) => table.columns.find((column) => sameName(column.name, name))?.name ?? name);

function isUnique(table: MergedTable, columns: string[]): boolean {
  const keys = [
    primaryKeyOf(table).map(({ name }) => name),
    ...table.columns.filter(({ unique }) => unique).map(({ name }) => [name]),
    ...table.indexes.filter((index) => index.unique && !index.partial).map((index) => index.columns),
  ];
  return keys.some((key) => sameNames(key.toSorted(), columns.toSorted()));
}
