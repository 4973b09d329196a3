import { compareText, groupBy } from '@seismo/common/collections';
import { edgesIn, relationsNamed, shortId, type Relations } from '@seismo/graph/dependency-list';
import type { GraphStore } from '@seismo/graph/graph-store';
import { uidOf } from '@seismo/graph/schema';
import { statement } from '@seismo/graph/statements';
import { directCallers, dispatchedCallers, type CallerRow, type Place } from './callers';
import { MAX_TARGETS, type Target } from './targets';

export const MAX_DEPENDENTS = 400;
/** Enough to fill an answer once the targets are taken out, and to know whether there is more. */
const ENOUGH = MAX_DEPENDENTS + MAX_TARGETS + 1;
const NO_LIMIT = 2 ** 31;
const DISPATCHES = relationsNamed(['dispatches']);

export interface Dependent extends Place {
  scope: string;
  depth: number;
  /** The relations of each of its edges to a file one step nearer to the targets. */
  edges: Relations[];
}

export interface Walk {
  files: Dependent[];
  /** By path, the targets' own included. */
  callers: Map<string, CallerRow[]>;
}

type Row = Place & { id: string; dependencies: string };
type DirectRow = Row & { calls: boolean };

/** The nearest dependents of one repository's targets: more than `MAX_DEPENDENTS`, if it has that many. */
export async function walkFrom(
  graph: GraphStore,
  scopes: string[],
  targets: [Target, ...Target[]],
  depth: number,
): Promise<Walk> {
  const each = targets
    .filter(({ importedBy }) => importedBy > 0)
    .map(({ scope, id }) => ({ target: uidOf(scope, id) }));
  const read = async <T>(name: string, slots: Record<string, number>) =>
    each.length > 0 ? graph.read<T>(statement(name, { scopes, each }, slots)) : [];

  async function importers(limit: number): Promise<DirectRow[]> {
    // A file has a row for each target that it depends on.
    const rows = await read<DirectRow>('code/direct-dependents', { limit: limit * each.length });
    return inRank(rows).slice(0, limit);
  }

  const readDistant = async () =>
    depth > 1 ? read<Row & { depth: number }>('code/distant-dependents', { depth, limit: ENOUGH }) : [];

  /** Few importers cannot fill the answer, so nothing waits for them. Many may make the rest needless. */
  async function readAll() {
    if (targets.reduce((sum, { importedBy }) => sum + importedBy, 0) < ENOUGH) {
      return Promise.all([importers(ENOUGH), readDistant(), directCallers(graph, scopes, targets)]);
    }
    const direct = await importers(ENOUGH);
    const last = direct[ENOUGH - 1];
    const isWholeFiles = targets.every(({ symbols }) => symbols.length === 0);
    const [distant, callers] = await Promise.all([
      last ? [] : readDistant(),
      directCallers(graph, scopes, targets, isWholeFiles && last?.calls ? last : undefined),
    ]);
    // An edge says whether it calls into the file, not into a named symbol, so the cut may have lost a symbol's caller.
    const placed = new Set([...direct, ...targets].map(({ filePath }) => filePath));
    const isWhole = callers.every(({ filePath }) => placed.has(filePath));
    return [isWhole ? direct : await importers(NO_LIMIT), distant, callers] as const;
  }

  const [[direct, distant, callers], dispatched] = await Promise.all([
    readAll(),
    dispatchedCallers(graph, scopes, targets),
  ]);
  const [{ scope }] = targets;
  const depths = new Map(targets.map(({ id }) => [shortId(id), 0]));
  const files = new Map<string, Dependent>();
  const reach = ({ filePath, modulePath, isTest, holdsTests }: Place, distance: number, edges: Relations[]) =>
    files.set(filePath, { scope, filePath, modulePath, isTest, holdsTests, depth: distance, edges });
  const visit = (row: Row, distance: number) => {
    if (depths.has(shortId(row.id))) return;
    depths.set(shortId(row.id), distance);
    reach(
      row,
      distance,
      edgesIn(row.dependencies, (id) => depths.get(id) === distance - 1),
    );
  };
  for (const row of direct) visit(row, 1);
  for (const row of distant.toSorted((a, b) => a.depth - b.depth)) visit(row, row.depth);
  for (const [path, [place]] of groupBy(dispatched, ({ filePath }) => filePath)) {
    const known = files.get(path);
    if (!targets.some(({ filePath }) => filePath === path))
      reach(place, 1, [...(known?.depth === 1 ? known.edges : []), DISPATCHES]);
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
