import { posix } from 'node:path';
import { compareText, groupBy } from '@seismo/common/collections';
import { invalidInput } from '@seismo/common/errors';
import type { SymbolKind } from '@seismo/facts/analysis';
import type { GraphStore } from '@seismo/graph/graph-store';
import { nodeId, uidOf } from '@seismo/graph/schema';
import { listOf, statement } from '@seismo/graph/statements';
import { asRepositoryPath, asSymbolName } from '@seismo/search/query';
import { listed, type Names } from '../names';
import { ownerOf, type View } from '../view';

export const MAX_TARGETS = 50;

export interface FileRow {
  scope: string;
  id: string;
  filePath: string;
  language: string;
  isTest: boolean;
  unboundCalls: number;
  importedBy: number;
  overrides: boolean;
  mapsTables: boolean;
}

const FILE_FIELDS: (keyof FileRow)[] = [
  'scope',
  'id',
  'filePath',
  'language',
  'isTest',
  'unboundCalls',
  'importedBy',
  'overrides',
  'mapsTables',
];
const FILE_SLOT = { file: listOf(FILE_FIELDS, (field) => `f.${field} AS ${field}`) };

export interface SymbolRow {
  name: string;
  qualifiedName: string;
  kind: SymbolKind;
  startLine: number;
  endLine: number;
}

export interface Target extends FileRow {
  /** Empty when the whole file is meant. */
  symbols: SymbolRow[];
}

export interface Targets {
  targets: Target[];
  unresolved: string[];
  /** How many files matched, which is more than there are targets when a short name is common. */
  matched: number;
}

export async function findTargets(
  graph: GraphStore,
  view: View,
  given: { paths?: Names; symbol?: Names },
): Promise<Targets> {
  let paths = listed(given.paths);
  const symbols = listed(given.symbol);
  const count = paths.length + symbols.length;
  if (count === 0) throw invalidInput('paths or symbol is required');
  if (count > MAX_TARGETS)
    throw invalidInput(`paths and symbol take at most ${MAX_TARGETS} names together, not ${count}`);

  // A text with a comma is a list, unless a file has that very name.
  const whole = typeof given.paths === 'string' && paths.length > 1 ? [given.paths] : [];
  const [filesAt, definitionsOf] = await Promise.all([
    fileFinder(graph, view, [...paths, ...whole]),
    symbolFinder(graph, view, symbols),
  ]);
  if (whole.some((path) => filesAt(path).length > 0)) paths = whole;

  const targets = new Map<string, Target>();
  const keyOf = ({ scope, id }: FileRow) => scope + id;
  for (const { file, symbol } of symbols.flatMap(definitionsOf)) {
    const target = targets.get(keyOf(file)) ?? { ...file, symbols: [] };
    if (!target.symbols.includes(symbol)) target.symbols.push(symbol);
    target.symbols.sort((a, b) => a.startLine - b.startLine || compareText(a.qualifiedName, b.qualifiedName));
    targets.set(keyOf(file), target);
  }
  for (const file of paths.flatMap(filesAt)) targets.set(keyOf(file), { ...file, symbols: [] });

  const order = (file: FileRow) =>
    `${Number(file.isTest)} ${ownerOf(view, file.scope).source.name}\0${file.filePath}`;
  // When a common name has to be cut, every name that was asked for still keeps a target.
  const firsts = new Set(
    [...paths.map(filesAt), ...symbols.map((name) => definitionsOf(name).map(({ file }) => file))].flatMap(
      (files) =>
        files
          .toSorted((a, b) => compareText(order(a), order(b)))
          .slice(0, 1)
          .map(keyOf),
    ),
  );
  const rank = (file: FileRow) => `${Number(!firsts.has(keyOf(file)))} ${order(file)}`;
  return {
    targets: [...targets.values()].sort((a, b) => compareText(rank(a), rank(b))).slice(0, MAX_TARGETS),
    unresolved: [
      ...paths.filter((path) => !filesAt(path).length),
      ...symbols.filter((name) => !definitionsOf(name).length),
    ],
    matched: targets.size,
  };
}

/** The file with that path; failing that, every file whose path ends with it. */
async function fileFinder(graph: GraphStore, { scopes, ready }: View, given: string[]) {
  const paths = scopes.length > 0 ? given.map(asRepositoryPath) : [];
  const uids = [...ready].flatMap(([scope, { source }]) =>
    paths.map((path) => uidOf(scope, nodeId(source.id, 'File', path))),
  );
  const exact =
    uids.length > 0 ? await graph.read<FileRow>(statement('code/files', { scopes, uids }, FILE_SLOT)) : [];
  const byPath = groupBy(exact, ({ filePath }) => filePath);
  const names = paths.filter((path) => !byPath.has(path)).map((path) => posix.basename(path));
  const namesakes =
    names.length > 0
      ? await graph.read<FileRow>(statement('code/files-named', { scopes, names }, FILE_SLOT))
      : [];
  return (typed: string): FileRow[] => {
    const path = asRepositoryPath(typed);
    return byPath.get(path) ?? namesakes.filter(({ filePath }) => filePath.endsWith(`/${path}`));
  };
}

/** Every symbol with that bare name, or whose qualified name ends with it. */
async function symbolFinder(graph: GraphStore, { scopes }: View, given: string[]) {
  const names = [...new Set(given.flatMap((name) => [name, asSymbolName(name).replace(/.*\./, '')]))];
  const query = statement('code/symbols-named', { scopes, names }, FILE_SLOT);
  const rows = names.length && scopes.length ? await graph.read<FileRow & SymbolRow>(query) : [];
  const definitions = rows.map(({ name, qualifiedName, kind, startLine, endLine, ...file }) => ({
    file,
    symbol: { name, qualifiedName, kind, startLine, endLine },
  }));
  return (name: string) =>
    definitions.filter(
      ({ symbol }) => symbol.name === name || `.${symbol.qualifiedName}`.endsWith(`.${asSymbolName(name)}`),
    );
}
