import { posix } from 'node:path';
import { MODEL_PLUGINS } from './registry';

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

/** Maps a path to the folder of its nearest manifest, '' for the root. */
export function serviceFinder(paths: readonly string[]): (path: string) => string {
  const manifests = [...new Set(MODEL_PLUGINS.flatMap((plugin) => plugin.manifest ?? []))];
  const folders = new Set(
    paths.filter((path) => manifests.some((manifest) => manifest.test(posix.basename(path)))).map(folderOf),
  );
  return (path) => {
    let folder = folderOf(path);
    while (folder && !folders.has(folder)) folder = folderOf(folder);
    return folder;
  };
}
