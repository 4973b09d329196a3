import { compareText, groupBy } from '@seismo/common/collections';
import type { GraphStore } from '@seismo/graph/graph-store';
import { uidOf } from '@seismo/graph/schema';
import { statement } from '@seismo/graph/statements';
import { ownerOf, type View } from '../view';
import { callersOf, type CallerRow, type Place } from './callers';
import { MAX_TARGETS, type Target } from './targets';

export const MAX_DEPENDENTS = 400;

export interface Dependent extends Place {
  depth: number;
  /** The relations of each of its edges to a file one step nearer to the targets. */
  edges: string[][];
}

export interface Dependents {
  files: Dependent[];
  callersIn: (file: Pick<Place, 'scope' | 'filePath'>) => CallerRow[];
  isCut: boolean;
}

type DirectRow = Place & { relations: string[] };
type DistantRow = Place & { depth: number; dependencies: string };

const keyOf = ({ scope, filePath }: Pick<Place, 'scope' | 'filePath'>) => `${scope} ${filePath}`;

/** The files that depend on the targets. The nearest come first, and of those, the ones with callers. */
export async function findDependents(
  graph: GraphStore,
  view: View,
  targets: Target[],
  depth: number,
): Promise<Dependents> {
  const { scopes } = view;
  const fromEachTarget = async <Row>(query: string, slots?: Record<string, number>) => {
    const reads = targets.map(({ scope, id }) =>
      graph.read<Row>(statement(query, { scopes, target: uidOf(scope, id) }, slots)),
    );
    return (await Promise.all(reads)).flat();
  };
  const isTarget = new Set(targets.map(keyOf));
  const files = new Map<string, Dependent>();
  const reach = (place: Place, distance: number): Dependent | undefined => {
    const key = keyOf(place);
    const { scope, filePath, modulePath, isTest, holdsTests } = place;
    if (!isTarget.has(key) && !files.has(key)) {
      files.set(key, { scope, filePath, modulePath, isTest, holdsTests, depth: distance, edges: [] });
    }
    return files.get(key);
  };

  async function walk(): Promise<void> {
    for (const row of await fromEachTarget<DirectRow>('code/direct-dependents'))
      reach(row, 1)?.edges.push(row.relations);
    if (depth === 1 || files.size > MAX_DEPENDENTS) return;

    // Enough to fill the answer once targets and nearer files are taken out, and to know whether there is more.
    const limit = MAX_DEPENDENTS + MAX_TARGETS + 1;
    const rows = await fromEachTarget<DistantRow>('code/distant-dependents', { depth, limit });
    for (const row of rows.sort((a, b) => a.depth - b.depth)) {
      const file = files.has(keyOf(row)) ? undefined : reach(row, row.depth);
      for (const [filePath = '', ...relations] of file ? (JSON.parse(row.dependencies) as string[][]) : []) {
        if (files.get(keyOf({ scope: row.scope, filePath }))?.depth === row.depth - 1)
          file?.edges.push(relations);
      }
    }
  }

  const [{ direct, dispatched }] = await Promise.all([callersOf(graph, scopes, targets), walk()]);
  for (const [key, [row]] of groupBy(dispatched, keyOf)) {
    if (files.get(key)?.depth !== 1) files.delete(key);
    reach(row, 1)?.edges.push(['dispatches']);
  }

  const callers = groupBy([...direct, ...dispatched], keyOf);
  const ordered = [...files].map(([key, file]) => {
    const { name } = ownerOf(view, file.scope).source;
    return {
      file,
      order: `${file.depth} ${Number(!callers.has(key))} ${Number(file.isTest)} ${name}\0${file.filePath}`,
    };
  });
  return {
    files: ordered
      .sort((a, b) => compareText(a.order, b.order))
      .slice(0, MAX_DEPENDENTS)
      .map(({ file }) => file),
    callersIn: (file) => callers.get(keyOf(file)) ?? [],
    isCut: files.size > MAX_DEPENDENTS,
  };
}

export const relationsOf = (files: readonly Dependent[]): string[] =>
  [...new Set(files.flatMap(({ edges }) => edges.flat()))].sort();
