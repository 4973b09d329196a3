import { posix } from 'node:path';
import type { SourceTree } from '@seismo/facts/source-tree';
import type { Symlinks } from '../compiler/compiler';
import type { Configs } from './configs';
import { foldersUpFrom, isScript, mounted } from '../files';
import type { Manifests } from './manifests';

const ENTRY_FIELDS = ['main', 'module', 'types', 'typings', 'exports', 'imports'];
const SOURCE_ENDINGS = [
  '.ts',
  '.tsx',
  '.mts',
  '.cts',
  '.js',
  '.jsx',
  '.mjs',
  '.cjs',
  '/index.ts',
  '/index.tsx',
  '/index.js',
];
const BUILT_ENDING = /(?:\.(?:esm?|cjs|umd|min))*(?:\.d)?\.[cm]?[jt]sx?$/;

export interface PackageLayout {
  /** By repository path. */
  files: Map<string, string>;
  symlinks: Symlinks;
}

/**
 * What an install and a build would have left, so that the compiler can resolve a workspace package:
 * links in `node_modules`, and manifests whose entry points name the sources of the missing output.
 */
export function packageLayout(tree: SourceTree, manifests: Manifests, configs: Configs): PackageLayout {
  const folders = new Set(
    tree.paths.filter(isScript).flatMap((path) => [...foldersUpFrom(posix.dirname(path))]),
  );
  const exists = (path: string) =>
    path.includes('*')
      ? folders.has(posix.dirname(path.replace(/\*.*/, '*')))
      : tree.read(path) !== undefined;

  function sourceOf(folder: string, entry: string): string | undefined {
    const stem = posix.join(folder, entry).replace(BUILT_ENDING, '');
    const byConfig = configs.in(folder).flatMap(({ outDir, rootDir }) => {
      const inside = outDir === undefined ? '..' : posix.relative(outDir, stem);
      if (inside.startsWith('..')) return [];
      return (rootDir ? [rootDir] : [posix.join(folder, 'src'), folder]).map((root) =>
        posix.join(root, inside),
      );
    });
    // A bundler's output folder is not declared anywhere that can be read without running it.
    const segments = posix.relative(folder, stem).split('/');
    const byConvention = [1, 2, 0]
      .filter((dropped) => dropped < segments.length)
      .flatMap((dropped) =>
        ['src', 'lib', '.'].map((root) => posix.join(folder, root, ...segments.slice(dropped))),
      );
    const found = [stem, ...byConfig, ...byConvention]
      .flatMap((candidate) => SOURCE_ENDINGS.map((ending) => candidate + ending))
      .find(exists);
    if (!found) return undefined;
    // The compiler tries every source extension for `.js`, which a pattern needs.
    return `./${posix.relative(folder, found.includes('*') ? found.replace(/\.ts$/, '.js') : found)}`;
  }

  function pointAtSources(folder: string, value: unknown, onlyRelative: boolean): unknown {
    if (typeof value === 'string') {
      const kept = (onlyRelative && !value.startsWith('.')) || exists(posix.join(folder, value));
      return kept ? value : (sourceOf(folder, value) ?? value);
    }
    if (Array.isArray(value)) return value.map((item) => pointAtSources(folder, item, true));
    if (!value || typeof value !== 'object') return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, pointAtSources(folder, item, true)]),
    );
  }

  const files = [...manifests.packages].map(([folder, manifest]): [string, string] => {
    const entries = Object.fromEntries(
      ENTRY_FIELDS.map((field) => [field, pointAtSources(folder, manifest[field], false)]),
    );
    const { main } = entries;
    if (typeof main !== 'string' || !exists(posix.join(folder, main))) {
      entries.main = sourceOf(folder, 'index.js') ?? main;
    }
    return [posix.join(folder, 'package.json'), JSON.stringify({ name: manifest.name, ...entries })];
  });

  const symlinks: Symlinks = {};
  for (const [from, links] of manifests.links) {
    for (const [name, folder] of links) {
      symlinks[mounted(posix.join(from, 'node_modules', name))] = { target: mounted(folder) };
    }
  }
  return { files: new Map(files), symlinks };
}
