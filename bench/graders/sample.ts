import { createHash } from 'node:crypto';
import type { Analysed } from './seismo';

const SAMPLE_SIZE = 50;
/** Found in the text, not by Seismo, so that a call which extraction overlooks can still be drawn. */
const WRITTEN_CALL = /(?<![\w$])([A-Za-z_]\w*[?!]?)\(|(?:\.|->)([a-z_]\w*[?!]?)(?= [{\w:@"']| *$)/g;
const COMMENT_LINE = /^\s*(\/\/|\/?\*|#)/;
const NOT_A_CALL = /\b(def|fn|fun|func|function|event|error|modifier|import|package|case) (self\.)?$/;

/** Edges to check for precision and call sites to check for recall, for a language with no grader. */
export function printSamples({ tree, files, calls }: Analysed, seed: string): void {
  const linesOf = new Map(files.map(({ path }) => [path, (tree.read(path) ?? '').split('\n')]));
  const quote = (path: string, line: number) => `${path}:${line}  ${linesOf.get(path)?.[line - 1]?.trim()}`;

  const edges = calls.filter(({ edge: [from, to] }) => from !== to);
  console.log(`# ${SAMPLE_SIZE} of ${edges.length} cross-file calls`);
  for (const { edge, line, targetLine, qualifiedName } of draw(edges, seed)) {
    console.log(`${quote(edge[0], line)}\n    -> ${qualifiedName}  ${quote(edge[1], targetLine)}`);
  }

  // Only a name that another file declares can be a cross-file call.
  const declaredIn = new Map<string, Set<string>>();
  for (const { path, symbols } of files) {
    for (const { name } of symbols)
      declaredIn.set(name, (declaredIn.get(name) ?? new Set<string>()).add(path));
  }
  const sites = [...linesOf]
    .flatMap(([path, lines]) => writtenCalls(lines).map((site) => ({ path, ...site })))
    .filter(
      ({ path, name }) => (declaredIn.get(name)?.size ?? 0) > Number(declaredIn.get(name)?.has(path) ?? 0),
    );
  console.log(`\n# ${SAMPLE_SIZE} of ${sites.length} call sites whose name another file declares`);
  for (const { path, line, name } of draw(sites, seed)) {
    const bound = calls
      .filter((call) => call.edge[0] === path && call.line === line && call.edge[2] === name)
      .map((call) => `${call.qualifiedName} in ${call.edge[1]}`);
    const isUnbound = files
      .find((file) => file.path === path)
      ?.unboundCalls.some((call) => call.line === line && call.name === name);
    console.log(
      `${quote(path, line)}\n    ${name} -> ${bound.join(', ') || (isUnbound ? 'unbound' : 'no call edge')}`,
    );
  }
}

function writtenCalls(lines: readonly string[]): { line: number; column: number; name: string }[] {
  return lines.flatMap((text, index) =>
    COMMENT_LINE.test(text)
      ? []
      : [...text.matchAll(WRITTEN_CALL)]
          .filter((match) => !NOT_A_CALL.test(text.slice(0, match.index)))
          .map((match) => ({ line: index + 1, column: match.index, name: match[1] ?? match[2]! })),
  );
}

/** Ordering by a seeded hash keeps an item in the sample when others come and go. */
function draw<T>(items: readonly T[], seed: string): T[] {
  return items
    .map((item) => ({
      item,
      rank: createHash('sha256')
        .update(seed + JSON.stringify(item))
        .digest('hex'),
    }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .slice(0, SAMPLE_SIZE)
    .map(({ item }) => item);
}
