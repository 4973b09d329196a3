import type { FileAnalysis, Reference } from '@seismo/facts/analysis';
import { sourceTreeOf } from '@seismo/facts/source-tree';
import { extractFacts } from '@seismo/languages/extract';
import { LANGUAGES, languageOf } from '@seismo/languages/registry';
import { resolveFacts } from '@seismo/resolve/resolve';

/*
 * A fixture holds several files, each after a line `#=== path`. A caret line (`# ^ ...` or `// ^ ...`) speaks
 * of the word above the caret, in the nearest line of code:
 *
 *   calls | reads | writes | type | value | extends | implements | overrides  PATH:KEY[, PATH:KEY] [via HOW]
 *   external    no edge from that line to a symbol of that name, and the call is not unbound
 *   unbound     no such edge, and the call is counted as unbound
 *
 * An edge of the expected sort from that line to any other symbol of the same name fails the test.
 */
const CARET = /^\s*(?:#|\/\/)?\s*\^+ +([a-z]+) *(.*?)(?: via (\w+))?$/;
const SORTS: Record<string, string> = { read: 'reads', write: 'writes', type: 'type', value: 'value' };

interface Expectation {
  path: string;
  line: number;
  word: string;
  sort: string;
  targets: string[];
  via?: string;
}

function parseFixture(fixture: string) {
  const files = new Map<string, string>();
  const expectations: Expectation[] = [];
  for (const section of fixture.split(/^#=== /m).slice(1)) {
    const [header, ...lines] = section.split('\n');
    const path = header.trim();
    let code = 0;
    const source = lines.map((line, index) => {
      const caret = CARET.exec(line);
      if (!caret) return ((code = index), line);
      const column = line.indexOf('^');
      const word = [...lines[code].matchAll(/\w+/g)].find((match) => match.index + match[0].length > column);
      const targets = caret[2].split(/, */).filter(Boolean);
      expectations.push({
        path,
        line: code + 1,
        word: word?.[0] ?? '',
        sort: caret[1],
        targets,
        via: caret[3],
      });
      return '';
    });
    files.set(path, source.join('\n'));
  }
  return { files, expectations };
}

function deepFreeze<T>(value: T): T {
  if (value && typeof value === 'object') Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** Facts pass through JSON and are frozen, as cached ones may be. */
export async function analyse(fixture: string): Promise<Record<string, FileAnalysis>> {
  const { files } = parseFixture(fixture);
  const facts = [];
  for (const [path, text] of files) if (languageOf(path)) facts.push(await extractFacts(path, text));
  const analyses = resolveFacts(
    deepFreeze(JSON.parse(JSON.stringify(facts))),
    sourceTreeOf(files),
    LANGUAGES,
  );
  return Object.fromEntries(analyses.map((analysis) => [analysis.path, analysis]));
}

const sortOf = ({ type, access }: Reference) => (access ? SORTS[access] : type.toLowerCase());
const bareName = (key: string) => /(\w*)\W*$/.exec(key.replace(/#\d+$/, ''))![1];

export async function checkResolution(fixture: string): Promise<void> {
  const { expectations } = parseFixture(fixture);
  const analyses = await analyse(fixture);
  expect(expectations).not.toEqual([]);
  expect(
    Object.values(analyses).flatMap(({ path, warnings }) => warnings.map((text) => `${path}: ${text}`)),
  ).toEqual([]);

  const describe = ({ path, line, word }: Expectation, outcome: string) =>
    `${path}:${line} ${word}: ${outcome}`;
  const expected = expectations.map((expectation) => {
    const { sort, targets, via } = expectation;
    if (sort === 'external' || sort === 'unbound') return describe(expectation, sort);
    return describe(expectation, `${sort} ${targets.toSorted().join(', ')}${via ? ` via ${via}` : ''}`);
  });
  const actual = expectations.map((expectation) => {
    const { path, line, word, sort, targets, via } = expectation;
    const names = new Set([word, ...targets.map(bareName)]);
    const named = analyses[path].references.filter(
      (edge) => edge.line === line && names.has(bareName(edge.to.key)),
    );
    const ofSort = named.filter((edge) => sortOf(edge) === sort);
    const edges = ofSort.length ? ofSort : named;
    if (!edges.length) {
      const isUnbound = analyses[path].unboundCalls.some(
        (call) => call.line === line && bareName(call.name) === word,
      );
      return describe(expectation, isUnbound ? 'unbound' : 'external');
    }
    const found = [...new Set(edges.map(({ to }) => `${to.path}:${to.key}`))].sort().join(', ');
    return describe(expectation, `${sortOf(edges[0])} ${found}${via ? ` via ${edges[0].via}` : ''}`);
  });
  expect(actual).toEqual(expected);
}

/** Each route as `GET /users -> path:handler`, sorted. */
export async function routesOf(fixture: string): Promise<string[]> {
  const analyses = Object.values(await analyse(fixture));
  const handlers = analyses.flatMap(({ path, references }) =>
    references
      .filter(({ type }) => type === 'HANDLES')
      .map(({ from, to }) => ({ to, handler: `${path}:${from ?? ''}` })),
  );
  const routes = analyses.flatMap(({ path, symbols }) =>
    symbols
      .filter(({ kind }) => kind === 'route')
      .map(({ key, name }) => {
        const own = handlers.filter(({ to }) => to.path === path && to.key === key);
        return `${name} -> ${own.map(({ handler }) => handler).join(', ')}`.trim();
      }),
  );
  return routes.sort();
}

/** The files that one file depends on, each as `path (import)` or `path (use)`. */
export async function importsOf(path: string, fixture: string): Promise<string[]> {
  return (await analyse(fixture))[path].imports.map((imported) => `${imported.path} (${imported.via})`);
}
