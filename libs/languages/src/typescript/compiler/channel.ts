import type { APIMethodInfo } from 'typescript-native/proto';
import { BlockingProcess } from './blocking-process';
import { compilerExecutable } from './internals';

export type Method = keyof APIMethodInfo;
export type Params<M extends Method> = APIMethodInfo[M]['params'];
export type Result<M extends Method> = APIMethodInfo[M]['result'];

/** The compiler died, stayed silent or refused a request. `path` is the file that it was working on. */
export class CompilerFailure extends Error {
  constructor(
    readonly outcome: 'ended' | 'timed out' | 'refused',
    readonly path: string | undefined,
    detail = '',
  ) {
    super(`The TypeScript compiler ${outcome}. ${detail}`.trim());
  }
}

export interface Ticket {
  path?: string;
  timeoutMs: number;
  reply?: Buffer;
}

const ARGUMENTS = ['--api', '--cwd', '/', '--useCaseSensitiveFileNames=true'];

// Each message is the MessagePack array [type, method, payload].
const [ARRAY_OF_THREE, UINT8, BIN8, BIN32] = [0x93, 0xcc, 0xc4, 0xc6];
const [REQUEST, RESPONSE] = [1, 4];
// Waking two threads and a process costs more than most requests do.
const MESSAGES_PER_WRITE = 16;

/** Requests to one compiler process. It answers in order, so it works ahead while the caller is busy. */
export class Channel {
  private readonly process = new BlockingProcess(compilerExecutable(), ARGUMENTS, {
    ...process.env,
    GOGC: '150',
  });
  private readonly waiting: Ticket[] = [];
  private unsent: Buffer[] = [];
  private unread: Buffer = Buffer.alloc(0);

  constructor(readonly timeoutMs: number) {}

  send<M extends Method>(method: M, params: Params<M>, path?: string, timeoutMs = this.timeoutMs): Ticket {
    const payload = JSON.stringify(params);
    const length = Buffer.byteLength(payload);
    const message = Buffer.allocUnsafe(9 + method.length + length);
    message.set([ARRAY_OF_THREE, REQUEST, BIN8, method.length]);
    const at = message.writeUInt8(BIN32, 4 + message.write(method, 4));
    message.write(payload, message.writeUInt32BE(length, at));
    if (this.unsent.push(message) >= MESSAGES_PER_WRITE) this.flush();
    const ticket = { path, timeoutMs };
    this.waiting.push(ticket);
    return ticket;
  }

  bytes(ticket: Ticket): Buffer {
    while (!ticket.reply) this.readReply(this.waiting.shift() ?? ticket);
    return ticket.reply;
  }

  json<M extends Method>(ticket: Ticket): Result<M> {
    return JSON.parse(this.bytes(ticket).toString() || 'null') as Result<M>;
  }

  request<M extends Method>(method: M, params: Params<M>, timeoutMs?: number): Result<M> {
    return this.json<M>(this.send(method, params, undefined, timeoutMs));
  }

  close(): void {
    this.process.kill();
  }

  private flush(): void {
    this.process.write(new Uint8Array(Buffer.concat(this.unsent)));
    this.unsent = [];
  }

  private readReply(ticket: Ticket): void {
    if (this.unsent.length > this.waiting.length) this.flush();
    const marker = this.take(2, ticket)[1];
    const type = marker === UINT8 ? this.take(1, ticket)[0] : marker;
    this.takeField(ticket);
    ticket.reply = this.takeField(ticket);
    if (type !== RESPONSE) throw new CompilerFailure('refused', ticket.path, ticket.reply.toString());
  }

  private takeField(ticket: Ticket): Buffer {
    const width = 2 ** (this.take(1, ticket).readUInt8() - BIN8);
    return this.take(this.take(width, ticket).readUIntBE(0, width), ticket);
  }

  private take(count: number, { path, timeoutMs }: Ticket): Buffer {
    if (this.unread.length < count) {
      const pieces: Uint8Array[] = [this.unread];
      for (let length = this.unread.length; length < count;) {
        const piece = this.process.read(timeoutMs);
        if (typeof piece === 'string') throw new CompilerFailure(piece, path);
        pieces.push(piece);
        length += piece.length;
      }
      this.unread = Buffer.concat(pieces);
    }
    const taken = this.unread.subarray(0, count);
    this.unread = this.unread.subarray(count);
    return taken;
  }
}
