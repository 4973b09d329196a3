import { countWhile, type SyntaxNode } from './node';

const MAX_LENGTH = 400;

export interface SignatureParts {
  /** Where it starts, if after the node's start: behind annotations, say. */
  from?: SyntaxNode | undefined;
  /** What it stops before: the body or the initialiser. */
  until?: SyntaxNode | undefined;
  /** Default values and annotations to leave out. The `=` before one goes with it. */
  omit?: readonly (SyntaxNode | undefined)[];
}

/** A declaration's header on one line, without comments. Any string literal left in it is emptied. */
export function signatureOf(node: SyntaxNode, { from, until, omit = [] }: SignatureParts = {}): string {
  const { text, comments } = node.source;
  const start = (from ?? node).start;
  const end = until?.start ?? node.end;
  const inner = comments.slice(
    countWhile(comments, (comment) => comment.start < start),
    countWhile(comments, (comment) => comment.start < end),
  );
  const gaps = [...omit.filter((gap) => gap !== undefined), ...inner].sort((a, b) => a.start - b.start);
  let header = '';
  let at = start;
  for (const gap of gaps) {
    if (gap.start < at || gap.start >= end) continue;
    header += text.slice(at, gap.start).replace(/\s*=\s*$/, '');
    at = gap.end;
  }
  return (header + text.slice(at, end))
    .replace(/"(?:[^"\\]|\\.)*"/g, '""')
    .replace(/\s+/g, ' ')
    .replaceAll(' ,', ',')
    .replace(/([([]) /g, '$1')
    .replace(/,? ([)\]])/g, '$1')
    .replace(/ ?(=>|[=:;{]) ?$/, '')
    .trim()
    .slice(0, MAX_LENGTH);
}
