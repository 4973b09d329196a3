import { csharpProducer } from './csharp/producer';
import { javaProducer } from './java/producer';
import { cppProducer, cProducer } from './clang/producer';
import { rustProducer } from './rust/producer';
import { goProducer } from './go/producer';
import { pythonProducer } from './python/producer';
import type { TruthProducer } from './truth';
import { typescriptProducer } from './typescript/producer';

// prettier-ignore
export const PRODUCERS: readonly TruthProducer[] = [
  typescriptProducer,
  pythonProducer,
  goProducer,
  rustProducer,
  cProducer,
  cppProducer,
  javaProducer,
  csharpProducer,
];
