import { csharpProducer } from './csharp/producer';
import { javaProducer } from './java/producer';
import { cppProducer, cProducer } from './clang/producer';
import { rustProducer } from './rust/producer';
import type { TruthProducer } from './truth';
import { typescriptProducer } from './typescript/producer';

// prettier-ignore
export const PRODUCERS: readonly TruthProducer[] = [
  typescriptProducer,
  rustProducer,
  cProducer,
  cppProducer,
  javaProducer,
  csharpProducer,
];
