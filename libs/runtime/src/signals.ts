import { logFailure } from '@seismo/common/log';

const GRACE_MS = 10_000;

/** Runs `stop` once on the first interrupt or termination signal, then exits. Returns a function that does the same. */
export function exitOnSignal(stop: () => Promise<void>): () => void {
  let stopping = false;
  const shutDown = () => {
    if (stopping) return;
    stopping = true;
    // A thread that waits for the compiler cannot be joined, so a plain exit could hang.
    setTimeout(() => process.kill(process.pid, 'SIGKILL'), GRACE_MS);
    void stop()
      .catch(logFailure('Could not stop cleanly'))
      .finally(() => process.exit());
  };
  process.on('SIGINT', shutDown).on('SIGTERM', shutDown);
  return shutDown;
}
