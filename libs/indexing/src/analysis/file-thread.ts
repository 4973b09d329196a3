import { once } from 'node:events';
import { parentPort, type MessagePort } from 'node:worker_threads';
import { PASS_ORDER, workThrough, type SharedFiles } from './file-work';

const port = parentPort as MessagePort;
const [shared] = (await once(port, 'message')) as [SharedFiles];
for (const pass of PASS_ORDER) {
  // JSON crosses between threads faster than a structured clone of many small objects.
  await workThrough(shared, pass, (index, work) => port.postMessage(JSON.stringify([pass, index, work])));
}
