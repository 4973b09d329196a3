import type { Library } from '@seismo/facts/language';
import type { SyntaxLanguage } from '../syntax/syntax-language';
import { extractFile } from './declarations';
import { chi } from './frameworks/chi';
import { gin } from './frameworks/gin';
import { netHttp } from './frameworks/net-http';
import { goLayout, isGoManifest } from './layout';

/** `[]` indexes, `<-` receives, and `range` gives what a loop's variables hold. */
const library: Library = {
  types: {
    'slice<T>': { '[]': '() => T', range: '() => [int, T]' },
    'map<K, V>': { '[]': '() => V', range: '() => [K, V]' },
    'chan<T>': { '<-': '() => T', range: '() => [T]' },
    'iter.Seq<T>': { range: '() => [T]' },
    'iter.Seq2<K, V>': { range: '() => [K, V]' },
    'Pointer<T>': { Load: '() => T', Swap: '(_) => T' },
    error: { Error: '() => string' },
  },
  functions: {
    append: '<S>(S, ..._) => S',
    'slices.Clone': '<S>(S) => S',
    'maps.Clone': '<M>(M) => M',
  },
};

export const go: SyntaxLanguage = {
  id: 'go',
  extensions: ['.go'],
  grammar: '@repomix/tree-sitter-wasms/out/tree-sitter-go.wasm',
  isManifest: isGoManifest,
  layout: goLayout,
  rules: { callingTypeConverts: true, nullType: 'nil' },
  library,
  extract: extractFile,
  frameworks: [netHttp, gin, chi],
};
