import { connect, type Socket } from 'node:net';
import { storeUnavailable } from '@seismo/common/errors';
import type { Statement } from '../statements';
import { onMessage, send, type HostReply, type HostRequest } from './protocol';

/** A connection to the embedded graph's process, made again after that process restarts. */
export class HostClient {
  private socket?: Socket;
  private readonly waiting = new Map<number, (reply: HostReply | undefined) => void>();
  private nextId = 0;

  constructor(private readonly socketPath: string) {}

  async request<Row>(kind: HostRequest['kind'], statements: Statement[]): Promise<Row[]> {
    const id = this.nextId++;
    const reply = await new Promise<HostReply | undefined>((resolve) => {
      this.waiting.set(id, resolve);
      send((this.socket ??= this.open()), { id, kind, statements });
    });
    this.waiting.delete(id);
    if (!reply) throw storeUnavailable('The embedded graph', 'its process is not answering');
    if ('error' in reply) throw new Error(reply.error);
    return reply.rows as Row[];
  }

  close(): void {
    this.socket?.destroy();
  }

  private open(): Socket {
    const socket = connect(this.socketPath);
    onMessage<HostReply>(socket, (reply) => this.waiting.get(reply.id)?.(reply));
    return socket.on('close', () => {
      this.socket = undefined;
      for (const resolve of this.waiting.values()) resolve(undefined);
    });
  }
}
