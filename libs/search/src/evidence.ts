import { posix } from 'node:path';
import type { OutlineSymbol } from './documents';
import type { Query } from './query';
import type { Ranked } from './ranking';
import { folded, wordsOf } from './terms';

export const CHANNELS = ['filepath', 'symbol', 'keyword'] as const;
export const MATCHES = ['exact', 'semantic', 'none'] as const;

export interface Evidence {
  match: (typeof MATCHES)[number];
  channels: (typeof CHANNELS)[number][];
  /** The symbols that matched, best first; the file's outermost ones when it was asked for by path. */
  symbols: OutlineSymbol[];
}

const EXACT = 3;
const SAME_BUT_FOR_CASE = 2;

/** Why a file was returned, and how far to trust it. */
export function evidenceFor(
  query: Query,
  { path, hasKeywords }: Ranked,
  outline: readonly OutlineSymbol[],
): Evidence {
  const foldedName = folded(query.name);
  const closeness = ({ name, qualifiedName }: OutlineSymbol): number => {
    if (name === query.name || `.${qualifiedName}`.endsWith(`.${query.name}`)) return EXACT;
    if (foldedName && (folded(name) === foldedName || folded(qualifiedName) === foldedName))
      return SAME_BUT_FOR_CASE;
    if (query.shape === 'path') return 0;
    const words = wordsOf(query.shape === 'name' ? qualifiedName : name);
    const shared = [...query.words].filter((word) => words.includes(word)).length;
    const isEnough = query.shape === 'name' ? shared === query.words.size : shared * 2 >= words.length;
    return shared > 0 && isEnough ? shared / (query.words.size + words.length) : 0;
  };
  const scored = outline
    .map((symbol) => ({ symbol, closeness: closeness(symbol) }))
    .filter((entry) => entry.closeness > 0)
    .sort((a, b) => b.closeness - a.closeness);
  const isExactName = scored[0]?.closeness === EXACT;
  const matched = scored
    .filter((entry) => !isExactName || entry.closeness === EXACT)
    .map(({ symbol }) => symbol);
  const onPath = matchesPath(query, path);

  const channels = CHANNELS.filter(
    (name) => ({ filepath: onPath, symbol: matched.length > 0, keyword: hasKeywords })[name],
  );
  const isLoose = onPath || matched.length > 0 || query.shape === 'words';
  return {
    match: path === query.path || isExactName ? 'exact' : isLoose ? 'semantic' : 'none',
    channels,
    symbols:
      matched.length === 0 && onPath
        ? outline.filter(({ name, qualifiedName }) => name === qualifiedName)
        : matched,
  };
}

function matchesPath({ shape, path: typed, words }: Query, path: string): boolean {
  const [lower, wanted] = [`/${path.toLowerCase()}`, `/${typed.toLowerCase()}`];
  if (lower.endsWith(wanted)) return true;
  if (shape === 'path') return lower.includes(wanted) || posix.basename(lower) === posix.basename(wanted);
  const own = wordsOf(shape === 'name' ? posix.basename(path) : path.replace(/\.\w+$/, ''));
  const shared = [...words].filter((word) => own.includes(word)).length;
  return shared > 0 && (shape === 'words' || shared === words.size);
}
