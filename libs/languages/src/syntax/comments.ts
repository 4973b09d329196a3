import { countWhile, type SyntaxNode } from './node';

const LICENCE = /copyright|licen[sc]e|SPDX|all rights reserved/i;

/** The comments that end on the line above the node (or on its own), without their markers. */
export function docBefore(node: SyntaxNode): string | undefined {
  const { comments, text } = node.source;
  const run: SyntaxNode[] = [];
  let next = node;
  for (let index = countWhile(comments, ({ end }) => end <= node.start) - 1; index >= 0; index--) {
    const comment = comments[index]!;
    if (next.line - comment.endLine > 1 || text.slice(comment.end, next.start).trim()) break;
    const trailsCode = text.slice(text.lastIndexOf('\n', comment.start) + 1, comment.start).trim();
    if (trailsCode) break;
    run.unshift((next = comment));
    if (comment.text.startsWith('/*')) break;
  }
  return withoutMarkers(run);
}

/** The first block of comments above all code that is not a licence. */
export function leadingDoc(
  root: SyntaxNode,
  codeStart = root.children[0]?.start ?? root.end,
): string | undefined {
  const blocks: SyntaxNode[][] = [];
  for (const comment of root.source.comments) {
    if (comment.start >= codeStart) break;
    if (comment.text.startsWith('#!')) continue;
    const block = blocks.at(-1);
    if (block && comment.line - block.at(-1)!.endLine <= 1) block.push(comment);
    else blocks.push([comment]);
  }
  return blocks.map(withoutMarkers).find((doc) => doc && !LICENCE.test(doc));
}

function withoutMarkers(comments: readonly SyntaxNode[]): string | undefined {
  const lines = comments.map(({ text }) =>
    text.startsWith('/*')
      ? text.replace(/^\/\*[*!]?|\*\/$/g, '').replace(/^[ \t]*\*? ?/gm, '')
      : text.trimEnd().replace(/^(\/\/[/!]?|#+) ?/, ''),
  );
  return lines.join('\n').trim() || undefined;
}
