import type { Tree } from 'web-tree-sitter';
import { loadGrammar } from './grammars';
import { Source, SyntaxNode } from './node';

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

const PUNCTUATION = new Set(['(', ')', '[', ']', '{', '}', ',', ';', '"', "'", '\n']);

export async function parse(
  grammar: string,
  text: string,
  limits = PARSE_LIMITS,
  disguised = text,
): Promise<Parsed> {
  const { parser } = await loadGrammar(grammar);
  const deadline = performance.now() + limits.milliseconds;
  const read = (code: string, source: Source, offset: number): Parsed | undefined => {
    const tree = parser.parse(code, null, { progressCallback: () => performance.now() > deadline });
    if (!tree) {
      // A cancelled parser would otherwise resume this file when given the next one.
      parser.reset();
      return undefined;
    }
    try {
      return copyTree(tree, source, offset, limits.depth);
    } finally {
      tree.delete();
    }
  };
  const source: Source = new Source(text, (code, offset) => read(code, source, offset)?.root);
  const tooSlow = `Parsing took longer than ${limits.milliseconds} ms, so the file was skipped.`;
  return read(disguised, source, 0) ?? { warnings: [tooSlow] };
}

function copyTree(tree: Tree, source: Source, offset: number, maxDepth: number): Parsed {
  const cursor = tree.walk();
  const { types, fields } = tree.language;
  const named: boolean[] = [];
  let tooDeep: SyntaxNode | undefined;
  let broken: SyntaxNode | undefined;

  const copyChildren = (parent: SyntaxNode, depth: number): void => {
    if (!cursor.gotoFirstChild()) return;
    let children: SyntaxNode[] | undefined;
    let tokens: SyntaxNode[] | undefined;
    do {
      const id = cursor.nodeTypeId;
      const type = types[id] ?? 'ERROR';
      const isNamed = (named[id] ??= cursor.nodeIsNamed);
      if (!isNamed && PUNCTUATION.has(type)) continue;
      const field = fields[cursor.currentFieldId] ?? undefined;
      const node = new SyntaxNode(
        source,
        type,
        field,
        parent,
        offset + cursor.startIndex,
        offset + cursor.endIndex,
      );
      if (!isNamed) (tokens ??= []).push(node);
      else if (type.endsWith('comment')) {
        // A fragment's comments are listed already.
        if (node.start > (source.comments.at(-1)?.start ?? -1)) source.comments.push(node);
      } else {
        (children ??= []).push(node);
        if (type === 'ERROR') broken ??= node;
        if (depth < maxDepth) copyChildren(node, depth + 1);
        else tooDeep ??= node;
      }
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    if (children) parent.children = children;
    if (tokens) parent.tokens = tokens;
  };

  const root = new SyntaxNode(source, cursor.nodeType, undefined, undefined, 0, source.text.length);
  copyChildren(root, 1);
  cursor.delete();

  const warnings: string[] = [];
  if (root.type === 'ERROR') broken ??= root;
  if (broken) warnings.push(`The syntax at line ${broken.line} could not be read; the rest was indexed.`);
  if (tooDeep) warnings.push(`Code nested over ${maxDepth} levels deep at line ${tooDeep.line} was skipped.`);
  return { root, warnings };
}
