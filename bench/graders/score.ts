import type { CallEdge, Truth } from './truth';

export interface Score {
  precision: number;
  recall: number;
  right: CallEdge[];
  wrong: CallEdge[];
  missed: CallEdge[];
  /** Claimed edges that the tool can neither confirm nor refute. */
  ungraded: CallEdge[];
}

const keyOf = (parts: readonly string[]): string => parts.join('\0');
const share = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);

/** Grades the distinct edges that join two different graded files. */
export function score(truth: Truth, claims: readonly CallEdge[]): Score {
  const files = new Set(truth.files);
  const graded = (edges: readonly CallEdge[]) =>
    new Map(
      edges
        .filter(([from, to]) => from !== to && files.has(from) && files.has(to))
        .map((edge) => [keyOf(edge), edge]),
    );
  const expected = graded(truth.truth);
  const claimed = graded(claims);
  const excused = new Set([...truth.allowed, ...truth.open].map(keyOf));

  const [right, wrong, ungraded]: [CallEdge[], CallEdge[], CallEdge[]] = [[], [], []];
  for (const [key, edge] of claimed) {
    if (expected.has(key)) right.push(edge);
    else if (excused.has(key) || excused.has(keyOf([edge[0], edge[2]]))) ungraded.push(edge);
    else wrong.push(edge);
  }
  return {
    precision: share(right.length, right.length + wrong.length),
    recall: share(right.length, expected.size),
    right,
    wrong,
    missed: [...expected].filter(([key]) => !claimed.has(key)).map(([, edge]) => edge),
    ungraded,
  };
}

const CONSTRUCTOR_NAMES = new Set(['__init__', '__new__', 'constructor', '__construct', '<init>', '.ctor']);

/** The name under which a callee is graded: a constructor goes by its class's. */
export function gradedName(callee: { path: string; name: string; qualifiedName: string }): string {
  const isConstructor =
    CONSTRUCTOR_NAMES.has(callee.name) || (callee.name === 'initialize' && callee.path.endsWith('.rb'));
  return (isConstructor && callee.qualifiedName.split(/::|\./).filter(Boolean).at(-2)) || callee.name;
}
