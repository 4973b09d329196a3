import type { Socket } from 'node:net';
import split from 'split2';
import type { Statement } from '../statements';

/** How many reads the host runs at once. */
export const READERS = 3;

export interface HostRequest {
  id: number;
  /** `write` is one transaction; `bulk` commits statement by statement, as COPY must. */
  kind: 'read' | 'write' | 'bulk';
  statements: Statement[];
}

export type HostReply = { id: number; rows: unknown[] } | { id: number; error: string };

export function send(socket: Socket, message: HostRequest | HostReply): void {
  socket.write(`${JSON.stringify(message)}\n`);
}

export function onMessage<Message>(socket: Socket, handle: (message: Message) => void): void {
  const hangUp = () => socket.destroy();
  socket.on('error', hangUp).pipe(split('\n', JSON.parse)).on('data', handle).on('error', hangUp);
}
