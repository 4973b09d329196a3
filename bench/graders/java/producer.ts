import { producerPath, runProducer } from '../run-producer';
import type { TruthProducer } from '../truth';

export const javaProducer: TruthProducer = {
  language: 'java',
  tool: 'javac',
  extensions: ['.java'],
  produce: (checkout) => runProducer('java', [producerPath('java/Truth.java'), checkout]),
};
