import { posix } from 'node:path';
import { compareText } from '@seismo/common/collections';
import type { SourceTree } from '@seismo/facts/source-tree';
import { runPlugins, type ModelFacts } from './extract';
import { groupDescriptions } from './merge/group';
import { linkTables } from './merge/link';
import { mergeGroup } from './merge/merge';
import type { ModelPlugin, PluginResult } from './plugin';
import { MODEL_PLUGINS } from './registry';
import { replayMigrations } from './replay/histories';
import { ownerFinder, serviceFinder } from './services';
import type { MergedTable, ModelWarning } from './table';

export interface DataModel {
  tables: MergedTable[];
  warnings: ModelWarning[];
}

export async function buildDataModel(facts: readonly ModelFacts[], tree: SourceTree): Promise<DataModel> {
  if (facts.length === 0) return { tables: [], warnings: [] };
  const sorted = facts.toSorted((a, b) => compareText(a.path, b.path));
  const warnings = sorted.flatMap((file) => file.warnings);
  const patterns = [...new Set(MODEL_PLUGINS.flatMap((plugin) => plugin.manifest ?? []))];
  const manifests = tree.paths.filter((path) => patterns.some((each) => each.test(posix.basename(path))));
  const [serviceOf, ownerOf] = [serviceFinder(manifests), ownerFinder(manifests)];
  const results: PluginResult[] = [];
  for (const plugin of MODEL_PLUGINS)
    results.push(await buildWith(plugin, sorted, tree, serviceOf, warnings));

  const models = results
    .flatMap((result) => result.tables ?? [])
    .map((table) => ({ table, service: ownerOf(table.filePath) }));
  const histories = replayMigrations(
    results.flatMap((result) => result.migrations ?? []),
    ownerOf,
  );
  const tables = linkTables(groupDescriptions(models, histories).map(mergeGroup));

  const known = new Set(tables.map((table) => table.name.toLowerCase()));
  for (const { table, ...warning } of histories.flatMap((history) => history.orphans)) {
    if (!known.has(table.toLowerCase())) warnings.push(warning);
    known.add(table.toLowerCase());
  }
  return {
    tables,
    warnings: warnings.sort((a, b) => compareText(a.filePath, b.filePath) || (a.line ?? 0) - (b.line ?? 0)),
  };
}

async function buildWith(
  plugin: ModelPlugin,
  facts: readonly ModelFacts[],
  tree: SourceTree,
  serviceOf: (path: string) => string,
  warnings: ModelWarning[],
): Promise<PluginResult> {
  const files = facts
    .filter((file) => plugin.id in file.byPlugin)
    .map((file) => ({ path: file.path, facts: file.byPlugin[plugin.id] }));
  if (!files[0]) return {};
  const loaded = new Map(files.map((file) => [file.path, file.facts]));
  const load = async (path: string): Promise<unknown> => {
    if (!loaded.has(path)) {
      const text = tree.read(path);
      loaded.set(path, text && (await runPlugins([plugin], path, text)).byPlugin[plugin.id]);
    }
    return loaded.get(path) || undefined;
  };
  const warn = (filePath: string, line: number | undefined, message: string): void =>
    void warnings.push({ filePath, line, message });
  try {
    return await plugin.build(files, { tree, load, serviceOf, warn });
  } catch (error) {
    warn(
      files[0].path,
      undefined,
      `The ${plugin.id} models could not be turned into tables: ${String(error)}.`,
    );
    return {};
  }
}
