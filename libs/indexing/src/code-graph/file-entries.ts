import type { CodeSymbol, FileAnalysis, Reference } from '@seismo/facts/analysis';
import { MAX_NAME_LENGTH } from '@seismo/graph/schema';
import type { AnalysedFile, RepositoryAnalysis } from '../analysis/repository-analyzer';
import { codeSummary } from './code-summary';
import { moduleFinder } from './modules';
import { dependencies } from './reference-edges';

interface Storable {
  summary: string;
  symbols: CodeSymbol[];
  references: Reference[];
  overrides: Reference[];
  dependencies: ReturnType<typeof dependencies>;
}

export interface FileEntry extends Omit<AnalysedFile, 'summary'>, Storable {
  modulePath: string;
  importedBy: number;
}

// An analysis is replaced when anything that it refers to goes, so these hold for as long as it does.
const symbolsByKey = new WeakMap<FileAnalysis, Map<string, CodeSymbol>>();
const storables = new WeakMap<FileAnalysis, Storable>();

function remembered<T>(memory: WeakMap<FileAnalysis, T>, analysis: FileAnalysis, make: () => T): T {
  return memory.get(analysis) ?? (memory.set(analysis, make()).get(analysis) as T);
}

const symbolsOf = (analysis: FileAnalysis) =>
  remembered(symbolsByKey, analysis, () => {
    const named = analysis.symbols.filter(({ name }) => name && name.length <= MAX_NAME_LENGTH);
    return new Map(named.map((symbol) => [symbol.key, symbol]));
  });

/** Each file with what can be stored of it, and its place in the repository. */
export function fileEntries({ files, paths }: RepositoryAnalysis): FileEntry[] {
  const moduleOf = moduleFinder(paths);
  const symbols = new Map(files.map(({ path, analysis }) => [path, analysis && symbolsOf(analysis)]));
  const storable = (analysis: FileAnalysis): Storable => {
    const references = analysis.references.filter(({ to }) => symbols.get(to.path)?.has(to.key));
    return {
      summary: codeSummary(analysis),
      symbols: [...symbolsOf(analysis).values()],
      references,
      overrides: references.filter(({ type }) => type === 'OVERRIDES'),
      dependencies: dependencies(analysis, references).filter(({ target }) => symbols.has(target)),
    };
  };

  const entries = files.map((file): FileEntry => {
    const { analysis, path, summary = '' } = file;
    const own = analysis
      ? remembered(storables, analysis, () => storable(analysis))
      : { summary, symbols: [], references: [], overrides: [], dependencies: [] };
    return Object.assign({ modulePath: moduleOf(path), importedBy: 0 }, file, own);
  });
  const byPath = new Map(entries.map((entry) => [entry.path, entry]));
  for (const entry of entries) {
    for (const { target } of entry.dependencies) (byPath.get(target) as FileEntry).importedBy++;
  }
  return entries;
}
