import type { SourceTree } from '@seismo/facts/source-tree';
import type { SyntaxNode } from '@seismo/languages/syntax/node';
import type { Migration } from './migration';
import type { Table } from './table';

export interface ModelFile {
  path: string;
  text: string;
  /** The file's tree in the plugin's `grammar`. Throws for a plugin that names none. */
  readonly root: SyntaxNode;
  warn(line: number, message: string): void;
}

export interface PluginFile<Facts> {
  path: string;
  facts: Facts;
}

export interface BuildContext<Facts> {
  tree: SourceTree;
  /** The facts of any file, even one that `marker` passed over: a base class, an enum, settings. */
  load(path: string): Promise<Facts | undefined>;
  /** The folder of the nearest manifest, '' for the root. */
  serviceOf(path: string): string;
  warn(filePath: string, line: number | undefined, message: string): void;
}

export interface PluginResult {
  tables?: Table[];
  migrations?: Migration[];
}

/** One ORM or schema format. */
export interface ModelPlugin<Facts = unknown> {
  id: string;
  extensions: readonly string[];
  /** The tree-sitter grammar that `file.root` is in: the one that the language itself uses. */
  grammar?: string | ((path: string) => string | undefined);
  /** Names of the files that mark a service's folder in this plugin's ecosystem. */
  manifest?: RegExp;
  /** A global pattern for a call on the ORM's client that names a model, in its first group, as a property. */
  accessor?: RegExp;
  /** Runs on every file with one of the extensions, so it must be very cheap. */
  marker(text: string, path: string): boolean;
  /** One file to plain JSON, which is cached. Undefined when it holds nothing of interest. */
  extract(file: ModelFile): Facts | undefined | Promise<Facts | undefined>;
  /** Called only when some file gave facts. `files` is sorted by path, and must not be changed. */
  build(
    files: readonly PluginFile<Facts>[],
    context: BuildContext<Facts>,
  ): PluginResult | Promise<PluginResult>;
}
