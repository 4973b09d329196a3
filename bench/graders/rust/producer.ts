import { readFileSync } from 'node:fs';
import path from 'node:path';
import { trackedFiles } from '../checkout';
import type { Truth, TruthProducer } from '../truth';
import { DEFINITION_ROLE, type Document, indexWithRustAnalyzer, type Occurrence } from './scip';

/** A name before `(` or a macro's `!`. Comments, strings and characters are matched only to be skipped. */
const WRITTEN_CALL =
  /\/\/.*|\/\*[^]*?\*\/|\bb?r(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.|[^'\\])'|\b(?<name>[A-Za-z_]\w*)(?=\s*(?:::\s*<[^;{}]*?>\s*)?\(|!\s*[([{])/g;

interface Definition {
  path: string;
  name: string;
  hasBody: boolean;
}

export const rustProducer: TruthProducer = {
  language: 'rust',
  tool: 'rust-analyzer',
  extensions: ['.rs'],
  produce(checkout) {
    const tracked = new Set(trackedFiles(checkout));
    const sources = indexWithRustAnalyzer(checkout)
      .filter((document) => tracked.has(document.path))
      // In Latin-1 a string's offsets are the file's byte offsets, which SCIP counts.
      .map((document) => new Source(document, readFileSync(path.join(checkout, document.path), 'latin1')));
    const definitions = new Map<string, Definition[]>();
    for (const [symbol, definition] of sources.flatMap((source) => source.definitions())) {
      definitions.set(symbol, [...(definitions.get(symbol) ?? []), definition]);
    }
    const result: Truth = { files: sources.map((source) => source.path), truth: [], allowed: [], open: [] };
    for (const source of sources) recordCalls(source, definitions, result);
    return result;
  },
};

function recordCalls(source: Source, definitions: ReadonlyMap<string, Definition[]>, result: Truth): void {
  for (const { name, occurrences } of source.writtenCalls()) {
    if (occurrences.some(isDefinition)) continue;
    if (occurrences.every(isLocal)) result.open.push([source.path, name]);
    for (const { symbol } of occurrences) {
      const targets = definitions.get(symbol) ?? [];
      // A symbol names its package but not its crate, so two tests' functions may share one.
      if (targets.some((target) => target.path === source.path && target.hasBody)) continue;
      const isFunction = symbol.endsWith(').');
      const isCertain = isFunction && new Set(targets.map((target) => target.path)).size === 1;
      for (const target of targets) {
        if (isFunction && !target.hasBody) result.open.push([source.path, name]);
        else result[isCertain ? 'truth' : 'allowed'].push([source.path, target.path, target.name]);
      }
    }
  }
}

const isDefinition = (occurrence: Occurrence): boolean => (occurrence.roles & DEFINITION_ROLE) !== 0;
const isLocal = (occurrence: Occurrence): boolean => occurrence.symbol.startsWith('local ');

class Source {
  readonly path: string;
  private readonly lineStarts: number[];

  constructor(
    private readonly document: Document,
    private readonly text: string,
  ) {
    this.path = document.path;
    this.lineStarts = [0, ...[...text.matchAll(/\n/g)].map((match) => match.index + 1)];
  }

  definitions(): [symbol: string, Definition][] {
    return this.document.occurrences
      .filter((occurrence) => isDefinition(occurrence) && !isLocal(occurrence))
      .map(({ symbol, range, extent }) => {
        const name = this.text.slice(this.start(range), this.end(range));
        return [symbol, { path: this.path, name, hasBody: this.text[this.end(extent) - 1] !== ';' }];
      });
  }

  writtenCalls(): { name: string; occurrences: Occurrence[] }[] {
    const byStart = new Map<number, Occurrence[]>();
    for (const occurrence of this.document.occurrences) {
      const start = this.start(occurrence.range);
      byStart.set(start, [...(byStart.get(start) ?? []), occurrence]);
    }
    return [...this.text.matchAll(WRITTEN_CALL)].flatMap(({ groups, index }) =>
      groups?.name ? [{ name: groups.name, occurrences: byStart.get(index) ?? [] }] : [],
    );
  }

  private start([line = 0, column = 0]: number[]): number {
    return (this.lineStarts[line] ?? 0) + column;
  }

  private end(range: number[]): number {
    return this.start(range.length === 3 ? [range[0]!, range[2]!] : range.slice(2));
  }
}
