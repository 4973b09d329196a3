import { compareText, groupBy } from '@seismo/common/collections';
import { namesOfRelations } from '@seismo/graph/dependency-list';
import type { GraphStore } from '@seismo/graph/graph-store';
import { ownerOf, type View } from '../view';
import type { CallerRow } from './callers';
import type { Target } from './targets';
import { MAX_DEPENDENTS, walkFrom, type Dependent } from './walk';

export interface Dependents {
  files: Dependent[];
  callersIn: (file: Pick<Dependent, 'scope' | 'filePath'>) => CallerRow[];
  isCut: boolean;
}

/** The files that depend on the targets. The nearest come first, and of those, the ones with callers. */
export async function findDependents(
  graph: GraphStore,
  view: View,
  targets: Target[],
  depth: number,
): Promise<Dependents> {
  const byScope = [...groupBy(targets, ({ scope }) => scope)];
  const walks = new Map(
    await Promise.all(
      byScope.map(async ([scope, own]) => [scope, await walkFrom(graph, view.scopes, own, depth)] as const),
    ),
  );
  const ranked = [...walks].flatMap(([scope, { files, callers }]) => {
    const { name } = ownerOf(view, scope).source;
    return files.map((file) => ({
      file,
      rank: `${file.depth} ${Number(!callers.has(file.filePath))} ${Number(file.isTest)} ${name}\0${file.filePath}`,
    }));
  });
  return {
    files: ranked
      .sort((a, b) => compareText(a.rank, b.rank))
      .slice(0, MAX_DEPENDENTS)
      .map(({ file }) => file),
    callersIn: ({ scope, filePath }) => walks.get(scope)?.callers.get(filePath) ?? [],
    isCut: ranked.length > MAX_DEPENDENTS,
  };
}

export const relationsOf = (files: readonly Dependent[]): string[] =>
  namesOfRelations(files.reduce((all, { edges }) => edges.reduce((bits, edge) => bits | edge, all), 0));
