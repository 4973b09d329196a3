import * as z from 'zod';
import { compareText, groupBy } from '@seismo/common/collections';
import type { GraphStore } from '@seismo/graph/graph-store';
import { statement } from '@seismo/graph/statements';
import { REPOSITORY_FIELDS } from '../repositories/repository-status';
import { repositoryFields, type View } from '../view';
import { findUsers, tableUser } from './users';

export const touchedTable = z
  .object({
    ...REPOSITORY_FIELDS,
    name: z.string(),
    schema: z.string().nullable(),
    filePath: z.string().describe('Where the table is defined.'),
    usedBy: z.array(tableUser),
    usedByCount: z.int(),
  })
  .meta({ title: 'TouchedTable' });

/** A file, or with `symbols` only those ranges of it. */
export interface ChangedCode {
  scope: string;
  filePath: string;
  symbols: { startLine: number; endLine: number }[];
}

interface Row {
  scope: string;
  uid: string;
  name: string;
  qualifiedName: string;
  definedIn: string;
  filePath: string;
  startLine: number;
  endLine: number;
}

/** The tables that some models or migrations define or alter, with the code that uses each. */
export async function tablesTouchedBy(
  graph: GraphStore,
  view: View,
  changed: readonly ChangedCode[],
): Promise<z.infer<typeof touchedTable>[]> {
  if (changed.length === 0) return [];
  const paths = changed.map(({ filePath }) => filePath);
  const rows = await graph.read<Row>(
    statement('data-model/mapped-from-files', { scopes: view.scopes, paths }),
  );
  const byFile = groupBy(changed, ({ scope, filePath }) => `${scope} ${filePath}`);
  const touched = rows.filter((row) =>
    byFile
      .get(`${row.scope} ${row.filePath}`)
      ?.some(
        ({ symbols }) =>
          symbols.length === 0 ||
          symbols.some(({ startLine, endLine }) => startLine <= row.endLine && row.startLine <= endLine),
      ),
  );
  const tables = new Map(touched.map((row) => [row.uid, row]));
  const usersOf = await findUsers(graph, view, [...tables.keys()]);
  return [...tables.values()]
    .map(({ scope, uid, name, qualifiedName, definedIn }) => ({
      ...repositoryFields(view, scope),
      name,
      schema: qualifiedName.slice(0, -name.length - 1) || null,
      filePath: definedIn,
      ...usersOf(uid),
    }))
    .sort(
      (a, b) =>
        compareText(a.repoFullName, b.repoFullName) ||
        compareText(a.name, b.name) ||
        compareText(`${a.filePath} ${a.schema}`, `${b.filePath} ${b.schema}`),
    );
}
