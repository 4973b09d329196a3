import { posix } from 'node:path';
import type { SourceTree } from '@seismo/facts/source-tree';
import { Configs } from '@seismo/languages/typescript/modules/configs';
import { isScript } from '@seismo/languages/typescript/files';
import { Manifests } from '@seismo/languages/typescript/modules/manifests';

const ENDINGS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.mjs', '.cjs', '/index.ts', '/index.js'];

/** Finds the file behind a specifier: relative, by a tsconfig's aliases, or in a package of the repository. */
export function importResolver(
  tree: SourceTree,
): (specifier: string, importer: string) => string | undefined {
  const scripts = new Set(tree.paths.filter(isScript));
  const manifests = new Manifests(tree);
  const configs = new Configs(tree, manifests);
  const packages = new Map([...manifests.packages].map(([folder, { name }]) => [name, folder]));

  function* candidates(specifier: string, importer: string): Generator<string> {
    if (specifier.startsWith('.')) return yield posix.join(posix.dirname(importer), specifier);
    const { baseUrl, paths } = configs.governing(importer) ?? {};
    for (const [pattern, targets] of Object.entries(paths?.patterns ?? {})) {
      const [prefix = '', suffix] = pattern.split('*');
      if (
        suffix === undefined
          ? specifier !== prefix
          : !specifier.startsWith(prefix) || !specifier.endsWith(suffix)
      )
        continue;
      const matched = specifier.slice(prefix.length, specifier.length - (suffix?.length ?? 0));
      for (const target of targets) yield posix.join(baseUrl ?? paths!.from, target.replace('*', matched));
    }
    if (baseUrl) yield posix.join(baseUrl, specifier);
    const [, name, inside = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(specifier) ?? [];
    const folder = packages.get(name);
    // A package that imports its own name from the root is an ORM's own repository, and stays external.
    if (folder && folder !== '.')
      for (const root of ['src', '.', 'lib']) yield posix.join(folder, root, inside.replace(/^\/dist\b/, ''));
  }

  return (specifier, importer) => {
    for (const candidate of candidates(specifier, importer)) {
      const stem = candidate.replace(/\.[cm]?[jt]s$|\/$/, '');
      const found = ENDINGS.map((ending) => posix.normalize(stem + ending)).find((path) => scripts.has(path));
      if (found) return found;
    }
    return undefined;
  };
}
