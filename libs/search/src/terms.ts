import { stemmer } from 'stemmer';

const IDENTIFIER = /[\p{L}_][\p{L}\p{N}_]*/gu;
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|\p{L}+/gu;
const MAX_IDENTIFIER_LENGTH = 64;
const MAX_REMEMBERED = 200_000;
/** More repeats than this barely move a BM25 score. */
const MAX_REPEATS = 24;

const remembered = new Map<string, string[]>();

/** Lower case, letters and digits only: the same for every case style of a name. */
export const folded = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/** The stems of the words in any text, with identifiers split. */
export const wordsOf = (text: string): string[] =>
  (text.match(WORD) ?? []).filter((word) => word.length > 1).map((word) => stemmer(word.toLowerCase()));

function identifierTerms(identifier: string): string[] {
  let terms = remembered.get(identifier);
  if (!terms) {
    const words = identifier.length > MAX_IDENTIFIER_LENGTH ? [] : wordsOf(identifier);
    terms = words.length > 1 ? [...words, folded(identifier)] : words;
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(identifier, terms);
  }
  return terms;
}

/** Each identifier whole and in parts. Terms are letters and digits only, so no engine sees syntax in them. */
export const termsOf = (text: string): string[] => (text.match(IDENTIFIER) ?? []).flatMap(identifierTerms);

/** A file's terms as one text, each repeated as often as it counts. */
export function contentTerms(text: string): string {
  const identifiers = new Map<string, number>();
  for (const identifier of text.match(IDENTIFIER) ?? []) {
    identifiers.set(identifier, (identifiers.get(identifier) ?? 0) + 1);
  }
  const counts = new Map<string, number>();
  for (const [identifier, count] of identifiers) {
    for (const term of identifierTerms(identifier)) counts.set(term, (counts.get(term) ?? 0) + count);
  }
  return [...counts].map(([term, count]) => `${term} `.repeat(Math.min(count, MAX_REPEATS))).join('');
}
