import { posix } from 'node:path';
import type { FileFacts } from '@seismo/facts/file-facts';
import type { Layout } from '@seismo/facts/language';
import type { FactsBuilder } from '../syntax/builder';
import { nearestFolder } from '../syntax/folders';
import type { SyntaxNode } from '../syntax/node';

const MANIFEST = /(^|\/)Package(@swift-[\d.]+)?\.swift$/;
const SOURCE_FOLDERS = ['Sources', 'Source', 'src', 'srcs'];
const DEFAULT_FOLDERS = new Map([
  ['.target', SOURCE_FOLDERS],
  ['.executableTarget', SOURCE_FOLDERS],
  ['.macro', SOURCE_FOLDERS],
  ['.testTarget', ['Tests', ...SOURCE_FOLDERS]],
  ['.plugin', ['Plugins']],
]);
/** The module of files in no package's target, as those of an Xcode project. */
const APPLICATION = '(application)';

/** A manifest is Swift, so its targets are noted as it is read: each as its name and a folder it may be in. */
export function noteTargets(root: SyntaxNode, b: FactsBuilder): void {
  if (!MANIFEST.test(b.facts.path)) return;
  for (const call of root.descendants('call_expression')) {
    const defaults = DEFAULT_FOLDERS.get(call.children[0]?.text.replace(/^Target\./, '.') ?? '');
    const args = call.child('call_suffix')?.child('value_arguments')?.children ?? [];
    const [name, path] = ['name', 'path'].map(
      (label) =>
        /^"([^"\\]*)"$/.exec(
          args.find((each) => each.field('name')?.text === label)?.field('value')?.text ?? '',
        )?.[1],
    );
    const isDependency = call.ancestor('value_argument')?.field('name')?.text === 'dependencies';
    if (!defaults || !name || isDependency) continue;
    for (const folder of path === undefined ? defaults.map((each) => `${each}/${name}`) : [path]) {
      b.note(
        'targets',
        `${name}\n${posix.join(posix.dirname(b.facts.path), folder, '.').replace(/\/$/, '')}`,
      );
    }
  }
}

export function swiftLayout(files: readonly FileFacts[]): Layout {
  const targets = new Map(
    files
      .flatMap(({ notes }) => notes?.targets ?? [])
      .map((note) => note.split('\n').reverse() as [string, string]),
  );
  const moduleOf = (path: string): string => {
    if (MANIFEST.test(path)) return path;
    return targets.get(nearestFolder(path, targets) ?? '')?.replace(/\W/g, '_') ?? APPLICATION;
  };
  const modules = new Map(files.map(({ path }) => [path, moduleOf(path)]));
  const imported = new Map([...modules.values()].map((module) => [module, new Set([module])]));
  for (const { path, imports } of files) {
    for (const {
      path: [module = ''],
    } of imports)
      imported.get(modules.get(path)!)!.add(module);
  }

  return {
    moduleOf: ({ path }) => [moduleOf(path)],
    resolveImport: ({ path }) =>
      imported.has(path[0] ?? '') ? { kind: 'absolute', path } : { kind: 'external', name: path[0] ?? '' },
    // A library does not see what its tests add to its types.
    sees: (from, to) => imported.get(modules.get(from) ?? '')?.has(modules.get(to) ?? '') ?? true,
  };
}
