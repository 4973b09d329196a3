import { compareText } from '@seismo/common/collections';
import type { GraphStore } from '@seismo/graph/graph-store';
import { uidOf } from '@seismo/graph/schema';
import { statement } from '@seismo/graph/statements';
import type { Caller } from './answer-schema';
import type { Target } from './targets';

export interface Place {
  scope: string;
  filePath: string;
  modulePath: string;
  isTest: boolean;
  holdsTests: boolean;
}

export type CallerRow = Caller & Pick<Place, 'scope' | 'filePath'>;

export interface Callers {
  direct: CallerRow[];
  /** Their files need not depend on the target at all, so they carry their own place. */
  dispatched: (Caller & Place)[];
}

/** Who calls into the targets: directly, or through a member that one of their own overrides. */
export async function callersOf(
  graph: GraphStore,
  scopes: string[],
  targets: readonly Target[],
): Promise<Callers> {
  const selections = targets.flatMap(({ scope, id, symbols }) => {
    const names = symbols.length > 0 ? new Set(symbols.map(({ qualifiedName }) => qualifiedName)) : ['.'];
    // A class stands for its members too.
    return [...names].map((name) => ({
      scope,
      target: uidOf(scope, id),
      wholeFile: !symbols.length,
      name,
      prefix: `${name}.`,
    }));
  });
  const read = async <Row extends CallerRow>(query: string) => {
    const answers = selections.map(async ({ scope, ...params }) => {
      const rows = await graph.read<Row>(statement(query, { scopes, ...params }));
      return rows.map((row) => Object.assign(row, { scope }));
    });
    return (await Promise.all(answers)).flat();
  };
  const [direct, dispatched] = await Promise.all([
    read('code/callers'),
    read<Caller & Place>('code/callers-through-overrides'),
  ]);
  return { direct, dispatched };
}

/** In the order of their file, each once. */
export function inOrder(rows: readonly Caller[]): Caller[] {
  const keyed = rows.map(({ symbol, lineStart, lineEnd, calls, callLines, via, through }) => {
    const key = [String(callLines[0]).padStart(9), callLines, lineStart, symbol, calls, through, via].join(
      ' ',
    );
    return [key, { symbol, lineStart, lineEnd, calls, callLines, via, ...(through && { through }) }] as const;
  });
  return [...new Map(keyed)].sort(([a], [b]) => compareText(a, b)).map(([, caller]) => caller);
}
