import type { SyntaxLanguage } from '../syntax/syntax-language';
import { axum } from './axum';
import { isCargoManifest } from './cargo';
import { ItemReader } from './items';
import { rustLayout } from './layout';
import { RUST_LIBRARY } from './library';

export const rust: SyntaxLanguage = {
  id: 'rust',
  extensions: ['.rs'],
  grammar: '@repomix/tree-sitter-wasms/out/tree-sitter-rust.wasm',
  isManifest: isCargoManifest,
  layout: rustLayout,
  rules: { inlineTests: true, separateMethods: true, forwardsThrough: 'deref', rootType: 'Any' },
  library: RUST_LIBRARY,
  // The grammar takes every `&raw` for the start of `&raw const`.
  prepare: (text) => text.replace(/(?<!&)&(?=raw\b(?!\s+(const|mut)\b))/g, ' '),
  extract: (root, builder) => new ItemReader(builder).file(root),
  frameworks: [axum],
};
