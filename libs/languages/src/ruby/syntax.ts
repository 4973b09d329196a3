import { UNKNOWN, type ExprId, type Use } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';

/** The text of a symbol or of a string with nothing interpolated. */
export function literalText(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === 'simple_symbol') return node.text.slice(1);
  if (node?.type === 'hash_key_symbol') return node.text;
  if (!node || !/^(string|delimited_symbol|bare_symbol|bare_string)$/.test(node.type)) return undefined;
  return node.child('interpolation') ? undefined : node.children.map(({ text }) => text).join('');
}

/** The texts in an array, or the one that stands in its place. */
export function literalTexts(node: SyntaxNode | undefined): string[] {
  return (node?.type.endsWith('array') ? node.children : [node]).flatMap((item) => literalText(item) ?? []);
}

export function calledName(call: SyntaxNode): string {
  return call.field('method')?.text ?? '';
}

export function positionalArguments(call: SyntaxNode): SyntaxNode[] {
  return call.field('arguments')?.children.filter(({ type }) => type !== 'pair' && type !== 'hash') ?? [];
}

export function pairsOf(call: SyntaxNode): SyntaxNode[] {
  const written = call.field('arguments');
  return [written, written?.child('hash')].flatMap((list) => list?.childrenOf('pair') ?? []);
}

export function option(call: SyntaxNode, name: string): SyntaxNode | undefined {
  return pairsOf(call)
    .find((pair) => literalText(pair.field('key')) === name)
    ?.field('value');
}

export function statementsOf(owner: SyntaxNode | undefined): readonly SyntaxNode[] {
  return owner?.field('body')?.children ?? [];
}

/** A class that is named in text, `A::B` or `::A`. */
export function constantNamed(b: FactsBuilder, text: string, use: Use = 'type'): ExprId {
  if (!/^(::)?[A-Z][\w:]*$/.test(text)) return UNKNOWN;
  const [first, ...rest] = text.split('::');
  return rest.reduce(
    (of, name) => b.member(of, name, use),
    first ? b.name(first, use) : b.add({ kind: 'root' }),
  );
}
