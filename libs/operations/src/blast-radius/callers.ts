import type { GraphStore } from '@seismo/graph/graph-store';
import { uidOf } from '@seismo/graph/schema';
import { statement } from '@seismo/graph/statements';
import { compareText } from '@seismo/common/collections';
import type { Caller } from './answer-schema';
import type { Target } from './targets';

export interface Place {
  filePath: string;
  modulePath: string;
  isTest: boolean;
  holdsTests: boolean;
}

export type CallerRow = Caller & Pick<Place, 'filePath'>;

const selectionsOf = (targets: readonly Target[]) =>
  targets.flatMap(({ scope, id, symbols }) => {
    const names = symbols.length > 0 ? new Set(symbols.map(({ qualifiedName }) => qualifiedName)) : ['.'];
    // A class stands for its members too.
    return [...names].map((name) => ({
      target: uidOf(scope, id),
      wholeFile: symbols.length === 0,
      name,
      prefix: `${name}.`,
    }));
  });

/** Who calls into the targets. With `last`, only the callers in that file and those that rank before it. */
export function directCallers(
  graph: GraphStore,
  scopes: string[],
  targets: readonly Target[],
  last?: Place,
): Promise<CallerRow[]> {
  const cut = { uncut: !last, last: last?.filePath ?? '.', lastIsTest: last?.isTest ?? false };
  return graph.read(statement('code/callers', { scopes, each: selectionsOf(targets), ...cut }));
}

/** Who calls a member that one of the targets' overrides. Their files need not depend on a target, so they carry their place. */
export async function dispatchedCallers(
  graph: GraphStore,
  scopes: string[],
  targets: readonly Target[],
): Promise<(Caller & Place)[]> {
  const each = selectionsOf(targets.filter(({ overrides }) => overrides));
  return each.length > 0 ? graph.read(statement('code/callers-through-overrides', { scopes, each })) : [];
}

/** In the order of their file, each once. */
export function inOrder(rows: readonly Caller[]): Caller[] {
  if (rows.length === 0) return [];
  const keyed = rows.map(({ symbol, lineStart, lineEnd, calls, callLines, via, through }) => {
    const key = `${String(callLines[0]).padStart(9)} ${callLines.join()} ${lineStart} ${symbol} ${calls} ${through} ${via}`;
    const caller: Caller = { symbol, lineStart, lineEnd, calls, callLines, via };
    if (through) caller.through = through;
    return [key, caller] as const;
  });
  return [...new Map(keyed)].sort(([a], [b]) => compareText(a, b)).map(([, caller]) => caller);
}
