import { TreeCopier, type Copy } from './copy-tree';
import { discardGrammars, loadGrammar } from './grammars';
import { Source, type SyntaxNode } from './node';

export interface ParseLimits {
  milliseconds: number;
  /** Extractors recurse, so the tree must stay shallower than the call stack. */
  depth: number;
}

export const PARSE_LIMITS: ParseLimits = { milliseconds: 10_000, depth: 600 };

export interface Parsed {
  /** Absent when the file could not be parsed at all. */
  root?: SyntaxNode;
  warnings: string[];
}

export async function parse(
  grammar: string,
  text: string,
  limits = PARSE_LIMITS,
  disguised = text,
): Promise<Parsed> {
  const { parser, memory } = await loadGrammar(grammar);
  const deadline = performance.now() + limits.milliseconds;
  const read = (code: string, source: Source, offset: number): Copy | undefined => {
    let tree;
    try {
      tree = parser.parse(code, null, { progressCallback: () => performance.now() > deadline });
    } catch (cause) {
      discardGrammars();
      throw new Error('the parser ran out of memory or crashed', { cause });
    }
    if (!tree) {
      // A cancelled parser would otherwise resume this file when given the next one.
      parser.reset();
      return undefined;
    }
    try {
      return new TreeCopier(tree, memory, source, offset, limits.depth).copy();
    } finally {
      tree.delete();
    }
  };
  const source: Source = new Source(text, (code, offset) => read(code, source, offset)?.root);
  // A NUL, even inside a string, ends the file for the lexer.
  const copy = read(disguised.replaceAll('\0', ' '), source, 0);
  if (!copy)
    return { warnings: [`Parsing took longer than ${limits.milliseconds} ms, so the file was skipped.`] };
  const { root, broken, tooDeep } = copy;
  const warnings: string[] = [];
  if (broken) warnings.push(`The syntax at line ${broken.line} could not be read; the rest was indexed.`);
  if (tooDeep)
    warnings.push(`Code nested over ${limits.depth} levels deep at line ${tooDeep.line} was skipped.`);
  return { root, warnings };
}
