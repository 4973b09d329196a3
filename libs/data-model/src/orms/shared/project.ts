import type { SourceTree } from '@seismo/facts/source-tree';
import type { SyntaxNode } from '@seismo/languages/syntax/node';
import { parse } from '@seismo/languages/syntax/parse';
import type { BuildContext, ModelPlugin, PluginFile, PluginResult } from '../../plugin';

/** How the files of one language become facts, for all of its ORMs. */
export interface Reader<Facts> {
  extensions: readonly string[];
  grammar: string | ((path: string) => string);
  manifest: RegExp;
  read(root: SyntaxNode): Facts;
}

export interface Project<Facts> extends Pick<BuildContext<Facts>, 'serviceOf' | 'warn'> {
  /** The files that the marker chose. */
  files: readonly PluginFile<Facts>[];
  tree: SourceTree;
  /** The facts of any file, or of `LIBRARY`. */
  read(path: string): Facts | undefined;
}

export interface Orm<Facts> extends Pick<ModelPlugin, 'id' | 'marker'> {
  /** Outlines, in the language itself, of base classes that come from packages and bring columns. */
  library?: string;
  build(project: Project<Facts>): PluginResult;
}

export const LIBRARY = '';

/** Migrations keep copies of models as they once were. */
export const isInMigrations = (path: string): boolean => /(^|\/)(\w*migrations?|alembic)\//i.test(path);

export function defineOrm<Facts>(reader: Reader<Facts>, orm: Orm<Facts>): ModelPlugin<Facts> {
  const { read, ...language } = reader;
  return {
    ...language,
    id: orm.id,
    marker: orm.marker,
    extract: (file) => read(file.root),
    async build(files, context) {
      const loaded = new Map<string, Facts | undefined>(files.map((file) => [file.path, file.facts]));
      const grammar = typeof reader.grammar === 'string' ? reader.grammar : reader.grammar(LIBRARY);
      const library = orm.library ? (await parse(grammar, orm.library)).root : undefined;
      loaded.set(LIBRARY, library && read(library));
      return buildUntilLoaded(orm, files, context, loaded);
    },
  };
}

/**
 * Parsing is asynchronous, and only a build finds out which other files it needs. So it runs again
 * once they are loaded: a round for each step of the longest chain of imports that it follows.
 */
async function buildUntilLoaded<Facts>(
  orm: Orm<Facts>,
  files: readonly PluginFile<Facts>[],
  context: BuildContext<Facts>,
  loaded: Map<string, Facts | undefined>,
): Promise<PluginResult> {
  for (;;) {
    const wanted = new Set<string>();
    const warnings = new Map<string, Parameters<typeof context.warn>>();
    const result = orm.build({
      files,
      tree: context.tree,
      serviceOf: context.serviceOf,
      warn: (...warning) => void warnings.set(warning.join(), warning),
      read(path) {
        if (!loaded.has(path)) wanted.add(path);
        return loaded.get(path);
      },
    });
    for (const path of wanted) loaded.set(path, await context.load(path));
    if (wanted.size > 0) continue;
    for (const warning of warnings.values()) context.warn(...warning);
    return result;
  }
}

/** Works a thing out once for each object. While it is being worked out, it is undefined: input may be cyclic. */
export function cached<Key extends object, Value>(
  compute: (key: Key) => Value,
): (key: Key) => Value | undefined {
  const known = new WeakMap<Key, Value | undefined>();
  return (key) => {
    if (!known.has(key)) known.set(key, undefined).set(key, compute(key));
    return known.get(key);
  };
}

/** The candidate that shares most leading folders with a path; the first on a tie. */
export function nearest<T extends { path: string }>(candidates: readonly T[], path: string): T | undefined {
  const folders = path.split('/');
  const shared = (other: T): number => {
    const at = other.path.split('/').findIndex((folder, depth) => folder !== folders[depth]);
    return at < 0 ? Infinity : at;
  };
  return candidates.reduce<T | undefined>(
    (best, each) => (best && shared(best) >= shared(each) ? best : each),
    undefined,
  );
}
