const SCRIPT = /\.(?:[cm]?[jt]s|[jt]sx)$/;
const MANIFEST = /(?:^|\/)(?:package\.json|pnpm-workspace\.yaml|lerna\.json|[^/]*[jt]sconfig[^/]*\.json)$/;
// A shared base config may have any name, such as `config/typescript/base.json`.
const CONFIG_FOLDER = /(?:^|\/)[^/]*(?:config|typescript)[^/]*\/[^/]+\.json$/;

export const isScript = (path: string): boolean => SCRIPT.test(path);

export const isScriptManifest = (path: string): boolean => MANIFEST.test(path) || CONFIG_FOLDER.test(path);

export const scriptLanguage = (path: string): string =>
  /\.[cm]?tsx?$/.test(path) ? 'typescript' : 'javascript';

const MOUNT = '/repo/';

/** Where the compiler sees a repository path. Its file system holds the snapshot and nothing else. */
export const mounted = (path: string): string => (path === '.' ? MOUNT.slice(0, -1) : MOUNT + path);

export const unmounted = (path: string): string | undefined =>
  path.startsWith(MOUNT) ? path.slice(MOUNT.length) : undefined;

/** The folder and each one above it, ending with the root, `.`. */
export function* foldersUpFrom(folder: string): Generator<string> {
  for (let end = folder === '.' ? -1 : folder.length; end > 0; end = folder.lastIndexOf('/', end - 1)) {
    yield folder.slice(0, end);
  }
  yield '.';
}
