import * as z from 'zod';
import { SeismoError } from '@seismo/common/errors';
import { EDGE_TYPES, NODE_LABELS, NODE_PROPERTIES } from '@seismo/graph/schema';
import { listOf, statement } from '@seismo/graph/statements';
import { defineOperation, text } from '../operation';
import { REPOSITORY_INPUT, withView } from '../view';

type Row = Record<string, unknown>;

/** The given fields in their order, without those that are null. */
const pick = (row: Row, names: readonly string[]): Row =>
  Object.fromEntries(
    names.flatMap((name) => (row[name] === null || row[name] === undefined ? [] : [[name, row[name]]])),
  );

const NODE_FIELDS = Object.keys(NODE_PROPERTIES);
const END_FIELDS = ['label', 'filePath', 'name', 'qualifiedName', 'kind', 'id'];

export const exportGraph = defineOperation({
  name: 'export_graph',
  description: "Returns one repository's stored graph as sorted JSON Lines, free of times and run ids.",
  scope: 'knowledge:read',
  http: { method: 'get', path: '/code-intel/export' },
  input: z.strictObject({ ...REPOSITORY_INPUT, repo: text(2000) }),
  output: z.object({ commitSha: z.string(), lines: z.array(z.string()) }),
  run: (input, call) =>
    withView(call, input, async ({ ready }) => {
      const [repository] = ready.values();
      if (!repository) throw new SeismoError(409, 'INDEX_NOT_READY', `${input.repo} has no whole index yet.`);
      const { build: scope, commit } = repository.published;

      const nodes: Row[] = [];
      const edges: Row[] = [];
      const columns = listOf(NODE_FIELDS, (name) => `n.${name} AS ${name}`);
      for (const label of NODE_LABELS) {
        const rows = await call.graph.read<Row>(
          statement('code/export-nodes', { scope }, { label, columns }),
        );
        for (const row of rows) nodes.push({ label, ...pick(row, NODE_FIELDS) });
      }
      const ends = new Map(nodes.map((node) => [node.id, pick(node, END_FIELDS)]));
      for (const label of new Set(nodes.map((node) => String(node.label)))) {
        for (const [type, names] of Object.entries(EDGE_TYPES)) {
          const slots = { label, type, columns: names.map((name) => `, e.${name} AS ${name}`).join('') };
          for (const row of await call.graph.read<Row>(statement('code/export-edges', { scope }, slots))) {
            edges.push({ type, from: ends.get(row.source), to: ends.get(row.target), ...pick(row, names) });
          }
        }
      }
      return { commitSha: commit, lines: [...nodes, ...edges].map((row) => JSON.stringify(row)).sort() };
    }),
});
