import { column, type Column, type Relation, type Table } from '../../table';
import { LIBRARY, type Project } from './project';

export interface Place {
  path: string;
  line: number;
}

export interface Declaration extends Place {
  name?: string;
  endLine?: number;
}

export function newTable(source: string, name: string, at: Declaration, schema?: string): Table {
  return {
    name,
    schema,
    className: at.name,
    source,
    filePath: at.path,
    lineStart: at.line,
    lineEnd: at.endLine ?? at.line,
    columns: [],
    relations: [],
    indexes: [],
  };
}

/** For ORMs that write the schema into the name. */
export function newQualifiedTable(source: string, qualified: string, at: Declaration): Table {
  const parts = qualified.replace(/["`]/g, '').split('.');
  return newTable(source, parts.at(-1)!, at, parts.at(-2));
}

export const columnNamed = (table: Table, name: string | undefined): Column | undefined =>
  table.columns.find((each) => each.name === name);

/** Adds a column that is declared at a place, which may be in another file. The first of a name stays. */
export function addColumn(
  table: Table,
  at: Place,
  fields: Pick<Column, 'name' | 'type'> & Partial<Column>,
): Column {
  const existing = columnNamed(table, fields.name);
  if (existing) return existing;
  const added = column({ ...fields, line: at.path === LIBRARY ? table.lineStart : at.line });
  if (at.path !== LIBRARY && at.path !== table.filePath) added.filePath = at.path;
  table.columns.push(added);
  return added;
}

export function setPrimaryKey(table: Table, names: readonly string[]): void {
  for (const each of table.columns) {
    each.primaryKey = names.includes(each.name);
    if (each.primaryKey) each.nullable = false;
  }
}

/** Both ends of an association may declare it, so one that is there already is left alone. */
export function addRelation(
  table: Table,
  columns: string[],
  target: Pick<Table, 'name' | 'schema'>,
  targetColumns: string[] = [],
  kind: Relation['kind'] = 'many-to-one',
): void {
  const same = (each: Relation): boolean =>
    each.targetTable === target.name && each.columns.join() === columns.join();
  if (columns.length === 0 || table.relations.some(same)) return;
  const first = columnNamed(table, columns[0]);
  const line = first && !first.filePath ? first.line : table.lineStart;
  table.relations.push({
    kind,
    columns,
    targetTable: target.name,
    targetSchema: target.schema,
    targetColumns,
    line,
  });
}

export function addIndex(table: Table, columns: string[], unique: boolean, name?: string): void {
  const same = table.indexes.some(
    (each) => each.columns.join() === columns.join() && each.unique === unique && each.name === name,
  );
  if (columns.length > 0 && !same) table.indexes.push({ name, columns, unique });
}

export function addModel(table: Table, model: { name: string; path: string }): void {
  (table.otherModels ??= []).push({ name: model.name, filePath: model.path });
}

/** `varchar(80)` or `numeric(10,2)`, with the sizes that are known. */
export function sized(type: string, ...sizes: (number | undefined)[]): string {
  return sizes[0] === undefined ? type : `${type}(${sizes.filter((size) => size !== undefined).join(',')})`;
}

/** Turns `{ sqlType: 'Name OtherName' }` round, to look a type up by the ORM's name for it. */
export const typeTable = (byType: Record<string, string>): Map<string | undefined, string> =>
  new Map(Object.entries(byType).flatMap(([type, names]) => names.split(' ').map((name) => [name, type])));

type Warner = Pick<Project<unknown>, 'warn'>;

export function warnOfUnknownBase(project: Warner, table: Table, base: string): void {
  table.partial = true;
  const message = `${table.className} builds on ${base}, which is not in the repository; any columns from there are missing.`;
  project.warn(table.filePath, table.lineStart, message);
}

export function warnOfComputedName(project: Warner, at: Declaration): void {
  project.warn(
    at.path,
    at.line,
    `The table name of ${at.name} is computed at run time, so the table is left out.`,
  );
}

export function warnOfUnknownTarget(project: Warner, at: Place, field: string): void {
  project.warn(
    at.path,
    at.line,
    `The model that ${field} refers to was not found, so the relation is left out.`,
  );
}
