// The process that owns the embedded graph. The engine can kill its process, so it is not the service's.
import { rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { availableParallelism } from 'node:os';
import { Database } from '@ladybugdb/core';
import pLimit from 'p-limit';
import { messageOf } from '@seismo/common/errors';
import { onMessage, READERS, send, type HostRequest } from './protocol';
import { Session } from './session';

const BUFFER_POOL_BYTES = 2 * 2 ** 30;
const READ_TIMEOUT_MS = 45_000;

const [file = '', socketPath = '', socketFolder = ''] = process.argv.slice(2);
// A write-ahead log that ends in half a record holds no acknowledged write in that part.
const database = new Database(file, BUFFER_POOL_BYTES, true, false, 0, true, -1, false);
database.initSync();

const writer = new Session(database, { threads: availableParallelism(), timeoutMs: 0 });
const idleReaders: Session[] = [];
const [oneWriter, someReaders] = [pLimit(1), pLimit(READERS)];

async function runAll(session: Session, { statements }: HostRequest): Promise<unknown[]> {
  const rows: unknown[][] = [];
  for (const statement of statements) rows.push(await session.run(statement));
  return rows.flat();
}

async function read(request: HostRequest): Promise<unknown[]> {
  const session = idleReaders.pop() ?? new Session(database, { threads: 1, timeoutMs: READ_TIMEOUT_MS });
  try {
    await session.tidy();
    return await runAll(session, request);
  } finally {
    idleReaders.push(session);
  }
}

async function write(request: HostRequest): Promise<unknown[]> {
  await writer.tidy();
  if (request.kind === 'bulk') {
    // A COPY that fails after writes with no checkpoint crashes the engine.
    await writer.command('CHECKPOINT');
    return runAll(writer, request);
  }
  await writer.command('BEGIN TRANSACTION');
  try {
    const rows = await runAll(writer, request);
    await writer.command('COMMIT');
    return rows;
  } catch (error) {
    // Most failures have rolled the transaction back already.
    await writer.command('ROLLBACK').catch(() => {});
    throw error;
  }
}

if (process.platform !== 'win32') rmSync(socketPath, { force: true });
createServer((socket) =>
  onMessage<HostRequest>(socket, (request) => {
    const { id, kind } = request;
    (kind === 'read' ? someReaders(read, request) : oneWriter(write, request)).then(
      (rows) => send(socket, { id, rows }),
      (error: unknown) => send(socket, { id, error: messageOf(error) }),
    );
  }),
).listen(socketPath, () => process.send?.('listening'));

// Every acknowledged write is on disk, so there is nothing to finish when the service goes.
process.on('disconnect', () => {
  rmSync(socketFolder, { recursive: true, force: true });
  process.kill(process.pid, 'SIGKILL');
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
