import { posix } from 'node:path';
import type { FileFacts } from '@seismo/facts/file-facts';
import type { Layout } from '@seismo/facts/language';
import type { SourceTree } from '@seismo/facts/source-tree';
import { parse } from 'jsonc-parser';
import * as z from 'zod';
import { nearestFolder } from '../syntax/folders';
import { PROJECT_ROOT, routerName } from './imports';

const prefixes = z.record(z.string(), z.union([z.string(), z.array(z.string())])).catch({});
const autoload = z.object({ 'psr-4': prefixes, 'psr-0': prefixes }).optional().catch(undefined);
const manifest = z.object({ autoload, 'autoload-dev': autoload }).catch({});

/** Classes under `prefix` are loaded from `folder`, which PSR-0 follows with the prefix again. */
interface Rule {
  prefix: string;
  folder: string;
  keepsPrefix: boolean;
}

export function isComposerManifest(path: string): boolean {
  return posix.basename(path) === 'composer.json';
}

/** Files declare their namespaces. Composer's rules say which file is loaded when several declare one class. */
export function composerLayout(files: readonly FileFacts[], tree: SourceTree): Layout {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const projects = new Map(
    tree.paths.filter(isComposerManifest).map((path) => [posix.dirname(path), rulesOf(path, tree)]),
  );
  const projectOf = (path: string): string => nearestFolder(path, projects) ?? '.';

  const autoloaded = (name: string, from: string): string | undefined =>
    projects
      .get(projectOf(from))
      ?.filter(({ prefix }) => name.startsWith(prefix))
      .map(({ prefix, folder, keepsPrefix }) => {
        const rest = keepsPrefix ? name.replace(/_(?!.*\\)/g, '/') : name.slice(prefix.length);
        return posix.join(folder, `${rest.replaceAll('\\', '/')}.php`);
      })
      .find((path) => byPath.has(path));

  return {
    moduleOf: () => [],
    resolveImport({ from, path }, file) {
      if (from === undefined) {
        const loaded = autoloaded(path.join('\\'), file.path);
        return { kind: 'absolute', path, files: loaded ? [loaded] : undefined };
      }
      const candidates = from.startsWith(PROJECT_ROOT)
        ? [posix.join(projectOf(file.path), from.slice(1))]
        : [posix.dirname(file.path), ...(from.startsWith('.') ? [] : [projectOf(file.path)])].map((folder) =>
            posix.join(folder, from),
          );
      const included = candidates.find((candidate) => byPath.has(candidate));
      if (!included || from.startsWith('/')) return { kind: 'unknown' };
      return path.length
        ? { kind: 'absolute', path: [routerName(included)], files: [included] }
        : { kind: 'files', files: [included] };
    },
    sees(from, to) {
      if (from === to) return true;
      const namespace = byPath.get(to)?.scopes.find(({ kind }) => kind === 'namespace')?.name ?? [];
      const name = [...namespace, posix.basename(to, '.php')].join('\\');
      const loaded = autoloaded(name, from);
      if (loaded) return loaded === to;
      return projectOf(from) === projectOf(to) || autoloaded(name, to) === to;
    },
  };
}

function rulesOf(path: string, tree: SourceTree): Rule[] {
  const sections = Object.values(manifest.parse(parse(tree.read(path) ?? '')));
  const rules = (['psr-4', 'psr-0'] as const).flatMap((standard) =>
    sections
      .flatMap((section) => Object.entries(section?.[standard] ?? {}))
      .flatMap(([prefix, folders]) =>
        [folders].flat().map((folder) => ({
          prefix,
          folder: posix.join(posix.dirname(path), folder),
          keepsPrefix: standard === 'psr-0',
        })),
      ),
  );
  return rules.sort((a, b) => b.prefix.length - a.prefix.length);
}
