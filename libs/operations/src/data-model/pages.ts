import { invalidInput } from '@seismo/common/errors';
import { digestOf } from '@seismo/common/ids';
import type { DataModelAnswer, TableAnswer } from './answer-schema';
import { mermaidOf } from './mermaid';
import { lacksUsers, withFewUsers } from './users';

const ABRIDGED_BYTES = 9500;
const ABRIDGED_USERS = 15;

type Listing = Pick<DataModelAnswer, 'mode' | 'matchedBy' | 'totals'> & {
  repositories: { commitSha: string | null }[];
};

const markOf = ({ mode, matchedBy, totals, repositories }: Listing): string =>
  digestOf([mode, matchedBy, totals, repositories.map(({ commitSha }) => commitSha)]);

/** The tables of all repositories are one list, and a cursor is a place in it. */
export function offsetOf(cursor: string | undefined, listing: Listing): number {
  if (cursor === undefined) return 0;
  const [, mark, offset] = /^(.+)\.(\d+)$/.exec(cursor) ?? [];
  if (mark !== markOf(listing))
    throw invalidInput(
      'The cursor belongs to another question, or the index has changed. Ask again without it.',
    );
  return Number(offset);
}

/** Sets what follows from the tables that the answer holds: the cursor, the flag and the diagrams. */
export function finished(answer: DataModelAnswer): DataModelAnswer {
  const tables = answer.repositories.flatMap((each) => each.tables);
  const end = answer.offset + tables.length;
  const hasMore = end < (answer.totals?.tables ?? 0);
  return {
    ...answer,
    repositories: answer.repositories.map((each) =>
      each.mermaid === undefined ? each : { ...each, mermaid: mermaidOf(each.tables) },
    ),
    truncated: hasMore || answer.offset > 0 || tables.some((table) => lacksUsers(table) || !table.columns),
    nextCursor: hasMore ? `${markOf(answer)}.${end}` : null,
  };
}

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** A long summary loses its columns, so that more tables fit. At least one table is always kept, and kept whole. */
export function abridged(answer: DataModelAnswer): DataModelAnswer {
  if (bytesOf(answer) <= ABRIDGED_BYTES) return answer;
  const hasDiagram = answer.repositories.some(({ mermaid }) => mermaid !== undefined);
  const shorten = (table: TableAnswer): TableAnswer =>
    answer.mode === 'summary' && !hasDiagram
      ? { ...table, columns: undefined, relations: undefined }
      : withFewUsers(table, ABRIDGED_USERS);
  const repositories = answer.repositories.map((each) => ({
    ...each,
    tables: [] as TableAnswer[],
    warnings: each.warnings.slice(0, 1),
  }));
  let kept = finished({ ...answer, repositories });
  for (const [at, { tables }] of answer.repositories.entries()) {
    for (const table of tables) {
      const isFirst = repositories.every((each) => each.tables.length === 0);
      repositories[at] = { ...repositories[at]!, tables: [...repositories[at]!.tables, shorten(table)] };
      const longer = finished({ ...answer, repositories });
      if (!isFirst && bytesOf(longer) > ABRIDGED_BYTES) return kept;
      kept = longer;
    }
  }
  return kept;
}
