import { compareText } from '@seismo/common/collections';
import { titleOf } from './documents';
import type { Query } from './query';
import type { Candidate, Candidates } from './search-store';
import { wordsOf } from './terms';

const WEIGHTS = {
  /** Times the BM25 score over the best one. */
  keyword: 4,
  /** Times the share of the file name's words that the query holds. */
  fileName: 1.5,
  /** Times the logarithm of the file's length. */
  size: 0.4,
  /** Times the logarithm of its importers over the most imported candidate's. */
  imported: 1,
  secondary: -2,
  /** It has the path or defines the name, in any case style. */
  named: 8,
  /** A sentence may spell a name by chance. */
  namedInWords: 2,
  samePath: 20,
};

export interface Ranked extends Candidate {
  score: number;
  hasKeywords: boolean;
}

/** Fuses the channels' candidates into one list, best first. */
export function rank(query: Query, { byTerms, byKeys }: Candidates): Ranked[] {
  const keywordScores = new Map(byTerms.map(({ id, score }) => [id, score]));
  const named = new Set(byKeys.map(({ id }) => id));
  const candidates = [
    ...new Map([...byKeys, ...byTerms].map((candidate) => [candidate.id, candidate])).values(),
  ];
  const bestKeyword = Math.max(Number.MIN_VALUE, ...keywordScores.values());
  const mostImported = Math.log(2 + Math.max(0, ...candidates.map(({ importedBy }) => importedBy)));
  const isSentence = query.shape === 'words' && query.words.size > 1;

  return candidates
    .map((candidate) => {
      const { id, path, characters, importedBy, secondary } = candidate;
      const title = wordsOf(titleOf(path));
      const score =
        (WEIGHTS.keyword * (keywordScores.get(id) ?? 0)) / bestKeyword +
        (WEIGHTS.fileName * title.filter((word) => query.words.has(word)).length) / (title.length || 1) +
        WEIGHTS.size * Math.log1p(characters) +
        (WEIGHTS.imported * Math.log1p(importedBy)) / mostImported +
        (secondary ? WEIGHTS.secondary : 0) +
        (named.has(id) ? (isSentence ? WEIGHTS.namedInWords : WEIGHTS.named) : 0) +
        (path === query.path ? WEIGHTS.samePath : 0);
      return { ...candidate, score, hasKeywords: keywordScores.has(id) };
    })
    .sort((a, b) => b.score - a.score || compareText(a.path, b.path) || compareText(a.build, b.build));
}
