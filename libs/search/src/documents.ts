import { posix } from 'node:path';
import type { SymbolKind } from '@seismo/facts/analysis';
import { folded, termsOf } from './terms';

export interface OutlineSymbol {
  name: string;
  qualifiedName: string;
  kind: SymbolKind;
  signature?: string;
  startLine: number;
  endLine: number;
}

/** What ranking needs of every candidate. */
export interface FileTraits {
  path: string;
  characters: number;
  importedBy: number;
  /** A test, an example, documentation or a file that only re-exports. */
  secondary: boolean;
}

/** What only the returned hits need. */
export interface FileOutline {
  summary: string;
  symbols: OutlineSymbol[];
}

export interface SearchDocument {
  fileId: string;
  traits: FileTraits;
  outline: FileOutline;
  /** Space-separated terms for BM25. A term's weight is its number of repeats. */
  terms: string;
  /** Space-separated keys for exact look-ups. */
  keys: string;
}

const WEIGHTS = { folder: 2, symbol: 3, fileName: 8 };
const MAX_KEY_LENGTH = 200;
const FOLDER_NAMED = /^(?:index|mod|main|lib|__init__)$/;

export const nameKey = (name: string): string => `n${folded(name).slice(-MAX_KEY_LENGTH)}`;
export const pathKey = (path: string): string => `p${folded(path).slice(-MAX_KEY_LENGTH)}`;

/** The name that a person would call the file by: `index` and its like take their folder's. */
export function titleOf(path: string): string {
  const { dir, name } = posix.parse(path);
  return FOLDER_NAMED.test(name) && dir ? posix.basename(dir) : name;
}

export function searchDocument(
  fileId: string,
  traits: FileTraits,
  outline: FileOutline,
  content: string,
): SearchDocument {
  const { path } = traits;
  const names = [...new Set(outline.symbols.map(({ name }) => name))];
  const weighted = (text: string, weight: number) =>
    `${[...new Set(termsOf(text))].join(' ')} `.repeat(weight);
  const segments = path.split('/');
  const keys = [
    ...segments.map((_, index) => pathKey(segments.slice(index).join('/'))),
    ...names.map(nameKey),
    ...outline.symbols.map(({ qualifiedName }) => nameKey(qualifiedName)),
  ];
  const terms = [
    content,
    weighted(posix.dirname(path), WEIGHTS.folder),
    weighted(names.join(' '), WEIGHTS.symbol),
    weighted(titleOf(path), WEIGHTS.fileName),
  ];
  return { fileId, traits, outline, terms: terms.join(''), keys: [...new Set(keys)].join(' ') };
}
