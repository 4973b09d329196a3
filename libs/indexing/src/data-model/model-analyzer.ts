import { posix } from 'node:path';
import { groupBy } from '@seismo/common/collections';
import { buildDataModel, type DataModel } from '@seismo/data-model/build';
import type { ModelFacts } from '@seismo/data-model/extract';
import { mentionResolver, mentionsIn, type Mention } from '@seismo/data-model/mentions';
import { qualifiedName } from '@seismo/data-model/names';
import { WARNING_PREFIX } from '@seismo/data-model/schema-files';
import type { MergedTable } from '@seismo/data-model/table';
import type { FileAnalysis } from '@seismo/facts/analysis';
import type { SourceTree } from '@seismo/facts/source-tree';
import type { IndexWarning } from '../warnings';

export interface ModelAnalysis {
  tables: MergedTable[];
  /** Where code names a table in a query, or on an ORM's client. */
  mentions: { path: string; line: number; table: MergedTable; via: 'sql' | 'client' }[];
  warnings: IndexWarning[];
}

interface File {
  path: string;
  blob: string;
  text: string;
  role: string;
  modelFacts?: ModelFacts;
  analysis?: FileAnalysis;
}

const TABLES_IN_SUMMARY = 12;

/** Builds one repository's data model, and again only when a file that it was built from has changed. */
export class ModelAnalyzer {
  private last?: {
    model: DataModel;
    facts: ModelFacts[];
    paths: string;
    read: Map<string, string | undefined>;
  };
  private mentions = new Map<string, Mention[]>();

  /** Also gives each schema file its analysis, and makes a table's users depend on that file. */
  async analyze(files: File[], tree: SourceTree): Promise<ModelAnalysis> {
    const { tables, warnings } = await this.model(
      files.flatMap(({ modelFacts }) => modelFacts ?? []),
      tree,
    );
    const mentions = tables.length > 0 ? this.mentionsOf(files, tables) : [];
    const schemaFiles = new Map(
      files.filter(({ role }) => role === 'schema').map((file) => [file.path, file]),
    );
    const definedIn = groupBy(tables, ({ filePath }) => filePath);
    const changedIn = groupBy(
      tables.flatMap((table) => (table.changedBy ?? []).map((path) => ({ path, table }))),
      ({ path }) => path,
    );
    for (const [path, file] of schemaFiles)
      file.analysis = schemaAnalysis(
        path,
        definedIn.get(path) ?? [],
        changedIn.get(path)?.map(({ table }) => table) ?? [],
      );

    const uses = groupBy(
      mentions.filter(({ table }) => schemaFiles.has(table.filePath)),
      ({ path }) => path,
    );
    for (const file of files) {
      const used = uses.get(file.path)?.map(({ table }) => ({ path: table.filePath, via: 'use' as const }));
      if (used && file.analysis)
        file.analysis = { ...file.analysis, imports: [...file.analysis.imports, ...used] };
    }
    return {
      tables,
      mentions,
      warnings: warnings.map(({ filePath, line, message }) => ({
        path: filePath,
        message: `${WARNING_PREFIX}${line ? `, line ${line}` : ''}: ${message}`,
      })),
    };
  }

  private async model(facts: ModelFacts[], tree: SourceTree): Promise<DataModel> {
    const { last } = this;
    const paths = facts.length > 0 ? tree.paths.join('\0') : '';
    const sameFacts =
      last?.facts.length === facts.length && facts.every((each, at) => each === last.facts[at]);
    if (sameFacts && last.paths === paths && [...last.read].every(([path, text]) => tree.read(path) === text))
      return last.model;

    const read = new Map<string, string | undefined>();
    const watched = { paths: tree.paths, read: (path: string) => read.set(path, tree.read(path)).get(path) };
    this.last = { model: await buildDataModel(facts, watched), facts, paths, read };
    return this.last.model;
  }

  private mentionsOf(files: File[], tables: MergedTable[]): ModelAnalysis['mentions'] {
    const [known, tableOf] = [this.mentions, mentionResolver(tables)];
    const migrations = new Set(tables.flatMap(({ changedBy }) => changedBy ?? []));
    this.mentions = new Map();
    return files.flatMap(({ path, blob, text, role }) => {
      if (role === 'document' || migrations.has(path) || /(^|\/)\w*migrat(ions?|e)\//i.test(path)) return [];
      const key = `${blob} ${path}`;
      const mentions = known.get(key) ?? mentionsIn(path, text);
      this.mentions.set(key, mentions);
      return mentions.flatMap((mention) => {
        const table = tableOf(mention, path);
        return table
          ? { path, line: mention.line, table, via: mention.source === 'sql' ? 'sql' : 'client' }
          : [];
      });
    });
  }
}

/** A schema file's symbols are the tables that it defines. */
function schemaAnalysis(path: string, defined: MergedTable[], changed: MergedTable[]): FileAnalysis {
  const names = [...new Set([...defined, ...changed].map(qualifiedName))];
  const more = names.length > TABLES_IN_SUMMARY ? ` and ${names.length - TABLES_IN_SUMMARY} more` : '';
  const byName = groupBy(defined, (table) => table.className ?? qualifiedName(table));
  return {
    path,
    language: posix.extname(path).slice(1).toLowerCase(),
    doc:
      names.length > 0
        ? `Defines or alters ${names.slice(0, TABLES_IN_SUMMARY).join(', ')}${more}.`
        : undefined,
    holdsTests: false,
    symbols: [...byName]
      .map(([key, [table]]) => ({
        key,
        name: table.className ?? table.name,
        qualifiedName: key,
        kind: 'entity' as const,
        signature: `table ${qualifiedName(table)}`,
        startLine: table.lineStart,
        endLine: table.lineEnd,
        exported: true,
      }))
      .sort((a, b) => a.startLine - b.startLine),
    imports: [],
    references: [],
    unboundCalls: [],
    warnings: [],
  };
}
