import { groupBy } from '@seismo/common/collections';
import { qualifiedName } from '@seismo/data-model/names';
import type { MergedTable } from '@seismo/data-model/table';
import type { CodeSymbol, Reference } from '@seismo/facts/analysis';
import { MAX_NAME_LENGTH, type GraphEdge, type NodeRef } from '@seismo/graph/schema';
import type { NodeBuilder } from '../code-graph/node-builder';
import type { ModelAnalysis } from './model-analyzer';

interface CodeFile {
  path: string;
  symbols: CodeSymbol[];
  references: Reference[];
}

interface Link {
  type: 'MAPS_TO' | 'QUERIES';
  from: NodeRef;
  table: MergedTable;
  via: string;
  line?: number;
}

const tableRef = (builder: NodeBuilder, key: string): NodeRef => builder.ref('Table', '', key);

/** Adds the Table and Column nodes. Returns the edges that files and symbols have to them, by where they start. */
export function addTables(
  builder: NodeBuilder,
  { tables, mentions }: ModelAnalysis,
  files: readonly CodeFile[],
): Map<NodeRef, GraphEdge[]> {
  if (tables.length === 0) return new Map();
  addNodes(builder, tables);
  const byPath = new Map(files.map((file) => [file.path, file]));
  const nodeOf = (path: string, symbol?: CodeSymbol): NodeRef =>
    symbol ? builder.ref('Symbol', path, symbol.key) : builder.ref('File', path);
  /** Outermost first. */
  const around = (path: string, line: number): CodeSymbol[] =>
    (byPath.get(path)?.symbols ?? [])
      .filter(({ startLine, endLine }) => startLine <= line && line <= endLine)
      .sort((a, b) => b.endLine - b.startLine - (a.endLine - a.startLine));

  const links: Link[] = [];
  const mapped = new Map<NodeRef, MergedTable[]>();
  const modelFiles = new Set<string>();
  for (const table of tables) {
    const map = (from: NodeRef, via: string): void => void links.push({ type: 'MAPS_TO', from, table, via });
    const models = modelSymbols(table, byPath);
    if (!models.some(({ path }) => path === table.filePath))
      map(
        nodeOf(table.filePath, around(table.filePath, table.lineStart)[0]),
        table.className ? 'model' : 'definition',
      );
    for (const { path, symbol } of models) {
      map(nodeOf(path, symbol), 'model');
      modelFiles.add(path);
      const members = byPath.get(path)!.symbols.filter(({ parent }) => parent === symbol.key);
      for (const ref of [symbol, ...members].map((each) => nodeOf(path, each)))
        mapped.set(ref, [...(mapped.get(ref) ?? []), table]);
    }
    const migrations = new Set(table.changedBy);
    for (const path of migrations) map(nodeOf(path), 'migration');
    for (const { filePath, line } of table.columns)
      if (filePath && !migrations.has(filePath))
        map(nodeOf(filePath, around(filePath, line)[0]), 'inheritance');
  }

  for (const { path, symbols, references } of files) {
    const uses = references.filter(({ to }) => modelFiles.has(to.path));
    const byKey = new Map(uses.length > 0 ? symbols.map((symbol) => [symbol.key, symbol]) : []);
    for (const { from, to, line } of uses) {
      const user = nodeOf(path, byKey.get(from ?? ''));
      for (const table of mapped.get(builder.ref('Symbol', to.path, to.key)) ?? [])
        if (!mapped.get(user)?.includes(table))
          links.push({ type: 'QUERIES', from: user, table, via: 'model', line });
    }
  }
  for (const { path, line, table, via } of mentions)
    links.push({ type: 'QUERIES', from: nodeOf(path, around(path, line).at(-1)), table, via, line });

  const edgesOf = (own: Link[]): GraphEdge[] =>
    [...groupBy(own, ({ type, table }) => `${type} ${table.key}`).values()].map((same) => {
      const [{ type, table, via }] = same;
      const lines = [...new Set(same.flatMap(({ line }) => line ?? []))].sort((a, b) => a - b);
      return { type, to: tableRef(builder, table.key), via, ...(type === 'QUERIES' && { lines }) };
    });
  return new Map([...groupBy(links, ({ from }) => from)].map(([from, own]) => [from, edgesOf(own)]));
}

function modelSymbols(
  table: MergedTable,
  files: Map<string, CodeFile>,
): { path: string; symbol: CodeSymbol }[] {
  const own = {
    name: table.className ?? (table.source === 'sql' ? table.name : ''),
    filePath: table.filePath,
  };
  return [own, ...(table.otherModels ?? [])].flatMap(({ name, filePath: path }) => {
    const named = files.get(path)?.symbols.filter((each) => each.name === name) ?? [];
    const overlapping = named.find(
      ({ startLine, endLine }) =>
        path === table.filePath && startLine <= table.lineEnd && table.lineStart <= endLine,
    );
    const symbol = overlapping ?? named.find(({ kind }) => kind !== 'property' && kind !== 'method');
    return symbol ? { path, symbol } : [];
  });
}

function addNodes(builder: NodeBuilder, tables: readonly MergedTable[]): void {
  const columnRef = (key: string, name: string): NodeRef => builder.ref('Column', key, name);
  const columnsByKey = new Map(
    tables.map(({ key, columns }) => [key, new Map(columns.map((each) => [each.name, each]))]),
  );
  for (const table of tables) {
    const { key, filePath, lineStart, lineEnd, relations } = table;
    const columns = [...columnsByKey.get(key)!.values()];
    for (const { name, type, nullable, primaryKey, line, filePath: elsewhere } of columns) {
      const targets = relations.flatMap(({ columns: own, targetKey = '', targetColumns }) => {
        const target = targetColumns[own.indexOf(name)];
        return target !== undefined && columnsByKey.get(targetKey)?.has(target)
          ? columnRef(targetKey, target)
          : [];
      });
      const place = { filePath: elsewhere ?? filePath, startLine: line, endLine: line };
      builder.add(
        columnRef(key, name),
        {
          name,
          qualifiedName: `${qualifiedName(table)}.${name}`,
          ...place,
          dataType: type,
          nullable,
          primaryKey,
        },
        [...new Set(targets)].map((to) => ({ type: 'REFERENCES', to })),
      );
    }
    builder.add(
      tableRef(builder, key),
      {
        name: table.name.slice(0, MAX_NAME_LENGTH),
        qualifiedName: qualifiedName(table),
        filePath,
        startLine: lineStart,
        endLine: lineEnd,
        definition: JSON.stringify(table),
      },
      columns.map(({ name }) => ({ type: 'CONTAINS', to: columnRef(key, name) })),
    );
  }
}
