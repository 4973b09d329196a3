import { trackedFiles } from '../checkout';
import { producerPath, runProducer } from '../run-producer';
import type { TruthProducer } from '../truth';

/** Needs `python3` and `pyright-langserver` (npm `pyright`) on the path. */
export const pythonProducer: TruthProducer = {
  language: 'python',
  tool: 'Pyright',
  extensions: ['.py'],
  produce(checkout) {
    const files = trackedFiles(checkout).filter((file) => file.endsWith('.py'));
    return runProducer('python3', [producerPath('python/truth.py'), checkout, ...files]);
  },
};
