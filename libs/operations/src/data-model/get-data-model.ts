import * as z from 'zod';
import { compareText, groupBy } from '@seismo/common/collections';
import { qualifiedName, schemaKey } from '@seismo/data-model/names';
import { isSchemaFile, WARNING_PREFIX } from '@seismo/data-model/schema-files';
import type { MergedTable } from '@seismo/data-model/table';
import { statement } from '@seismo/graph/statements';
import { defineOperation, PAGED_INPUT, text } from '../operation';
import { ownerOf, REPOSITORY_INPUT, withView } from '../view';
import { dataModelAnswer, type DataModelAnswer, type TableAnswer } from './answer-schema';
import { abridged, finished, offsetOf } from './pages';
import { findUsers, MAX_USERS } from './users';

export const MAX_TABLES = { summary: 1000, detail: 300 };
const FIRST_WARNINGS = 5;

interface Stored extends MergedTable {
  scope: string;
  uid: string;
}

export const getDataModel = defineOperation({
  name: 'get_data_model',
  description:
    'Says what the data looks like: tables, columns and relations under their database names, from ORM models and SQL ' +
    `migrations. A summary lists up to ${MAX_TABLES.summary} tables a page. Detail adds defaults, indexes, disagreements between ` +
    `model and migrations, and the code that uses each table: up to ${MAX_TABLES.detail} tables, and ${MAX_USERS} users of each. ` +
    'An empty model means that no supported ORM or DDL was found, not that nothing is stored.',
  scope: 'knowledge:read',
  tool: true,
  http: { method: 'get', path: '/code-intel/data-model' },
  input: z.strictObject({
    table: text(500)
      .optional()
      .describe("A table, schema.table or class name, or a part of a table's name. Case is ignored."),
    mode: z
      .enum(['summary', 'detail'])
      .optional()
      .describe('The default is detail for a table, and otherwise summary.'),
    mermaid: z.boolean().optional().describe('Adds an ER diagram.'),
    ...REPOSITORY_INPUT,
    ...PAGED_INPUT,
  }),
  output: dataModelAnswer,
  run: (input, call) =>
    withView(call, input, async (view): Promise<DataModelAnswer> => {
      const read = async <Row>(name: string): Promise<(Row & { scope: string })[]> =>
        view.scopes.length > 0 ? call.graph.read(statement(name, { scopes: view.scopes })) : [];
      const [rows, warnings] = await Promise.all([
        read<{ uid: string; definition: string }>('data-model/tables'),
        read<{ filePath: string; message: string }>('code/warnings'),
      ]);
      const order = ({ scope, name, key }: Stored): string =>
        `${ownerOf(view, scope).source.name}\0${name}\0${key}`;
      const all = rows
        .map(({ definition, ...stored }): Stored => ({
          ...(JSON.parse(definition) as MergedTable),
          ...stored,
        }))
        .sort((a, b) => compareText(order(a), order(b)));
      const { matchedBy, tables } = input.table
        ? matching(all, input.table)
        : { matchedBy: undefined, tables: all };
      const mode = input.mode ?? (input.table ? 'detail' : 'summary');

      const repositories = view.repositories.map(({ source, head: { published } }) => ({
        scope: published?.build,
        repositoryId: source.id,
        repoFullName: source.name,
        commitSha: published?.commit ?? null,
        extractedAt: published?.syncedAt ?? null,
      }));
      const listing = { matchedBy, mode, totals: { tables: tables.length }, repositories };
      const offset = offsetOf(input.cursor, listing);
      const page = tables.slice(offset, offset + MAX_TABLES[mode]);
      const usersOf = await findUsers(call.graph, view, mode === 'detail' ? page.map(({ uid }) => uid) : []);
      const incoming = groupBy(
        all.flatMap((from) =>
          from.relations.map(({ targetKey, columns }) => ({
            to: `${from.scope} ${targetKey}`,
            text: `${qualifiedName(from)}(${columns.join(', ')})`,
          })),
        ),
        ({ to }) => to,
      );
      const describe = (table: Stored): TableAnswer =>
        mode === 'summary'
          ? summaryOf(table)
          : {
              ...detailOf(table),
              referencedBy: incoming.get(`${table.scope} ${table.key}`)?.map((each) => each.text) ?? [],
              ...usersOf(table.uid),
            };

      return finished({
        ...listing,
        repositories: repositories.map(({ scope, ...stamp }) => {
          const own = <T extends { scope: string }>(list: T[]): T[] =>
            list.filter((each) => each.scope === scope);
          const unread = own(warnings)
            .filter(isAboutModel)
            .map(({ filePath, message }) => `${filePath}: ${message}`)
            .sort();
          return {
            ...stamp,
            tableCount: own(all).length,
            tables: own(page).map(describe),
            warnings: unread.slice(0, FIRST_WARNINGS),
            warningCount: unread.length,
            mermaid: input.mermaid ? '' : undefined,
          };
        }),
        note:
          all.length === 0
            ? 'No supported ORM or DDL was found. That does not mean that nothing is stored.'
            : undefined,
        offset,
        truncated: false,
      });
    }),
  abridge: abridged,
});

const isAboutModel = ({ filePath, message }: { filePath: string; message: string }): boolean =>
  message.startsWith(WARNING_PREFIX) || isSchemaFile(filePath);

function matching(
  tables: Stored[],
  query: string,
): Pick<DataModelAnswer, 'matchedBy'> & { tables: Stored[] } {
  const wanted = query.toLowerCase().replace(/["`]/g, '');
  const [, schema, bare] = /^([^.]+)\.(.+)$/.exec(wanted) ?? [];
  const exact = tables.filter(
    (table) =>
      [table.name, table.className, ...(table.otherModels ?? []).map(({ name }) => name)].some(
        (name) => name?.toLowerCase() === wanted,
      ) ||
      (table.name.toLowerCase() === bare && schemaKey(table.schema) === schemaKey(schema)),
  );
  if (exact.length > 0) return { matchedBy: 'exact', tables: exact };
  const partial = tables.filter(({ name }) => name.toLowerCase().includes(wanted));
  return { matchedBy: partial.length > 0 ? 'substring' : 'none', tables: partial };
}

function summaryOf(table: MergedTable): TableAnswer {
  const { name, source, connection, filePath, lineStart, lineEnd } = table;
  return {
    name,
    schema: table.schema ?? null,
    className: table.className ?? null,
    source,
    service: table.service || undefined,
    connection,
    filePath,
    lineStart,
    lineEnd,
    columnCount: table.columns.length,
    columns: table.columns.map((each) => ({
      name: each.name,
      type: each.type,
      nullable: each.nullable,
      primaryKey: each.primaryKey,
    })),
    relations: table.relations.map(({ kind, columns, targetTable, targetSchema, targetColumns }) => ({
      kind,
      columns,
      targetTable,
      targetSchema,
      targetColumns,
    })),
    disagreementCount: table.disagreements.length || undefined,
  };
}

function detailOf(table: MergedTable): TableAnswer {
  return {
    ...summaryOf(table),
    columns: table.columns.map((each) => ({ ...each, default: each.default ?? null })),
    relations: table.relations.map((each) => ({ ...each, name: undefined, targetKey: undefined })),
    indexes: table.indexes.map((each) => ({ ...each, name: each.name ?? null })),
    disagreements: table.disagreements,
  };
}
