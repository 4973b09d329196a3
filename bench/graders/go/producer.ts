import { producerPath, runProducer } from '../run-producer';
import type { TruthProducer } from '../truth';

/** Needs `go`, and the checkout's dependencies in its module cache or on a proxy. */
export const goProducer: TruthProducer = {
  language: 'go',
  tool: 'go/types',
  extensions: ['.go'],
  produce: (checkout) => runProducer('go', ['run', '.', checkout], { cwd: producerPath('go') }),
};
