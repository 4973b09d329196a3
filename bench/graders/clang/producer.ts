import path from 'node:path';
import { producerPath, runProducer } from '../run-producer';
import type { TruthProducer } from '../truth';

/** Needs the checkout's own `build/compile_commands.json`, which says how each file is compiled. */
export const cProducer: TruthProducer = {
  language: 'c',
  tool: 'libclang',
  extensions: ['.c', '.h', '.cc', '.cpp', '.cxx', '.hh', '.hpp', '.hxx'],
  produce: (checkout) =>
    runProducer(process.env.CLANG_PYTHON ?? 'python3', [
      producerPath('clang/truth.py'),
      checkout,
      path.join(checkout, 'build'),
    ]),
};

export const cppProducer: TruthProducer = { ...cProducer, language: 'cpp' };
