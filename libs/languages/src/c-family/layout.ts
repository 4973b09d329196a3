import { posix } from 'node:path';
import type { FileFacts, Import } from '@seismo/facts/file-facts';
import type { ImportTarget, Layout } from '@seismo/facts/language';
import type { SourceTree } from '@seismo/facts/source-tree';
import { foldersAbove } from '../syntax/folders';
import { readIncludeFolders } from './include-folders';

/** All files share the global namespace. What a file sees is what its includes reach. */
export function includeLayout(files: readonly FileFacts[], tree: SourceTree): Layout {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const declared = readIncludeFolders(tree);
  const anywhere = [...new Set([...declared.values()].flat())];
  const found = new Map<string, string | undefined>();
  const reach = new Map<string, Set<string>>();

  /** `written` keeps its quotes or angle brackets. */
  function search(written: string, from: string): string | undefined {
    const name = written.slice(1, -1);
    const isQuoted = written.startsWith('"');
    const above = foldersAbove(from);
    const within = (folders: readonly string[]) => [
      ...new Set(folders.map((folder) => posix.join(folder, name)).filter((path) => byPath.has(path))),
    ];
    const [nearest] = within([
      ...(isQuoted ? above.slice(0, 1) : []),
      ...above.flatMap((each) => declared.get(each) ?? []),
    ]);
    if (nearest) return nearest;
    // A bare `<name.h>` is likelier the system's than one in a folder that no build file puts on the path.
    const conventional = isQuoted || name.includes('/') ? ['include', '.', 'src'] : ['include'];
    const [usual] = within(above.flatMap((each) => conventional.map((folder) => posix.join(each, folder))));
    if (usual) return usual;
    // A library hands its include path on to the targets that link it, wherever they are.
    const linked = within(anywhere);
    return linked.length === 1 ? linked[0] : undefined;
  }

  function included(written: string, from: string): string | undefined {
    const key = `${posix.dirname(from)}\0${written}`;
    if (!found.has(key)) found.set(key, search(written, from));
    return found.get(key) === from ? undefined : found.get(key);
  }

  function reachOf(path: string): Set<string> {
    let reached = reach.get(path);
    if (reached) return reached;
    reach.set(path, (reached = new Set([path])));
    for (const each of reached) {
      for (const { from } of byPath.get(each)?.imports ?? []) {
        const header = from && included(from, each);
        if (header) reached.add(header);
      }
    }
    return reached;
  }

  function resolveImport({ from, path }: Import, file: FileFacts): ImportTarget {
    if (!from) return path[0] === '' ? { kind: 'absolute', path: path.slice(1) } : { kind: 'relative', path };
    const header = included(from, file.path);
    if (header) return { kind: 'files', files: [header] };
    return from.startsWith('<') ? { kind: 'external', name: from.slice(1, -1) } : { kind: 'unknown' };
  }

  return { moduleOf: () => [], resolveImport, sees: (from, to) => reachOf(from).has(to) };
}
