import {
  Connection,
  type Database,
  type LbugValue,
  type PreparedStatement,
  type QueryResult,
} from '@ladybugdb/core';
import type { Statement } from '../statements';

// A connection frees its prepared statements only when it closes.
const MAX_PREPARED = 64;

/** One connection, with its statements prepared once. */
export class Session {
  private connection: Connection;
  private readonly prepared = new Map<string, PreparedStatement>();

  constructor(
    private readonly database: Database,
    private readonly limits: { threads: number; timeoutMs: number },
  ) {
    this.connection = this.connect();
  }

  async run({ text, params }: Statement): Promise<unknown[]> {
    if (Object.keys(params).length === 0) return rowsOf(await this.connection.query(text));
    let statement = this.prepared.get(text);
    if (!statement) {
      statement = await this.connection.prepare(text);
      if (statement.isSuccess()) this.prepared.set(text, statement);
    }
    return rowsOf(await this.connection.execute(statement, params as Record<string, LbugValue>));
  }

  command(text: string): Promise<unknown[]> {
    return this.run({ text, params: {} });
  }

  /** Call between transactions. */
  async tidy(): Promise<void> {
    if (this.prepared.size < MAX_PREPARED) return;
    this.prepared.clear();
    await this.connection.close();
    this.connection = this.connect();
  }

  private connect(): Connection {
    const connection = new Connection(this.database, this.limits.threads);
    connection.initSync();
    if (this.limits.timeoutMs) connection.setQueryTimeout(this.limits.timeoutMs);
    return connection;
  }
}

function rowsOf(results: QueryResult | QueryResult[]): unknown[] {
  return [results].flat().flatMap((result) => {
    const rows = result.getAllSync();
    result.close();
    return rows;
  });
}
