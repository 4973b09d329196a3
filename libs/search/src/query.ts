import { posix } from 'node:path';
import { nameKey, pathKey } from './documents';
import { termsOf, wordsOf } from './terms';

export interface Query {
  /** A path or a name is something that the caller expects to exist; anything else is natural language. */
  shape: 'path' | 'name' | 'words';
  /** The text as a repository path. */
  path: string;
  /** The text as a symbol's bare or qualified name. */
  name: string;
  terms: string[];
  words: Set<string>;
  keys: string[];
}

const MAX_TERMS = 200;
const PATH_ENDING =
  /\.(?:[cm]?[jt]sx?|py|go|java|swift|php|cs|rs|[ch](?:pp|xx)?|cc|hh|sol|rb|kts?|mdx?|sql|prisma)$/i;
const STOP_WORDS = new Set(
  termsOf(
    'an and are as at be by do does for from how in is it of on or that the this to we what when where which with',
  ),
);

export const asRepositoryPath = (text: string): string =>
  posix.normalize(text.replaceAll('\\', '/')).replace(/^\/+/, '');

/** Accepts each language's way of writing a member, and a call's parentheses. */
export const asSymbolName = (text: string): string =>
  text.replace(/\(\)$/, '').replace(/::|->|(?<=\w)#/g, '.');

export function parseQuery(typed: string): Query {
  const text = typed.trim().replace(/^(["'`])(.+)\1$/, '$2');
  const [path, name] = [asRepositoryPath(text), asSymbolName(text)];
  const meaningful = (terms: string[]) => {
    const kept = terms.filter((term) => !STOP_WORDS.has(term));
    return [...new Set(kept.length > 0 ? kept : terms)].slice(0, MAX_TERMS);
  };
  return {
    shape: shapeOf(text),
    path,
    name,
    terms: meaningful(termsOf(text)),
    words: new Set(meaningful(wordsOf(text.replace(PATH_ENDING, '')))),
    keys: [pathKey(path), nameKey(name)].filter((key) => key.length > 1),
  };
}

function shapeOf(text: string): Query['shape'] {
  if (/\s/.test(text) || /^\p{Ll}+$/u.test(text)) return 'words';
  return /[/\\]/.test(text) || PATH_ENDING.test(text) ? 'path' : 'name';
}
