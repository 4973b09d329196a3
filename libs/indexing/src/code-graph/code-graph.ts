import { posix } from 'node:path';
import { compareText, groupBy } from '@seismo/common/collections';
import type { CodeSymbol, Reference } from '@seismo/facts/analysis';
import { moduleName, type GraphEdge, type GraphNode, type NodeRef } from '@seismo/graph/schema';
import { searchDocument, type SearchDocument } from '@seismo/search/documents';
import type { AnalysedFile, RepositoryAnalysis } from '../analysis/repository-analyzer';
import { addTables } from '../data-model/table-nodes';
import type { IndexWarning } from '../warnings';
import { codeSummary } from './code-summary';
import { holdsTests, isSecondary, isTestFile } from './file-kinds';
import { moduleFinder, moduleSummary } from './modules';
import { NodeBuilder, type RepositoryIdentity } from './node-builder';
import { dependencies, referenceEdges } from './reference-edges';
import { leadingSentences } from './sentences';

export interface CodeGraph {
  nodes: GraphNode[];
  /** By file id. Made on demand, since an update needs few. */
  searchDocuments: Map<string, () => SearchDocument>;
  warnings: IndexWarning[];
}

interface FileEntry extends AnalysedFile {
  summary: string;
  symbols: CodeSymbol[];
  references: Reference[];
  dependencies: ReturnType<typeof dependencies>;
  modulePath: string;
  importedBy: number;
}

const MAX_NAME_LENGTH = 1024;
const UNBOUND_SITES_KEPT = 20;

const contains = (to: NodeRef): GraphEdge => ({ type: 'CONTAINS', to });

/** A repository's graph: a function of its analysis alone. */
export function buildCodeGraph(repository: RepositoryIdentity, analysis: RepositoryAnalysis): CodeGraph {
  const builder = new NodeBuilder(repository);
  const files = fileEntries(analysis);
  builder.attach(addTables(builder, analysis.dataModel, files));
  const unbound = addUnboundCalls(builder, files);
  const searchDocuments: CodeGraph['searchDocuments'] = new Map();
  for (const file of files) {
    const { id } = addFile(builder, file, unbound);
    searchDocuments.set(id, () => searchDocumentOf(id, file));
  }

  const modules = [...groupBy(files, ({ modulePath }) => modulePath)].map(([folder, members]) =>
    builder.add(
      builder.ref('Module', folder),
      {
        name: moduleName(folder, repository.name),
        filePath: folder,
        summary: moduleSummary(folder, members),
      },
      members.map(({ path }) => contains(builder.ref('File', path))),
    ),
  );
  const moduleEdges = modules.map(({ label, id }) => contains({ label, id }));
  builder.add({ label: 'Repository', id: repository.id }, { name: repository.name }, moduleEdges);

  const warnings = [...new Map(analysis.warnings.map((w) => [`${w.path}\0${w.message}`, w]))]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, warning]) => warning);
  for (const { path, message } of warnings) {
    builder.add(builder.ref('Warning', path, message), { filePath: path, summary: message });
  }
  return { nodes: builder.nodes, searchDocuments, warnings };
}

function fileEntries({ files, paths }: RepositoryAnalysis): FileEntry[] {
  const moduleOf = moduleFinder(paths);
  // Neo4j cannot index a very long name, and one such value would fail the whole write.
  const symbolsOf = ({ analysis }: AnalysedFile) =>
    (analysis?.symbols ?? []).filter(({ name }) => name && name.length <= MAX_NAME_LENGTH);
  const keys = new Map(files.map((file) => [file.path, new Set(symbolsOf(file).map(({ key }) => key))]));
  const entries = files.map((file): FileEntry => {
    const { analysis, path } = file;
    const references = (analysis?.references ?? []).filter(({ to }) => keys.get(to.path)?.has(to.key));
    return {
      ...file,
      summary: analysis ? codeSummary(analysis) : (file.summary ?? ''),
      symbols: symbolsOf(file),
      references,
      dependencies: analysis
        ? dependencies(analysis, references).filter(({ target }) => keys.has(target))
        : [],
      modulePath: moduleOf(path),
      importedBy: 0,
    };
  });
  const importers = groupBy(
    entries.flatMap((entry) => entry.dependencies),
    ({ target }) => target,
  );
  for (const entry of entries) entry.importedBy = importers.get(entry.path)?.length ?? 0;
  return entries;
}

/** One node for each symbol name that has calls which could not be bound. Returns their number by name. */
function addUnboundCalls(builder: NodeBuilder, files: readonly FileEntry[]): Map<string, number> {
  const names = new Set(files.flatMap(({ symbols }) => symbols.map(({ name }) => name)));
  const calls = files.flatMap(({ path, analysis }) =>
    (analysis?.unboundCalls ?? []).filter(({ name }) => names.has(name)).map((call) => ({ ...call, path })),
  );
  const counts = new Map<string, number>();
  for (const [name, group] of groupBy(calls, (call) => call.name)) {
    const sites = JSON.stringify(
      group.slice(0, UNBOUND_SITES_KEPT).map(({ path, line }) => `${path}:${line}`),
    );
    builder.add(builder.ref('Unbound', '', name), { name, unboundCalls: group.length, sites });
    counts.set(name, group.length);
  }
  return counts;
}

function addFile(builder: NodeBuilder, file: FileEntry, unbound: ReadonlyMap<string, number>): GraphNode {
  const { path, symbols, analysis } = file;
  const symbolRef = ({ key }: CodeSymbol) => builder.ref('Symbol', path, key);
  const keys = new Set(symbols.map(({ key }) => key));
  const references = groupBy(file.references, ({ from }) => (from && keys.has(from) ? from : undefined));
  const members = groupBy(symbols, ({ parent }) => parent);
  // On symbols too, so that a query can place a caller without a hop to its file.
  const place = {
    filePath: path,
    modulePath: file.modulePath,
    isTest: isTestFile(path, analysis),
    holdsTests: holdsTests(path, analysis),
  };

  for (const symbol of symbols) {
    const { key, name, kind, qualifiedName, signature, doc, startLine, endLine, exported } = symbol;
    const summary = doc && leadingSentences(doc);
    builder.add(
      symbolRef(symbol),
      { name, ...place, startLine, endLine, kind, qualifiedName, signature, summary, exported },
      [
        ...(members.get(key) ?? []).map(symbolRef).map(contains),
        ...referenceEdges(references.get(key) ?? [], builder),
      ],
    );
  }

  const names = new Set(symbols.map(({ name }) => name));
  const properties = {
    name: posix.basename(path),
    ...place,
    startLine: 1,
    endLine: file.text.trimEnd().split('\n').length,
    summary: file.summary,
    dependencies: JSON.stringify(file.dependencies.map(({ target, relations }) => [target, ...relations])),
    language: analysis?.language ?? 'markdown',
    unboundCalls: [...names].reduce((sum, name) => sum + (unbound.get(name) ?? 0), 0),
  };
  const edges: GraphEdge[] = [
    ...symbols.map((symbol): GraphEdge => ({ type: 'DEFINES', to: symbolRef(symbol) })),
    ...file.dependencies.map(({ target, ...how }): GraphEdge => ({
      type: 'IMPORTS',
      to: builder.ref('File', target),
      ...how,
    })),
    ...referenceEdges(references.get(undefined) ?? [], builder),
  ];
  // A file's search document is replaced when its node changes, so the node watches all that the document holds.
  return builder.add(builder.ref('File', path), properties, edges, [file.blob, file.importedBy]);
}

function searchDocumentOf(
  id: string,
  { path, text, terms, analysis, importedBy, summary, symbols }: FileEntry,
) {
  const traits = { path, characters: text.length, importedBy, secondary: isSecondary(path, analysis) };
  const outline = symbols.map(({ name, qualifiedName, kind, signature, startLine, endLine }) => ({
    name,
    qualifiedName,
    kind,
    signature,
    startLine,
    endLine,
  }));
  return searchDocument(id, traits, { summary, symbols: outline }, terms);
}
