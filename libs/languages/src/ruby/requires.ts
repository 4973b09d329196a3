import { posix } from 'node:path';
import type { FileFacts } from '@seismo/facts/file-facts';
import type { Layout } from '@seismo/facts/language';
import type { SourceTree } from '@seismo/facts/source-tree';
import type { FactsBuilder } from '../syntax/builder';
import { nearestFolder } from '../syntax/folders';
import type { SyntaxNode } from '../syntax/node';
import { calledName, literalText, positionalArguments } from './syntax';

/** Test runners and Rails put these on the load path. */
const PROJECT_FOLDERS = ['lib', 'test', 'spec'];

export function isRubyManifest(path: string): boolean {
  return /(^|\/)Gemfile$|\.gemspec$/.test(path);
}

/** The name under which a routes file stands as a router. */
export function routerName(path: string): string {
  return `routes of ${path}`;
}

/** A path that starts with a dot is relative to the file. */
export function readRequire(b: FactsBuilder, call: SyntaxNode): void {
  const name = calledName(call);
  if (!/^(require(_relative|_dependency)?|load|autoload)$/.test(name) || call.field('receiver')) return;
  const argument = positionalArguments(call).at(-1);
  let from = literalText(argument);
  if (from && name === 'require_relative') from = `./${from}`;
  if (argument?.text.startsWith('File.expand_path')) {
    const [path, base] = positionalArguments(argument);
    const start = { __dir__: '.', __FILE__: './file' }[base?.text ?? ''];
    from = start && literalText(path) && `${start}/${literalText(path)}`;
  }
  if (from && argument?.type === 'simple_symbol') return;
  if (from) b.import(call, { from, path: [] });
}

export function rubyLayout(files: readonly FileFacts[], tree: SourceTree): Layout {
  const sources = new Set(files.map(({ path }) => path));
  const manifests = tree.paths.filter(isRubyManifest);
  const projects = new Set(manifests.map((path) => posix.dirname(path)));
  const gems = manifests.filter((path) => path.endsWith('.gemspec'));
  const gemFolders = gems.flatMap((path) =>
    requirePaths(tree.read(path) ?? '').map((folder) => posix.join(posix.dirname(path), folder)),
  );
  const projectOf = (path: string): string => nearestFolder(path, projects) ?? '.';

  // A module that is included at the top level lends its constants to every file.
  const included = [...new Set(files.flatMap(({ notes }) => notes?.included ?? []))].map(
    (name) => ({ target: { kind: 'absolute', path: name.split('::').filter(Boolean) } }) as const,
  );

  return {
    moduleOf: () => [],
    implicitImports: () => included,
    resolveImport({ from = '', path }, file) {
      const isRelative = from.startsWith('.');
      const folders = isRelative
        ? [posix.dirname(file.path)]
        : [...PROJECT_FOLDERS.map((folder) => posix.join(projectOf(file.path), folder)), ...gemFolders];
      const found = folders
        .map((folder) => posix.join(folder, /\.(rb|rake)$/.test(from) ? from : `${from}.rb`))
        .find((candidate) => sources.has(candidate));
      if (!found) return isRelative ? { kind: 'unknown' } : { kind: 'external', name: from };
      return path.length
        ? { kind: 'absolute', path: [routerName(found)], files: [found] }
        : { kind: 'files', files: [found] };
    },
    // Two applications in one repository each have their own `User`, while a gem is there for all.
    sees: (from, to) => !to.includes('app/') || projectOf(from) === projectOf(to),
  };
}

function requirePaths(gemspec: string): string[] {
  const written = /\.require_paths?\s*=\s*(?:%w)?(.+)/.exec(gemspec)?.[1];
  return written?.replaceAll('.freeze', '').match(/[\w./-]+/g) ?? ['lib'];
}
