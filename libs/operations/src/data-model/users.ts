import * as z from 'zod';
import { compareText, groupBy } from '@seismo/common/collections';
import type { GraphStore } from '@seismo/graph/graph-store';
import { statement } from '@seismo/graph/statements';
import type { View } from '../view';

export const MAX_USERS = 200;

export const tableUser = z
  .object({
    filePath: z.string(),
    symbol: z.string().nullable().describe('Null outside any symbol.'),
    lines: z.array(z.int()),
    via: z
      .string()
      .describe(
        "model: a bound use of its model. client: an ORM client's property of its name. sql: its name in a query's text.",
      ),
  })
  .meta({ title: 'TableUser' });
export type TableUser = z.infer<typeof tableUser>;

/** Gives each table's users by its uid: product code first, then tests. */
export async function findUsers(graph: GraphStore, { scopes }: View, uids: string[]) {
  type Row = TableUser & { uid: string; isTest: boolean };
  const rows = uids.length > 0 ? await graph.read<Row>(statement('data-model/users', { scopes, uids })) : [];
  rows.sort(
    (a, b) =>
      Number(a.isTest) - Number(b.isTest) ||
      compareText(a.filePath, b.filePath) ||
      a.lines[0]! - b.lines[0]! ||
      compareText(a.symbol ?? '', b.symbol ?? ''),
  );
  const byTable = groupBy(rows, ({ uid }) => uid);
  return (uid: string): { usedBy: TableUser[]; usedByCount: number } => {
    const users = byTable.get(uid) ?? [];
    return {
      usedBy: users
        .slice(0, MAX_USERS)
        .map(({ filePath, symbol, lines, via }) => ({ filePath, symbol: symbol ?? null, lines, via })),
      usedByCount: users.length,
    };
  };
}

/** For a reader with little room. */
export const withFewUsers = <Table extends { usedBy?: TableUser[] }>(table: Table, count: number): Table =>
  table.usedBy ? { ...table, usedBy: table.usedBy.slice(0, count) } : table;

export const lacksUsers = ({
  usedBy,
  usedByCount = 0,
}: {
  usedBy?: TableUser[];
  usedByCount?: number;
}): boolean => usedBy !== undefined && usedBy.length < usedByCount;
