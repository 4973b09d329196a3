import type { TruthProducer } from './truth';
import { typescriptProducer } from './typescript/producer';

// prettier-ignore
export const PRODUCERS: readonly TruthProducer[] = [
  typescriptProducer,
];
