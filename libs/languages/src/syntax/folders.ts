import { posix } from 'node:path';

/** The closest folder above `path` that is among `folders`. The repository's root is `.`. */
export function nearestFolder(path: string, folders: { has(folder: string): boolean }): string | undefined {
  for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
    if (folders.has(folder)) return folder;
    if (folder === posix.dirname(folder)) return undefined;
  }
}
