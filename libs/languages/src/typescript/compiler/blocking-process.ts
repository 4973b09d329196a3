import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';

interface Relay {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  port: MessagePort;
  /** The count of messages posted. */
  shared: Int32Array;
}

/** Runs as the source text of a thread, so it can use nothing else of this file. */
function relay(): void {
  const { command, args, env, port, shared } = process.getBuiltinModule('node:worker_threads')
    .workerData as Relay;
  const child = process.getBuiltinModule('node:child_process').spawn(command, args, {
    stdio: ['pipe', 'pipe', 'ignore'],
    env,
    windowsHide: true,
  });
  // Either error is followed by `close`, which reports it.
  child.on('error', () => undefined);
  child.stdin.on('error', () => undefined);
  port.on('message', (bytes: Uint8Array) => child.stdin.write(bytes));
  port.on('close', () => child.kill('SIGKILL'));
  for (const emitter of [child.stdout, child]) {
    emitter.on(emitter === child ? 'close' : 'data', (bytes: unknown) => {
      port.postMessage(emitter === child ? null : bytes);
      Atomics.add(shared, 0, 1);
      Atomics.notify(shared, 0);
    });
  }
}

/** A child process for synchronous code. A thread moves its bytes, so a write never blocks and a read can time out. */
export class BlockingProcess {
  private readonly shared = new Int32Array(new SharedArrayBuffer(4));
  private readonly port: MessagePort;
  private hasEnded = false;

  constructor(command: string, args: string[], env: NodeJS.ProcessEnv) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    const workerData: Relay = { command, args, env, port: port2, shared: this.shared };
    new Worker(`(${relay.toString()})()`, {
      eval: true,
      execArgv: [],
      workerData,
      transferList: [port2],
    }).unref();
  }

  write(bytes: Uint8Array): void {
    this.port.postMessage(bytes);
  }

  /** The next piece of its output. */
  read(timeoutMs: number): Uint8Array | 'ended' | 'timed out' {
    while (!this.hasEnded) {
      const posted = Atomics.load(this.shared, 0);
      const received = receiveMessageOnPort(this.port) as { message: Uint8Array | null } | undefined;
      if (received?.message) return received.message;
      if (received) this.hasEnded = true;
      else if (Atomics.wait(this.shared, 0, posted, timeoutMs) === 'timed-out') return 'timed out';
    }
    return 'ended';
  }

  kill(): void {
    this.port.close();
  }
}
