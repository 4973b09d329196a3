import { csharpProducer } from './csharp/producer';
import { javaProducer } from './java/producer';
import type { TruthProducer } from './truth';
import { typescriptProducer } from './typescript/producer';

// prettier-ignore
export const PRODUCERS: readonly TruthProducer[] = [
  typescriptProducer,
  javaProducer,
  csharpProducer,
];
