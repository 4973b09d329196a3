import { posix } from 'node:path';
import { compareText, groupBy } from '@seismo/common/collections';
import type { CodeSymbol } from '@seismo/facts/analysis';
import { dependencyList } from '@seismo/graph/dependency-list';
import { moduleName, type GraphEdge, type GraphNode, type NodeRef } from '@seismo/graph/schema';
import { searchDocument, type SearchDocument } from '@seismo/search/documents';
import type { RepositoryAnalysis } from '../analysis/repository-analyzer';
import { addTables } from '../data-model/table-nodes';
import type { IndexWarning } from '../warnings';
import { distantOverrides } from './distant-overrides';
import { fileEntries, type FileEntry } from './file-entries';
import { holdsTests, isSecondary, isTestFile } from './file-kinds';
import { moduleSummary } from './modules';
import type { NodeBuilder } from './node-builder';
import { referenceEdges } from './reference-edges';
import { leadingSentences } from './sentences';

export interface CodeGraph {
  nodes: GraphNode[];
  /** By file id. Made on demand, since an update needs few. */
  searchDocuments: Map<string, () => SearchDocument>;
  warnings: IndexWarning[];
}

const UNBOUND_SITES_KEPT = 20;

const lineCount = (text: string): number => 1 + (text.trimEnd().match(/\n/g)?.length ?? 0);
const contains = (to: NodeRef): GraphEdge => ({ type: 'CONTAINS', to });

/** A repository's graph: a function of its analysis alone. */
export function buildCodeGraph(builder: NodeBuilder, analysis: RepositoryAnalysis): CodeGraph {
  const { repository } = builder;
  builder.begin();
  const files = fileEntries(analysis);
  builder.attach(addTables(builder, analysis.dataModel, files));
  builder.attach(distantOverrides(builder, files));
  const unbound = addUnboundCalls(builder, files);
  const searchDocuments: CodeGraph['searchDocuments'] = new Map();
  for (const file of files) {
    const { path, blob, modulePath, importedBy, symbols } = file;
    const unboundCalls = [...new Set(symbols.map(({ name }) => name))].reduce(
      (sum, name) => sum + (unbound.get(name) ?? 0),
      0,
    );
    builder.addGroup(path, [file.analysis, blob, modulePath, importedBy, unboundCalls], () =>
      addFile(builder, file, unboundCalls),
    );
    const { id } = builder.ref('File', path);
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

function addFile(builder: NodeBuilder, file: FileEntry, unboundCalls: number): void {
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

  const fileRef = builder.ref('File', path);
  const imports = file.dependencies.map(({ target, ...how }): GraphEdge => ({
    type: 'IMPORTS',
    to: builder.ref('File', target),
    ...how,
  }));
  const properties = {
    name: posix.basename(path),
    ...place,
    startLine: 1,
    endLine: lineCount(file.text),
    summary: file.summary,
    dependencies: dependencyList(imports),
    mapsTables: [fileRef, ...symbols.map(symbolRef)].some((ref) =>
      builder.attachedTo(ref).some(({ type }) => type === 'MAPS_TO'),
    ),
    language: analysis?.language ?? 'markdown',
    unboundCalls,
    importedBy: file.importedBy,
    overrides: file.overrides.length > 0,
  };
  const edges: GraphEdge[] = [
    ...symbols.map((symbol): GraphEdge => ({ type: 'DEFINES', to: symbolRef(symbol) })),
    ...imports,
    ...referenceEdges(references.get(undefined) ?? [], builder),
  ];
  // A file's search document is replaced when its node changes, so the node watches all that the document holds.
  builder.add(fileRef, properties, edges, file.blob);
}

function searchDocumentOf(
  id: string,
  { path, text, terms = '', analysis, importedBy, summary, symbols }: FileEntry,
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
