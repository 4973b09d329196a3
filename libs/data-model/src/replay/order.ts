import { compareText } from '@seismo/common/collections';
import type { Migration } from '../migration';

/** `0012_x`, `V1_2__x`, `Migration20240101`, `2024-01-01-0900_x`, `1.10.0`. */
const VERSION = /^(?:[vb]|m|migration|version|upgrade|update|patch)?[-_]?(\d+(?:[._-]\d+(?![a-z]))*)/i;
/** One history may write its dates both with dashes and without. */
const DATE = /^(20\d\d)[-_]?([01]\d)[-_]?([0-3]\d)[-_]?(\d{6})?(?!\d)/;
const MIGRATIONS_FOLDER = /migrat|^(?:deploy|versions|changelogs?|evolutions)$/i;

export interface Placed {
  migration: Migration;
  /** The folder of its history. Absent for a file that stands alone, such as a dump. */
  history?: string;
  version: number[];
}

export function place(migration: Migration): Placed {
  const segments = migration.filePath.split('/');
  const versionOf = (segment: string): number[] =>
    VERSION.exec(segment)?.[1]?.replace(DATE, '$1$2$3.$4.').match(/\d+/g)?.map(Number) ?? [];
  // A migration may be a folder (`0001_x/up.sql`), and histories are often filed by year or release.
  let first = segments.length - 1;
  while (first > 0 && versionOf(segments[first - 1]!).length > 0) first--;
  const version = migration.order?.match(/\d+/g)?.map(Number) ?? segments.slice(first).flatMap(versionOf);
  const inHistory =
    !migration.snapshot &&
    (version.length > 0 ||
      (MIGRATIONS_FOLDER.test(segments[first - 1] ?? '') &&
        !/schema|dump|structure/i.test(segments.at(-1)!)));
  return { migration, history: inHistory ? segments.slice(0, first).join('/') : undefined, version };
}

const creates = ({ migration }: Placed): boolean =>
  migration.changes.some((each) => each.kind === 'table' && each.changes[0]?.kind === 'create');

/**
 * Files that stand alone come first, as the baseline that a history may build on. Then the history by
 * version, then its files with no version (Flyway's repeatable ones). Among equals, creation comes first.
 */
export function inReplayOrder(files: readonly Placed[]): Placed[] {
  const rank = (file: Placed): number => (file.history === undefined ? 0 : file.version.length > 0 ? 1 : 2);
  return files.toSorted(
    (a, b) =>
      rank(a) - rank(b) ||
      compareVersions(a.version, b.version) ||
      (a.version.length === 0 ? Number(creates(b)) - Number(creates(a)) : 0) ||
      compareText(a.migration.filePath, b.migration.filePath),
  );
}

function compareVersions(a: number[], b: number[]): number {
  for (let at = 0; at < Math.max(a.length, b.length); at++) {
    const difference = (a[at] ?? -1) - (b[at] ?? -1);
    if (difference) return difference;
  }
  return 0;
}
