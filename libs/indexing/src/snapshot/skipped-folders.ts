import { posix } from 'node:path';
import { groupBy } from '@seismo/common/collections';
import { marksModule } from '@seismo/languages/catalog';

const NEVER_SOURCE = new Map([
  ['node_modules', 'installed packages'],
  ['.yarn', 'installed packages'],
  ['site-packages', 'installed packages'],
  ['.git', 'git data'],
  ['.next', 'generated output'],
  ['.turbo', 'generated output'],
  ['__pycache__', 'generated output'],
]);
const OUTPUT_NAMES = new Set(['build', 'dist', 'coverage']);
const LEFT_BY_A_BUILD =
  /\.(?:[cm]?js\.map|min\.js|class|o|pyc|tsbuildinfo|whl)$|\/(?:CMakeCache\.txt|lcov[^/]*|coverage-final\.json|clover\.xml)(?:\/|$)/;
const LEFT_BY_VENDORING = /\/(?:modules\.txt|autoload\.php|(?:LICEN[CS]E|COPYING)[^/]*|[^/]+\.min\.js)$/i;
const COMPILED_SCRIPT = /\.(?:[cm]?js|d\.[cm]?ts)$/;
const TYPED_SOURCE = /(?<!\.d)\.[cm]?tsx?$/;

/** The folders that hold generated or vendored code, with the reason. A name alone condemns only a few. */
export function skippedFolders(paths: readonly string[]): Map<string, string> {
  const packageFolders = new Set(paths.filter(marksModule).map((path) => posix.dirname(path)));
  const suspects = paths.flatMap((path) => {
    const names = path.split('/').slice(0, -1);
    return names.flatMap((name, index) =>
      NEVER_SOURCE.has(name) || OUTPUT_NAMES.has(name) || name === 'vendor'
        ? [{ folder: names.slice(0, index + 1).join('/'), path }]
        : [],
    );
  });

  const reasons = new Map<string, string>();
  for (const [folder, group] of groupBy(suspects, (suspect) => suspect.folder)) {
    const parent = posix.dirname(folder);
    const inside = group.map(({ path }) => path.slice(folder.length));
    const reason = reasonToSkip(posix.basename(folder), inside, parent === '.' || packageFolders.has(parent));
    if (reason) reasons.set(folder, reason);
  }
  return reasons;
}

function reasonToSkip(name: string, inside: string[], atPackageRoot: boolean): string | undefined {
  const holds = (pattern: RegExp) => inside.some((path) => pattern.test(path));
  if (name === 'vendor') return atPackageRoot || holds(LEFT_BY_VENDORING) ? 'vendored code' : undefined;
  if (!OUTPUT_NAMES.has(name)) return NEVER_SOURCE.get(name);
  if (holds(TYPED_SOURCE)) return undefined;
  const isCompiled =
    (name === 'dist' && atPackageRoot && holds(COMPILED_SCRIPT)) || (holds(/\.d\.ts$/) && holds(/\.js$/));
  return isCompiled || holds(LEFT_BY_A_BUILD) ? 'generated output' : undefined;
}
