import { posix } from 'node:path';

/** The folder of `path` and each one above it. The repository's root is `.`. */
export function foldersAbove(path: string): string[] {
  const folders = [posix.dirname(path)];
  for (let up = posix.dirname(folders[0]!); up !== folders.at(-1); up = posix.dirname(up)) folders.push(up);
  return folders;
}

/** The closest folder above `path` that is among `folders`. */
export function nearestFolder(path: string, folders: { has(folder: string): boolean }): string | undefined {
  return foldersAbove(path).find((folder) => folders.has(folder));
}
