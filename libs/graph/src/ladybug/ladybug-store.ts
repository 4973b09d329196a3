import { mkdirSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { batchesOf, groupBy } from '@seismo/common/collections';
import { GraphStore, type Difference } from '../graph-store';
import { RECORD_FIELDS, RECORD_LABELS, type FieldType } from '../record-schema';
import { edgeRows, nodeRow, type EdgeRow } from '../rows';
import {
  EDGE_PROPERTIES,
  EDGE_TYPES,
  NODE_PROPERTIES,
  STORAGE_PROPERTIES,
  uidOf,
  type GraphNode,
  type PropertyType,
} from '../schema';
import { listOf, statement, type Statement } from '../statements';
import { stringLiteral, toLadybug } from './dialect';
import { HostClient } from './host-client';
import { READERS } from './protocol';

const COLUMN_TYPES: Record<PropertyType | FieldType, string> = {
  string: 'STRING',
  json: 'STRING',
  integer: 'INT64',
  boolean: 'BOOLEAN',
  integers: 'INT64[]',
  words: 'STRING[]',
};
const NODE_COLUMNS = { ...STORAGE_PROPERTIES, label: 'string', ...NODE_PROPERTIES } as const;
const NODE_COLUMN_NAMES = Object.keys(NODE_COLUMNS);
const SCRATCH = 'scratch';
const ROWS_PER_FILE = 200_000;

export class LadybugStore extends GraphStore {
  private readonly host: HostClient;

  constructor(
    socketPath: string,
    private readonly home: string,
  ) {
    super();
    this.host = new HostClient(socketPath);
  }

  layout(): Statement[] {
    const nodeTable = (table: string, types: Record<string, PropertyType | FieldType>, key: string) => {
      const columns = Object.entries(types).map(([name, type]) => `\`${name}\` ${COLUMN_TYPES[type]}`);
      return statement('ladybug/node-table', {}, { table, columns: columns.join(', '), key });
    };
    return [
      ...RECORD_LABELS.map((label) => nodeTable(label, RECORD_FIELDS[label], 'id')),
      nodeTable('Node', NODE_COLUMNS, 'uid'),
      ...Object.entries(EDGE_TYPES).map(([table, names]) => {
        const columns = names.map((name) => `, ${name} ${COLUMN_TYPES[EDGE_PROPERTIES[name]]}`).join('');
        return statement('ladybug/edge-table', {}, { table, columns });
      }),
    ];
  }

  async define(layout: Statement[]): Promise<void> {
    await this.host.request('write', layout);
  }

  async isLaidOut(): Promise<boolean> {
    return (await this.read(statement('ladybug/tables'))).length > 0;
  }

  async read<Row>(query: Statement): Promise<Row[]> {
    // Each reader has one thread, so a query for many nodes is shared out among them.
    const statements = toLadybug(query);
    const shares = [...batchesOf(statements, Math.ceil(statements.length / READERS))];
    return (await Promise.all(shares.map((share) => this.host.request<Row>('read', share)))).flat();
  }

  write<Row>(statements: Statement[]): Promise<Row[]> {
    return this.host.request('write', statements.flatMap(toLadybug));
  }

  async load(scope: string, nodes: readonly GraphNode[]): Promise<void> {
    const folder = path.join(this.home, SCRATCH, scope);
    mkdirSync(folder, { recursive: true });
    const copies: Promise<unknown>[] = [];
    // The engine copies one file while the next is being written.
    const copy = <Row>(table: string, rows: readonly Row[], valuesOf: (row: Row) => unknown[]) => {
      for (const batch of batchesOf(rows, ROWS_PER_FILE)) {
        // Relative to the engine's own folder, because it reads a path as a glob.
        const file = `${SCRATCH}/${scope}/${copies.length}.csv`;
        writeFileSync(
          path.join(this.home, file),
          batch.map((row) => `${valuesOf(row).map(csvField).join(',')}\n`).join(''),
        );
        const request = this.host.request('bulk', [
          statement('ladybug/copy', {}, { table, file: stringLiteral(file) }),
        ]);
        copies.push(request.catch((error: unknown) => error));
      }
    };
    try {
      copy('Node', nodes, (node) => Object.values(nodeValues(scope, node)));
      for (const [type, rows] of groupBy(edgeRows(scope, nodes), (row) => row.type)) {
        copy(type, rows, ({ source, target, edge }) => [
          source,
          target,
          ...EDGE_TYPES[type].map((n) => edge[n]),
        ]);
      }
      const failure = (await Promise.all(copies)).find((outcome) => outcome instanceof Error);
      if (failure) throw failure;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  async change(
    scope: string,
    difference: Difference,
    alongside: Statement,
    beforeCommit: () => Promise<void>,
  ) {
    const { created, changed, removed } = difference;
    const properties = listOf(NODE_COLUMN_NAMES, (name) => `\`${name}\`: $${name}`);
    const assignments = listOf(NODE_COLUMN_NAMES.slice(1), (name) => `n.\`${name}\` = $${name}`);
    const statements = [
      ...created.map((node) => statement('ladybug/create-node', nodeValues(scope, node), { properties })),
      ...changed.flatMap((node) => [
        statement('ladybug/replace-node', nodeValues(scope, node), { assignments }),
        statement('ladybug/remove-edges', { uid: uidOf(scope, node.id) }),
      ]),
      ...[...edgeRows(scope, [...created, ...changed])].map(edgeStatement),
      ...removed.map(({ id }) => statement('ladybug/remove-node', { uid: uidOf(scope, id) })),
    ];
    // There is one writer, so nothing can be committed while this transaction is open.
    await beforeCommit();
    await this.host.request('write', [...statements, alongside]);
  }

  async drop(scope: string): Promise<void> {
    await this.host.request('write', [statement('ladybug/drop-scope', { scope })]);
    await rm(path.join(this.home, SCRATCH, scope), { recursive: true, force: true });
  }

  async close(): Promise<void> {
    this.host.close();
  }
}

function nodeValues(scope: string, node: GraphNode): Record<string, unknown> {
  const row = nodeRow(scope, node);
  row.label = node.label;
  const values: Record<string, unknown> = {};
  for (const name of NODE_COLUMN_NAMES) values[name] = row[name] ?? null;
  return values;
}

function edgeStatement({ type, source, target, edge }: EdgeRow): Statement {
  const names = EDGE_TYPES[type];
  const values = Object.fromEntries(names.map((name) => [name, edge[name] ?? null]));
  const properties = listOf(names, (name) => `${name}: $${name}`);
  return statement('ladybug/create-edge', { source, target, ...values }, { type, properties });
}

/** The engine's own CSV dialect, in which a list is `[a,b]` and an empty field is null. */
function csvField(value: unknown): string {
  if (typeof value === 'string') return `"${value.replaceAll('"', '""')}"`;
  return Array.isArray(value) ? `"[${value.join(',')}]"` : String(value ?? '');
}
