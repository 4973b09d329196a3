// The thread that indexes. It has its own connections to the stores, so no graph ever crosses to the thread that answers.
import { parentPort, workerData } from 'node:worker_threads';
import { messageOf, SeismoError } from '@seismo/common/errors';
import { openGraph, type StoreAddress } from '@seismo/graph/open-graph';
import { openSearch } from '@seismo/search/open-search';
import { IndexRunner, type RunResult } from './index-runner';
import { Publisher } from './publisher';
import type { ThreadMessage, ThreadTask } from './thread-protocol';

const PROGRESS_INTERVAL_MS = 250;

const address = workerData as StoreAddress;
const [graph, search] = await Promise.all([openGraph(address), openSearch(address.config)]);
const runner = new IndexRunner(new Publisher(graph, search), address.config.home);
const post = (message: ThreadMessage) => parentPort?.postMessage(message);

let reported = { phase: '', at: 0 };

function report(phase: string, progress: number): void {
  if (phase === reported.phase && Date.now() - reported.at < PROGRESS_INTERVAL_MS) return;
  reported = { phase, at: Date.now() };
  post({ kind: 'progress', phase, progress });
}

async function perform(task: ThreadTask): Promise<RunResult | void> {
  if (task.kind === 'index') return runner.index(task.source, task.head, task.origin, report);
  if (task.kind === 'sweep') return runner.sweep(task.sourceId, task.removed);
  runner.close();
  await Promise.all([graph.close(), search.close()]);
  process.exit();
}

parentPort?.on('message', (task: ThreadTask) => {
  perform(task).then(
    (result) => post({ kind: 'done', result: result ?? undefined }),
    (error: Error) => {
      const code = error instanceof SeismoError ? error.code : 'INDEX_FAILED';
      post({ kind: 'failed', code, message: messageOf(error), stack: error.stack });
    },
  );
});
