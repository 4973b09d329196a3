export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

/** Maps a path to the folder of its nearest manifest, '' for the root. */
export function serviceFinder(manifests: readonly string[]): (path: string) => string {
  const folders = new Set(manifests.map(folderOf));
  return (path) => {
    let folder = folderOf(path);
    while (folder && !folders.has(folder)) folder = folderOf(folder);
    return folder;
  };
}

const SERVICE_FOLDER = /^(?:.*\/)?(?:services|apps|microservices)\/[^/]+(?=\/)/;
const SHARED_FOLDER =
  /migrat|^(?:src|app|lib|db|database|data|sql|schemas?|models?|entities|prisma|drizzle|alembic|internal|pkg|scripts|resources)$/i;

/**
 * Maps a path to the service whose database it describes: its nearest manifest's folder. Where there is
 * no manifest, a folder under `services` or `apps` is one, and so is a top folder with a name of its own.
 */
export function ownerFinder(manifests: readonly string[]): (path: string) => string {
  const serviceOf = serviceFinder(manifests);
  const rootManifest = manifests.some((path) => !path.includes('/'));
  return (path) => {
    const service = serviceOf(path);
    if (service) return service;
    const named = SERVICE_FOLDER.exec(path)?.[0];
    if (named && (!rootManifest || named.split('/').length === 2)) return named;
    const top = path.slice(0, Math.max(0, path.indexOf('/')));
    return rootManifest || SHARED_FOLDER.test(top) ? '' : top;
  };
}

/** The item whose path shares the most leading folders with `path`; the first of equals. */
export function closest<T>(items: readonly T[], path: string, pathOf: (item: T) => string): T | undefined {
  if (items.length < 2) return items[0];
  const folders = path.split('/');
  const shared = (item: T): number => {
    const at = pathOf(item)
      .split('/')
      .findIndex((folder, index) => folder !== folders[index]);
    return at < 0 ? folders.length : at;
  };
  return items.reduce((best, item) => (shared(item) > shared(best) ? item : best));
}
