import { qualifiedName } from '@seismo/data-model/names';
import type { DataModelAnswer, TableAnswer } from '@seismo/operations/data-model/answer-schema';
import type { TableUser } from '@seismo/operations/data-model/users';

const words = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(' ');

export function userLines({
  usedBy = [],
  usedByCount = 0,
}: {
  usedBy?: TableUser[];
  usedByCount?: number;
}): string[] {
  return [
    ...usedBy.map(
      ({ filePath, symbol, lines, via }) =>
        `    used by ${words(symbol && `${symbol} in`, filePath)}:${lines.join(',')}  [${via}]`,
    ),
    ...(usedByCount > usedBy.length ? [`    and ${usedByCount - usedBy.length} more`] : []),
  ];
}

const heading = (table: TableAnswer): string =>
  `${words(qualifiedName(table), table.className && `(${table.className})`)}  ${table.filePath}:${table.lineStart}  [${table.source}]`;

function detailLines(table: TableAnswer): string[] {
  const { columns = [], relations = [], indexes = [], disagreements = [] } = table;
  const width = Math.max(...columns.map(({ name }) => name.length));
  return [
    heading(table),
    ...columns.map((each) => {
      const marks = words(
        each.primaryKey ? 'primary key' : !each.nullable && 'not null',
        each.unique && 'unique',
        each.default && `default ${each.default}`,
      );
      return `    ${each.name.padEnd(width)}  ${words(each.type, each.enumValues && `(${each.enumValues.join(', ')})`, marks)}`;
    }),
    ...relations.map(
      (each) =>
        `    ${each.kind} (${each.columns.join(', ')}) -> ${each.targetTable} (${each.targetColumns.join(', ')})`,
    ),
    ...indexes.map(
      (each) => `    ${words(each.unique && 'unique', 'index', each.name)} (${each.columns.join(', ')})`,
    ),
    ...disagreements.map((each) => `    ! ${each}`),
    ...userLines(table),
    '',
  ];
}

const summaryLine = (table: TableAnswer): string =>
  words(
    `${heading(table)}  columns: ${table.columnCount}`,
    !!table.disagreementCount && `disagreements: ${table.disagreementCount}`,
  );

export function modelLines({ repositories, mode, matchedBy, note, nextCursor }: DataModelAnswer): string[] {
  // A diagram is printed alone, so that it can be saved as it is.
  const diagrams = repositories.flatMap(
    ({ mermaid, tables }) => (tables.length > 0 && mermaid?.split('\n')) || [],
  );
  if (diagrams.length > 0)
    return [...diagrams, ...(nextCursor ? [`%% There are more tables: --cursor ${nextCursor}`] : [])];
  return [
    ...(matchedBy === 'none'
      ? ['No table has that name.']
      : matchedBy === 'substring'
        ? ['No exact match. These names contain it:']
        : []),
    ...repositories.flatMap(({ tables, repoFullName, commitSha, warnings, warningCount }) => [
      ...(mode === 'detail' ? tables.flatMap(detailLines) : tables.map(summaryLine)),
      ...warnings,
      ...(warningCount > warnings.length
        ? [`"seismo warnings" lists ${warningCount - warnings.length} more.`]
        : []),
      `${repoFullName} ${commitSha ? `at ${commitSha.slice(0, 12)}` : 'is not indexed yet'}`,
    ]),
    ...(note ? [note] : []),
    ...(nextCursor ? [`There are more tables: --cursor ${nextCursor}`] : []),
  ];
}
