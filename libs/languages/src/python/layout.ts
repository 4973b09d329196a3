import { posix } from 'node:path';
import type { FileFacts, Import } from '@seismo/facts/file-facts';
import type { ImportTarget, Layout } from '@seismo/facts/language';
import type { SourceTree } from '@seismo/facts/source-tree';
import { parse } from 'smol-toml';
import { sharedFixtures } from './fixtures';
import { STANDARD_MODULES } from './standard-modules';

const MANIFESTS = new Set(['pyproject.toml', 'setup.cfg', 'setup.py', 'manage.py']);

/** The keys of pyproject.toml's `tool` table that name a folder of packages. */
const ROOT_SETTINGS = [
  'setuptools.package-dir.',
  'setuptools.packages.find.where',
  'poetry.packages.from',
  'pdm.build.package-dir',
  'maturin.python-source',
  'uv.build-backend.module-root',
  'pytest.ini_options.pythonpath',
];

export function isPythonManifest(path: string): boolean {
  return posix.basename(path) === 'pyproject.toml';
}

/** A module is named by its path from the repository's root, so two projects may each have a `utils`. */
export function pythonLayout(files: readonly FileFacts[], tree: SourceTree): Layout {
  const modules = new Map<string, string>();
  const folders = new Set<string>();
  for (const { path } of files) {
    const module = moduleName(path);
    if (!modules.has(module)) modules.set(module, path);
    for (const folder of ancestorsOf(path)) folders.add(folder);
  }
  const isPackage = (folder: string) => /(^|\/)__init__\.pyi?$/.test(modules.get(folder) ?? '');
  const projects = new Map([['', ['', 'src']]]);
  for (const path of tree.paths.filter((candidate) => MANIFESTS.has(posix.basename(candidate)))) {
    const [folder = ''] = ancestorsOf(path);
    const roots = ['', 'src', ...(isPythonManifest(path) ? configuredRoots(tree.read(path) ?? '') : [])];
    if (!isPackage(folder))
      projects.set(folder, [
        ...(projects.get(folder) ?? []),
        ...roots.map((root) => posix.resolve('/', folder, root).slice(1)),
      ]);
  }
  const projectRoots = [...new Set([...projects.values()].flat())];

  const findAbsolute = (dotted: string, importer: string): string | undefined => {
    const [top = ''] = dotted.split('.');
    if (STANDARD_MODULES.has(top)) return undefined;
    const relative = dotted.replaceAll('.', '/');
    const own = ancestorsOf(importer).flatMap(
      (folder) => projects.get(folder) ?? (isPackage(folder) ? [] : folder),
    );
    const holds = (root: string) =>
      modules.has(join(root, relative)) && modules.get(join(root, top)) !== importer;
    const others = () =>
      projectRoots.filter((root) => holds(root) && (isPackage(join(root, top)) || dotted !== top));
    const root =
      own.find(holds) ??
      own.find((folder) => isPackage(join(folder, top))) ??
      onlyOne(others()) ??
      own.find((folder) => folders.has(join(folder, relative)));
    return root === undefined ? undefined : join(root, relative);
  };

  const moduleOf = ({ path }: FileFacts) =>
    segments(modules.get(moduleName(path)) === path ? moduleName(path) : path);

  return {
    moduleOf,
    implicitImports: sharedFixtures(files, moduleOf),
    resolveImport({ from = '', path }: Import, file): ImportTarget {
      const dots = /^\.*/.exec(from)![0].length;
      const base = ancestorsOf(file.path)[dots - 1];
      if (dots && base === undefined) return { kind: 'unknown' };
      const module = dots
        ? join(base!, from.slice(dots).replaceAll('.', '/'))
        : findAbsolute(from, file.path);
      if (module === undefined) return { kind: 'external', name: [from, ...path].join('.') };
      if (!modules.has(module) && !folders.has(module)) return { kind: 'unknown' };
      const submodule = path[0] && modules.get(join(module, path[0]));
      if (path[0] && !submodule && !modules.has(module) && !dots && !folders.has(join(module, path[0]))) {
        // A folder without `__init__.py` gives way to an installed package of its name.
        return { kind: 'external', name: [from, ...path].join('.') };
      }
      const imported = [modules.get(module), submodule].filter((found): found is string => !!found);
      return { kind: 'absolute', path: [...segments(module), ...path], files: imported };
    },
  };
}

function configuredRoots(manifest: string): string[] {
  let tool: unknown;
  try {
    tool = parse(manifest).tool;
  } catch {
    return [];
  }
  const valuesAt = (value: unknown, key: string): unknown[] =>
    [value].flat().flatMap((table) => (table && typeof table === 'object' ? Reflect.get(table, key) : []));
  return ROOT_SETTINGS.flatMap((setting) => setting.split('.').reduce<unknown[]>(valuesAt, [tool])).filter(
    (root) => typeof root === 'string',
  );
}

function moduleName(path: string): string {
  return path.replace(/(^|\/)__init__\.pyi?$|\.pyi?$/, '');
}

/** Nearest first, ending with the root, `''`. */
function ancestorsOf(path: string): string[] {
  const parts = path.split('/');
  return parts.map((_, i) => parts.slice(0, -1 - i).join('/'));
}

function join(folder: string, relative: string): string {
  return folder && relative ? `${folder}/${relative}` : folder || relative;
}

function segments(module: string): string[] {
  return module ? module.split('/') : [];
}

function onlyOne<T>(items: readonly T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}
