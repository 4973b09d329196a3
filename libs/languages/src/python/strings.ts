import type { SyntaxNode } from '../syntax/node';

/** The text of a plain string literal, with escapes left as written. */
export function stringValue(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== 'string' || node.child('interpolation')) return undefined;
  return node.child('string_content')?.text ?? '';
}

export function stringsIn(list: SyntaxNode | undefined): string[] {
  return (list?.children ?? []).flatMap((item) => stringValue(item) ?? []);
}

export function docstringOf(statement: SyntaxNode | undefined): string | undefined {
  const text = statement?.type === 'expression_statement' ? stringValue(statement.children[0]) : undefined;
  if (!text) return undefined;
  const [first = '', ...rest] = text.split('\n');
  const indent = rest.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  return [first, ...rest.map((line) => line.slice(indent))].join('\n').trim() || undefined;
}

/** `b` of `a.b`, or the name itself. */
export function lastName(node: SyntaxNode | undefined): string {
  return (node?.type === 'identifier' ? node : node?.field('attribute'))?.text ?? '';
}
