import neo4j, { Neo4jError, type Driver, type ManagedTransaction, type QueryResult } from 'neo4j-driver';
import { batchesOf, groupBy } from '@seismo/common/collections';
import type { ClusterConfig } from '@seismo/common/config';
import { storeUnavailable } from '@seismo/common/errors';
import { GraphStore, type Difference } from '../graph-store';
import { RECORD_FIELDS, RECORD_LABELS } from '../record-schema';
import { edgeRows, nodeRow } from '../rows';
import { EDGE_TYPES, KIND_LABELS, NODE_LABELS, uidOf, type GraphNode, type NodeRef } from '../schema';
import { listOf, statement, type Statement } from '../statements';

const BATCH_ROWS = 10_000;
const READ_TIMEOUT_MS = 45_000;
const UNAVAILABLE =
  /^(?:ServiceUnavailable|SessionExpired|N\/A|Neo\.ClientError\.Security\.|.*DatabaseUnavailable)/;

export class Neo4jStore extends GraphStore {
  private readonly driver: Driver;
  private readonly database: string;

  constructor({ url, user, password, database }: ClusterConfig['neo4j']) {
    super();
    this.database = database;
    this.driver = neo4j.driver(url, neo4j.auth.basic(user, password), {
      disableLosslessIntegers: true,
      connectionTimeout: 5000,
      connectionAcquisitionTimeout: 10_000,
      maxTransactionRetryTime: 2000,
      telemetryDisabled: true,
      notificationFilter: { minimumSeverityLevel: 'OFF' },
    });
  }

  layout(): Statement[] {
    const unique = (label: string, property: string) => statement('neo4j/unique', {}, { label, property });
    const index = (label: string, property: string) => statement('neo4j/index', {}, { label, property });
    return [
      ...NODE_LABELS.flatMap((label) => [unique(label, 'uid'), index(label, 'scope')]),
      ...['File', 'Symbol', 'Unbound'].map((label) => index(label, 'name')),
      ...RECORD_LABELS.map((label) => unique(label, 'id')),
      ...RECORD_LABELS.filter((label) => 'workspace' in RECORD_FIELDS[label]).map((label) =>
        index(label, 'workspace'),
      ),
    ];
  }

  async define(layout: Statement[]): Promise<void> {
    await this.write(layout);
  }

  /** Neo4j reads a label that it has never seen as empty. */
  async isLaidOut(): Promise<boolean> {
    return true;
  }

  read<Row>({ text, params }: Statement): Promise<Row[]> {
    // An auto-commit query is one round trip; a managed transaction is two.
    return this.inSession('READ', async (session) =>
      rowsOf<Row>(await session.run(text, withIntegers(params), { timeout: READ_TIMEOUT_MS })),
    );
  }

  write<Row>(statements: Statement[]): Promise<Row[]> {
    return this.inSession('WRITE', (session) => session.executeWrite((tx) => runAll<Row>(tx, statements)));
  }

  async load(scope: string, nodes: readonly GraphNode[]): Promise<void> {
    for (const batch of nodeStatements('create-nodes', scope, nodes)) await this.write([batch]);
    for (const batch of edgeStatements(scope, nodes)) await this.write([batch]);
  }

  async change(
    scope: string,
    difference: Difference,
    alongside: Statement,
    beforeCommit: () => Promise<void>,
  ) {
    const { created, changed, removed } = difference;
    const statements = [
      ...nodeStatements('create-nodes', scope, created),
      ...nodeStatements('replace-nodes', scope, changed),
      ...edgeStatements(scope, [...created, ...changed]),
      ...removalStatements(scope, removed),
    ];
    await this.inSession('WRITE', (session) =>
      session.executeWrite(async (tx) => {
        await runAll(tx, statements);
        // It comes first because `alongside` may lock what it writes.
        await beforeCommit();
        await runAll(tx, [alongside]);
      }),
    );
  }

  async drop(scope: string): Promise<void> {
    for (const label of NODE_LABELS) {
      const { text, params } = statement('neo4j/drop-scope', { scope }, { label });
      await this.inSession('WRITE', async (session) => session.run(text, params));
    }
  }

  close(): Promise<void> {
    return this.driver.close();
  }

  private async inSession<T>(
    mode: 'READ' | 'WRITE',
    work: (session: ReturnType<Driver['session']>) => Promise<T>,
  ) {
    const session = this.driver.session({
      database: this.database,
      defaultAccessMode: mode,
      fetchSize: -1,
      bookmarkManager: this.driver.executeQueryBookmarkManager,
    });
    try {
      return await work(session);
    } catch (error) {
      throw error instanceof Neo4jError && UNAVAILABLE.test(error.code)
        ? storeUnavailable('Neo4j', error)
        : error;
    } finally {
      await session.close();
    }
  }
}

const rowsOf = <Row>({ records }: QueryResult): Row[] => records.map((record) => record.toObject() as Row);

async function runAll<Row>(tx: ManagedTransaction, statements: Statement[]): Promise<Row[]> {
  const rows: Row[][] = [];
  for (const { text, params } of statements) rows.push(rowsOf(await tx.run(text, withIntegers(params))));
  return rows.flat();
}

/** The driver sends every JavaScript number as a float. */
function withIntegers<T>(value: T): T {
  if (typeof value === 'number') return (Number.isInteger(value) ? neo4j.int(value) : value) as T;
  if (Array.isArray(value)) return value.map(withIntegers) as T;
  if (!value || typeof value !== 'object') return value;
  const converted: Record<string, unknown> = {};
  for (const [key, item] of Object.entries(value))
    if (item !== undefined) converted[key] = withIntegers(item);
  return converted as T;
}

function* nodeStatements(name: string, scope: string, nodes: readonly GraphNode[]): Generator<Statement> {
  const labelsOf = ({ label, properties }: GraphNode) =>
    label === 'Symbol' ? `${label}:${KIND_LABELS.get(properties.kind ?? '')}` : label;
  const kinds = [...KIND_LABELS.values()].join(':');
  for (const [labels, group] of groupBy(nodes, labelsOf)) {
    for (const batch of batchesOf(group, BATCH_ROWS)) {
      const rows = batch.map((node) => nodeRow(scope, node));
      yield statement(`neo4j/${name}`, { rows }, { label: group[0].label, labels, kinds });
    }
  }
}

function* edgeStatements(scope: string, nodes: readonly GraphNode[]): Generator<Statement> {
  const groups = groupBy(
    edgeRows(scope, nodes),
    (row) => `${row.type} ${row.fromLabel} ${row.edge.to.label}`,
  );
  for (const group of groups.values()) {
    const [{ type, fromLabel, edge }] = group;
    const names: readonly (keyof typeof edge)[] = EDGE_TYPES[type];
    const properties = listOf(
      names,
      (name) => `${name}: row[${names.findIndex((other) => other === name) + 2}]`,
    );
    for (const batch of batchesOf(group, BATCH_ROWS)) {
      const rows = batch.map((row) => [
        row.source,
        row.target,
        ...names.map((name) => row.edge[name] ?? null),
      ]);
      yield statement(
        'neo4j/create-edges',
        { rows },
        { type, fromLabel, toLabel: edge.to.label, properties },
      );
    }
  }
}

function* removalStatements(scope: string, nodes: readonly NodeRef[]): Generator<Statement> {
  for (const [label, group] of groupBy(nodes, (node) => node.label)) {
    yield statement('neo4j/remove-nodes', { uids: group.map(({ id }) => uidOf(scope, id)) }, { label });
  }
}
