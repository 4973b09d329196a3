import { compareText } from '@seismo/common/collections';
import type { SourceTree } from '@seismo/facts/source-tree';
import { runPlugins, type ModelFacts } from './extract';
import type { ModelPlugin, PluginResult } from './plugin';
import { MODEL_PLUGINS } from './registry';
import { serviceFinder } from './services';
import type { ModelWarning, Table } from './table';

export interface DataModel {
  tables: Table[];
  warnings: ModelWarning[];
}

export async function buildDataModel(facts: readonly ModelFacts[], tree: SourceTree): Promise<DataModel> {
  if (facts.length === 0) return { tables: [], warnings: [] };
  const sorted = facts.toSorted((a, b) => compareText(a.path, b.path));
  const warnings = sorted.flatMap((file) => file.warnings);
  const serviceOf = serviceFinder(tree.paths);
  const results: PluginResult[] = [];
  for (const plugin of MODEL_PLUGINS)
    results.push(await buildWith(plugin, sorted, tree, serviceOf, warnings));
  return { tables: results.flatMap((result) => result.tables ?? []), warnings };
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
