import { posix } from 'node:path';
import { groupBy } from '@seismo/common/collections';
import type { SyntaxNode } from '@seismo/languages/syntax/node';
import { parse } from '@seismo/languages/syntax/parse';
import type { ModelPlugin } from './plugin';
import { MODEL_PLUGINS } from './registry';
import type { ModelWarning } from './table';

/** What one file says about the data model, as plain JSON. */
export interface ModelFacts {
  path: string;
  byPlugin: Record<string, unknown>;
  warnings: ModelWarning[];
}

const BY_EXTENSION = groupBy(
  MODEL_PLUGINS.flatMap((plugin) => plugin.extensions.map((extension) => ({ extension, plugin }))),
  ({ extension }) => extension,
);

const TEST_FOLDER =
  /(^|\/)(tests?|specs?|__tests__|__mocks__|_*fixtures?_*|test[-_]?data|e2e|[^/]+\.\w*tests)\//i;
const TEST_FILE = /[._-](test|spec|fixtures?)\.\w+$|(^|\/)(test_[^/]*|tests|conftest)\.\w+$/i;

/** Undefined for the great majority of files, which hold no model. Test fixtures are passed over. */
export async function extractModelFacts(
  path: string,
  text: string,
  root?: SyntaxNode,
): Promise<ModelFacts | undefined> {
  const marked = BY_EXTENSION.get(posix.extname(path).toLowerCase())?.filter(({ plugin }) =>
    plugin.marker(text, path),
  );
  if (!marked?.length || TEST_FOLDER.test(path) || TEST_FILE.test(path)) return undefined;
  const facts = await runPlugins(
    marked.map(({ plugin }) => plugin),
    path,
    text,
    root,
  );
  return Object.keys(facts.byPlugin).length > 0 || facts.warnings.length > 0 ? facts : undefined;
}

export async function runPlugins(
  plugins: readonly ModelPlugin[],
  path: string,
  text: string,
  root?: SyntaxNode,
): Promise<ModelFacts> {
  const facts: ModelFacts = { path, byPlugin: {}, warnings: [] };
  for (const plugin of plugins) {
    try {
      const grammar = typeof plugin.grammar === 'function' ? plugin.grammar(path) : plugin.grammar;
      if (grammar) root ??= (await parse(grammar, text)).root;
      const found = await plugin.extract({
        path,
        text,
        get root() {
          if (!root) throw new Error('it has no syntax tree');
          return root;
        },
        warn: (line, message) => void facts.warnings.push({ filePath: path, line, message }),
      });
      if (found !== undefined) facts.byPlugin[plugin.id] = found;
    } catch (error) {
      facts.warnings.push({
        filePath: path,
        message: `The file could not be read as ${plugin.id}: ${String(error)}.`,
      });
    }
  }
  return facts;
}
