import { sameName, sameNames, tableKey } from '../names';
import type { Column, Index, MergedTable, Relation, Table } from '../table';
import type { Description, Group } from './group';

/**
 * One table from its descriptions. It stands where its model does, and has the columns of the model and
 * of the first history. Where those differ, a whole history wins, as it is what the database enforces.
 */
export function mergeGroup(group: Group): MergedTable {
  const [first, ...others] = group
    .map((each) => ({ ...each, table: located(each.table) }))
    .sort((a, b) => precedence(a) - precedence(b)) as Group;
  const table: MergedTable = {
    ...first.table,
    key: `${first.service}:${first.table.connection ?? ''}:${tableKey(first.table)}`,
    service: first.service,
    disagreements: [],
  };
  if (first.history?.complete === false)
    table.disagreements.push(
      'No model describes it, and some migrations could not be read, so it may have changed or gone.',
    );
  const history = [first, ...others].find((each) => each.history);
  for (const other of others) {
    table.disagreements.push(...disagreements(other.history && other !== history ? history! : first, other));
    if (!other.history && other.table.className)
      table.otherModels = [
        ...(table.otherModels ?? []),
        { name: other.table.className, filePath: other.table.filePath },
        ...(other.table.otherModels ?? []),
      ];
    if (other === history || (!other.history && (table.partial || other.table.partial)))
      absorb(table, other.table, other.history?.complete ?? false);
    table.changedBy = [...new Set([...(table.changedBy ?? []), ...(other.table.changedBy ?? [])])];
  }
  for (const each of [...table.columns, ...table.relations])
    if (each.filePath === table.filePath) delete each.filePath;
  return table;
}

/** The fullest model leads. */
const precedence = ({ table, history }: Description): number => (history ? 1 : -table.columns.length);

/** A copy in which every part names its file, and a column is unique when an index makes it so. */
function located(table: Table): Table {
  const place = <T extends { filePath?: string }>(part: T): T => ({
    ...part,
    filePath: part.filePath ?? table.filePath,
  });
  const columns = table.columns.map((column) => ({
    ...place(column),
    unique:
      column.unique ||
      table.indexes.some(
        (index) => index.unique && !index.partial && sameNames(index.columns, [column.name]),
      ),
  }));
  const isOwnConstraint = (index: Index): boolean =>
    index.unique &&
    !index.name &&
    !index.partial &&
    index.columns.length === 1 &&
    columns.some((each) => sameName(each.name, index.columns[0]));
  return {
    ...table,
    columns,
    relations: table.relations.map(place),
    indexes: table.indexes.filter((index) => !isOwnConstraint(index)),
  };
}

const byName = (columns: Column[]): Map<string, Column> =>
  new Map(columns.map((each) => [each.name.toLowerCase(), each]));
const sameRelation = (a: Relation, b: Relation): boolean =>
  sameNames(a.columns, b.columns) && sameName(a.targetTable, b.targetTable);
const sameIndex = (a: Index, b: Index): boolean => a.unique === b.unique && sameNames(a.columns, b.columns);

function absorb(table: MergedTable, other: Table, wins: boolean): void {
  const theirs = byName(other.columns);
  const ours = byName(table.columns);
  table.schema ??= other.schema;
  table.columns = [
    ...table.columns.map((column) => {
      const match = theirs.get(column.name.toLowerCase());
      if (!match || !wins) return column;
      const { line, filePath } = column;
      return {
        ...match,
        line,
        filePath,
        type: match.type || column.type,
        default: match.default ?? column.default,
        enumValues: match.enumValues ?? column.enumValues,
      };
    }),
    ...other.columns.filter((column) => !ours.has(column.name.toLowerCase())),
  ];
  // A partial model's relation is a convention, which holds only if the table has its columns.
  const present = byName(table.columns);
  const own = table.relations.filter(
    (each) => !table.partial || !wins || each.columns.every((name) => present.has(name.toLowerCase())),
  );
  table.relations = [
    ...own,
    ...other.relations.filter((each) => !own.some((mine) => sameRelation(mine, each))),
  ];
  const [kept, added] = wins ? [other.indexes, table.indexes] : [table.indexes, other.indexes];
  table.indexes = [...kept, ...added.filter((each) => !kept.some((mine) => sameIndex(mine, each)))];
}

function disagreements(a: Description, b: Description): string[] {
  const label = ({ table, history }: Description): string =>
    !a.history === !b.history
      ? `${table.filePath}:${table.lineStart}`
      : history
        ? 'the migrations'
        : `the ${table.source} model`;
  const [ours, theirs] = [byName(a.table.columns), byName(b.table.columns)];
  const found: string[] = [];
  const onlyIn = (has: Description, lacks: Description, what: string): void =>
    void found.push(`${what} in ${label(has)}, but not in ${label(lacks)}.`);
  // A second model may well map only some of the columns.
  const whole = b.history?.complete;

  for (const [key, column] of ours) {
    const match = theirs.get(key);
    if (!match && whole) onlyIn(a, b, `Column ${column.name} is`);
    if (!match) continue;
    for (const [field, words] of [
      ['nullable', 'nullable'],
      ['primaryKey', 'in the primary key'],
      ['unique', 'unique'],
    ] as const) {
      if (column[field] === match[field] || (field === 'unique' && (column.primaryKey || match.primaryKey)))
        continue;
      onlyIn(column[field] ? a : b, column[field] ? b : a, `Column ${column.name} is ${words}`);
    }
    // Engines name one type differently, so only a model is held against its own migrations.
    if (!a.history && typesDiffer(column.type, match.type))
      found.push(`Column ${column.name} is ${column.type} in ${label(a)}, but ${match.type} in ${label(b)}.`);
  }
  if (!a.table.partial)
    for (const [key, column] of theirs) if (!ours.has(key)) onlyIn(b, a, `Column ${column.name} is`);
  for (const relation of a.table.relations) {
    const match = b.table.relations.filter((each) => sameNames(each.columns, relation.columns));
    if (match[0] && !match.some((each) => sameRelation(each, relation)))
      found.push(
        `Column ${relation.columns.join(', ')} refers to ${relation.targetTable} in ${label(a)}, but to ${match[0].targetTable} in ${label(b)}.`,
      );
  }
  return found;
}

const TYPE_FAMILIES = [
  /^(?:(?:tiny|small|medium|big)?(?:int|serial)|integer|numeric|decimal|real|float|double|bool)/,
  /^(?:n?varchar|n?char|(?:tiny|medium|long)?text)/,
];

/** Only a plain difference counts: a number against text, or two lengths of text. */
function typesDiffer(a: string, b: string): boolean {
  const [x, y] = [a, b].map((type) => TYPE_FAMILIES.findIndex((family) => family.test(type.toLowerCase())));
  const [m, n] = [a, b].map((type) => /char.*\((\d+)\)/i.exec(type)?.[1]);
  return x! >= 0 && y! >= 0 && (x !== y || (!!m && !!n && m !== n));
}
