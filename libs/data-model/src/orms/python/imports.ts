import { posix } from 'node:path';
import { groupBy } from '@seismo/common/collections';
import type { SourceTree } from '@seismo/facts/source-tree';
import { folderOf } from '../../services';
import { cached, nearest } from '../shared/project';

/** A project's own `db/sqlalchemy/` or `enum.py` must not be taken for these. */
const PACKAGES = /^(django|sqlalchemy|sqlmodel|peewee|tortoise|typing|enum|datetime|uuid|decimal)(\.|$)/;

const indexOf = cached((tree: SourceTree) => {
  const files = tree.paths.filter((path) => path.endsWith('.py'));
  const modules = files.map((path) => ({ path, stem: path.replace(/(\/__init__)?\.py$/, '') }));
  return { files: new Set(files), byName: groupBy(modules, ({ stem }) => posix.basename(stem)) };
});

/** The file of a module, as another file imports it. */
export function findModule(tree: SourceTree, module: string, from: string): string | undefined {
  if (PACKAGES.test(module)) return undefined;
  const { files, byName } = indexOf(tree)!;
  const dots = /^\.*/.exec(module)![0].length;
  const tail = module.slice(dots).replaceAll('.', '/');
  if (dots > 0) {
    const stem = posix.join(folderOf(from), '../'.repeat(dots - 1), tail, '.');
    return [posix.join(stem, '__init__.py'), `${stem}.py`].find((path) => files.has(path));
  }
  const candidates = byName.get(posix.basename(tail))?.filter(({ stem }) => {
    if (!`/${stem}`.endsWith(`/${tail}`)) return false;
    const root = stem.slice(0, -tail.length);
    return from.startsWith(root) || !files.has(`${root}__init__.py`);
  });
  return nearest(candidates ?? [], from)?.path;
}
