import { parentPort, workerData } from 'node:worker_threads';
import { workThrough, type SharedFiles } from './file-work';

// JSON crosses between threads faster than a structured clone of many small objects.
await workThrough(workerData as SharedFiles, (index, work) =>
  parentPort?.postMessage(JSON.stringify([index, work])),
);
