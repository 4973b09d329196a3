import type { FileOutline, FileTraits, SearchDocument } from './documents';

/** One build as of one generation. */
export interface Edition {
  build: string;
  generation: number;
}

export interface Candidate extends FileTraits {
  /** The store's own id of this version of the document. */
  id: string;
  build: string;
}

export interface Candidates {
  /** By BM25, with secondary files' scores multiplied by `SECONDARY_FACTOR`. */
  byTerms: (Candidate & { score: number })[];
  /** Primary files first, then the most imported, then by path. */
  byKeys: Candidate[];
}

export const BM25_K1 = 3;
export const SECONDARY_FACTOR = 0.6;
/** The `until` of a document that nothing has replaced. */
export const OPEN_ENDED = 2 ** 31 - 1;

/**
 * What differs between the two search engines. A document is valid from one generation until another and is
 * never overwritten, so the index can run ahead of the graph without any reader seeing that.
 */
export abstract class SearchStore {
  abstract prepare(): Promise<void>;

  /**
   * Makes `documents` searchable from this generation, and ends the files in `replaced` at it.
   * It first undoes whatever a failed run staged for the same generation.
   */
  abstract stage(
    edition: Edition,
    documents: readonly SearchDocument[],
    replaced: readonly string[],
  ): Promise<void>;
  /** Removes the documents that ended at or before this generation. */
  abstract purge(edition: Edition): Promise<void>;
  abstract drop(build: string): Promise<void>;

  abstract find(
    editions: readonly Edition[],
    terms: string[],
    keys: string[],
    limit: number,
  ): Promise<Candidates>;
  abstract outlines(ids: readonly string[]): Promise<Map<string, FileOutline>>;

  abstract check(): Promise<void>;
  abstract close(): Promise<void>;
}
