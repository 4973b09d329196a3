import type { FileAnalysis } from '@seismo/facts/analysis';
import { sourceTreeOf } from '@seismo/facts/source-tree';
import { ScriptAnalyzer } from '@seismo/languages/typescript/analyzer';

/** A fixture holds several files, each after a line `#=== path`. */
export function filesOf(fixture: string): Map<string, string> {
  const sections = fixture.split(/^#=== /m).slice(1);
  return new Map(sections.map((section) => section.split(/\n(.*)/s, 2) as [string, string]));
}

export function analyseAfresh(files: Map<string, string>, timeoutMs?: number) {
  const analyzer = new ScriptAnalyzer(timeoutMs);
  try {
    return analyzer.update(sourceTreeOf(files));
  } finally {
    analyzer.close();
  }
}

export function analyse(fixture: string): Record<string, FileAnalysis> {
  return Object.fromEntries(analyseAfresh(filesOf(fixture)).files.map((file) => [file.path, file]));
}

/** Every edge of a file as `LINE SOURCE SORT PATH:KEY`. A test lists them all, so an edge to a decoy fails it. */
export function edgesOf({ references }: FileAnalysis, sorts?: string[]): string[] {
  return references
    .map((edge) => ({ ...edge, sort: edge.access ?? edge.type.toLowerCase() }))
    .filter(({ sort }) => sorts?.includes(sort) ?? true)
    .map(({ line, from, sort, to }) => `${line} ${from ?? '-'} ${sort} ${to.path}:${to.key}`);
}

/** Checks every call that a file makes, each as `LINE PATH:KEY`, and that no file has a warning. */
export function checkCalls(fixture: string, expected: Record<string, string[]>): void {
  const files = analyse(fixture);
  const callsOf = (path: string) =>
    files[path].references
      .filter(({ type }) => type === 'CALLS')
      .map(({ line, to }) => `${line} ${to.path}:${to.key}`);
  expect(Object.fromEntries(Object.keys(expected).map((path) => [path, callsOf(path)]))).toEqual(expected);
  expect(Object.values(files).flatMap(({ warnings }) => warnings)).toEqual([]);
}

/** Checks every route, each as `GET /users -> path:handler`, in any order. */
export function checkRoutes(fixture: string, expected: string[]): void {
  const files = analyse(fixture);
  const handles = Object.values(files).flatMap(({ path, references }) =>
    references
      .filter(({ type }) => type === 'HANDLES')
      .map(({ from, to }) => ({ to, text: ` -> ${path}:${from}` })),
  );
  const routes = Object.values(files).flatMap(({ path, symbols }) =>
    symbols
      .filter(({ kind }) => kind === 'route')
      .map(
        ({ key, name }) =>
          name +
          handles
            .filter(({ to }) => to.path === path && to.key === key)
            .map(({ text }) => text)
            .join(''),
      ),
  );
  expect(routes.sort()).toEqual(expected.toSorted());
}
