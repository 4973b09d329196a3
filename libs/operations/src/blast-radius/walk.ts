import { compareText, groupBy } from '@seismo/common/collections';
import type { GraphStore } from '@seismo/graph/graph-store';
import { uidOf } from '@seismo/graph/schema';
import { statement } from '@seismo/graph/statements';
import { directCallers, dispatchedCallers, type CallerRow, type Place } from './callers';
import { MAX_TARGETS, type Target } from './targets';

export const MAX_DEPENDENTS = 400;
/** Enough to fill an answer once the targets are taken out, and to know whether there is more. */
const ENOUGH = MAX_DEPENDENTS + MAX_TARGETS + 1;
const NO_LIMIT = 2 ** 31;

export interface Reached extends Place {
  depth: number;
  /** The relations of each of its edges to a file one step nearer to the targets. */
  edges: string[][];
}

export interface Walk {
  files: Reached[];
  /** By path, the targets' own included. */
  callers: Map<string, CallerRow[]>;
}

type Row = Place & { dependencies: string };
type DirectRow = Row & { calls: boolean; importedBy: number };

/** The nearest dependents of one repository's targets: more than `MAX_DEPENDENTS`, if it has that many. */
export async function walkFrom(
  graph: GraphStore,
  scopes: string[],
  targets: Target[],
  depth: number,
): Promise<Walk> {
  const each = targets
    .filter(({ importedBy }) => importedBy > 0)
    .map(({ scope, id }) => ({ target: uidOf(scope, id) }));
  const read = async <T>(name: string, slots: Record<string, number>) =>
    each.length > 0 ? graph.read<T>(statement(name, { scopes, each }, slots)) : [];

  async function importersAndCallers() {
    // An edge says whether it calls into the file, not into a named symbol, so for those no importer can be left out.
    const isCuttable = targets.every(({ symbols }) => symbols.length === 0);
    // A file can have a row as a caller and another as a mere importer.
    const limit = isCuttable ? ENOUGH * Math.min(each.length, 2) : NO_LIMIT;
    const direct = inRank(await read<DirectRow>('code/direct-dependents', { limit })).slice(
      0,
      isCuttable ? ENOUGH : undefined,
    );
    const last = isCuttable && direct.length === ENOUGH && direct.at(-1)?.calls ? direct.at(-1) : undefined;
    const goesOn = depth > 1 && direct.length < ENOUGH && direct.some(({ importedBy }) => importedBy > 0);
    const [callers, distant] = await Promise.all([
      directCallers(graph, scopes, targets, last),
      goesOn ? read<Row & { depth: number }>('code/distant-dependents', { depth, limit: ENOUGH }) : [],
    ]);
    return {
      callers,
      rows: [...direct.map((row) => ({ ...row, depth: 1 })), ...distant.sort((a, b) => a.depth - b.depth)],
    };
  }

  const [{ rows, callers }, dispatched] = await Promise.all([
    importersAndCallers(),
    dispatchedCallers(graph, scopes, targets),
  ]);
  const depths = new Map(targets.map(({ filePath }) => [filePath, 0]));
  const files = new Map<string, Reached>();
  for (const { dependencies, ...row } of rows) {
    if (depths.has(row.filePath)) continue;
    depths.set(row.filePath, row.depth);
    const nearer = (JSON.parse(dependencies) as string[][]).filter(
      ([path = '']) => depths.get(path) === row.depth - 1,
    );
    files.set(row.filePath, { ...row, edges: nearer.map((edge) => edge.slice(1)) });
  }
  for (const [path, [place]] of groupBy(dispatched, ({ filePath }) => filePath)) {
    const known = depths.get(path) === 1 ? files.get(path)?.edges : undefined;
    if (depths.get(path) !== 0)
      files.set(path, { ...place, depth: 1, edges: [...(known ?? []), ['dispatches']] });
  }
  return {
    files: [...files.values()],
    callers: groupBy([...callers, ...dispatched], ({ filePath }) => filePath),
  };
}

/** Each file once: callers first, then files that are not tests. */
function inRank(rows: DirectRow[]): DirectRow[] {
  rows.sort(
    (a, b) =>
      Number(b.calls) - Number(a.calls) ||
      Number(a.isTest) - Number(b.isTest) ||
      compareText(a.filePath, b.filePath),
  );
  return [...groupBy(rows, ({ filePath }) => filePath).values()].map(([first]) => first);
}
