import { posix } from 'node:path';
import { marksModule } from '@seismo/languages/catalog';
import { titleOf } from '@seismo/search/documents';
import { someOf } from './sentences';

/**
 * Gives a file's module: the nearest folder with a manifest or a framework's module, else its own folder.
 * The root's manifest does not count, since it would make most repositories one module.
 */
export function moduleFinder(paths: readonly string[]): (path: string) => string {
  const marked = new Set(paths.filter(marksModule).map((path) => posix.dirname(path)));
  return (path) => {
    for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder)) {
      if (marked.has(folder)) return folder;
    }
    return posix.dirname(path);
  };
}

export interface ModuleMember {
  path: string;
  summary: string;
  importedBy: number;
}

/** Its README's summary, else its most used files. */
export function moduleSummary(folder: string, members: readonly ModuleMember[]): string {
  const readme = members.find(
    ({ path }) => path.toLowerCase() === posix.join(folder, 'README.md').toLowerCase(),
  );
  const titles = members.toSorted((a, b) => b.importedBy - a.importedBy).map(({ path }) => titleOf(path));
  return (
    readme?.summary ??
    (members.length === 1 ? (members[0]?.summary ?? '') : `Holds ${someOf([...new Set(titles)], 5)}.`)
  );
}
