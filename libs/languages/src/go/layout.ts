import { posix } from 'node:path';
import type { FileFacts } from '@seismo/facts/file-facts';
import type { ImportTarget, Layout } from '@seismo/facts/language';
import type { SourceTree } from '@seismo/facts/source-tree';

export function isGoManifest(path: string): boolean {
  return /(^|\/)go\.(mod|work)$/.test(path);
}

export function isTestFile(path: string): boolean {
  return path.endsWith('_test.go');
}

/** A module path, the folder that holds it, and the folder whose manifest says so. */
interface Module {
  path: string;
  folder: string;
  statedIn: string;
}

/** A package is a folder and a package clause, since a folder also holds its `_test` package. */
export function goLayout(files: readonly FileFacts[], tree: SourceTree): Layout {
  const modules = tree.paths.filter(isGoManifest).flatMap((path) => modulesIn(path, tree.read(path) ?? ''));
  const importable = new Map<string, FileFacts[]>();
  for (const file of files) {
    if (isTestFile(file.path) || packageName(file) === 'main') continue;
    const folder = posix.dirname(file.path);
    if (!importable.get(folder)?.push(file)) importable.set(folder, [file]);
  }

  const packageAt = (importPath: string, importer: string): FileFacts[] | undefined => {
    const isAbove = ({ statedIn }: Module) => statedIn === '.' || importer.startsWith(`${statedIn}/`);
    const matches = modules
      .filter(({ path }) => importPath === path || importPath.startsWith(`${path}/`))
      .sort(
        (a, b) =>
          b.path.length - a.path.length || +isAbove(b) - +isAbove(a) || b.statedIn.length - a.statedIn.length,
      );
    return matches
      .map(({ path, folder }) => importable.get(posix.join(folder, importPath.slice(path.length))))
      .find(Boolean);
  };
  const targetOf = (members: readonly FileFacts[]): ImportTarget => ({
    kind: 'absolute',
    path: packageKey(members[0]!),
  });

  return {
    moduleOf: packageKey,
    resolveImport({ from = '', as, wildcard }, file) {
      const members = packageAt(from, file.path);
      if (!members) return { kind: 'external', name: from };
      // A blank import runs every file's `init`.
      return as === undefined && !wildcard
        ? { kind: 'files', files: members.map(({ path }) => path) }
        : targetOf(members);
    },
    // An import binds the name in the package's clause, which its path only suggests.
    implicitImports: (file) =>
      file.imports.flatMap(({ from = '' }) => {
        const members = packageAt(from, file.path);
        return members ? { as: packageName(members[0]!), target: targetOf(members) } : [];
      }),
    sees: (from, to) => isTestFile(from) || !isTestFile(to),
  };
}

function packageName(file: FileFacts): string {
  return file.notes?.package?.[0] ?? '';
}

function packageKey(file: FileFacts): string[] {
  return [`${posix.dirname(file.path)} ${packageName(file)}`];
}

function modulesIn(manifest: string, text: string): Module[] {
  const statedIn = posix.dirname(manifest);
  const own = [...text.matchAll(/^module\s+"?([^\s"]+)/gm)].map(([, path]) => ({
    path: path!,
    folder: statedIn,
    statedIn,
  }));
  const replaced = [...text.matchAll(/^\s*(?:replace\s+)?([^\s/]\S*)(?: v\S+)? +=> +(\.\S*)/gm)].map(
    ([, path, folder]) => ({
      path: path!,
      folder: posix.join(statedIn, folder!, '.').replace(/\/$/, ''),
      statedIn,
    }),
  );
  return [...replaced, ...own];
}
