import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { isType, typeIn, writtenType } from './types';

/** The hidden member that holds the type of one of an enum case's values. */
export function payloadName(caseName: string, index: number): string {
  return `${caseName}.${index}`;
}

/** Children and keywords in source order. The grammar leaves patterns and conditions flat. */
export function partsOf(node: SyntaxNode): SyntaxNode[] {
  return [...node.children, ...node.tokens].sort((a, b) => a.start - b.start);
}

/** Binds the names in a pattern that `value` is matched against. `read` reads what is an expression. */
export function bindPattern(
  b: FactsBuilder,
  parts: readonly SyntaxNode[],
  value: ExprId,
  binds: boolean,
  read: (node: SyntaxNode, expected: ExprId) => void,
): void {
  binds ||= parts.some(({ type }) => type === 'value_binding_pattern');
  const inner = parts.filter(({ type }) => type === 'pattern');
  const bindInner = (valueAt: (index: number) => ExprId): void =>
    inner.forEach((pattern, index) => bindPattern(b, partsOf(pattern), valueAt(index), binds, read));

  const cast = parts.findIndex(({ type }) => type === 'as' || type === 'is');
  const castType = cast < 0 ? undefined : parts.slice(cast).find(isType);
  if (castType)
    return bindPattern(b, parts.slice(0, cast), b.instance(writtenType(b, castType)), binds, read);

  const dot = parts.findIndex(({ type }) => type === '.');
  const caseName = dot < 0 ? undefined : parts[dot + 1];
  if (caseName) {
    if (caseName.text === 'some') return bindInner(() => value);
    const owner = parts.slice(0, dot).find(isType);
    b.member(owner ? writtenType(b, owner) : b.add({ kind: 'typeOf', of: value }), caseName);
    return bindInner((index) => b.member(value, payloadName(caseName.text, index)));
  }
  if (inner.length) return bindInner((index) => (inner.length > 1 ? b.item(value, index) : value));

  const annotation = parts.find(({ type }) => type === 'type_annotation');
  for (const part of parts) {
    if (part.type === 'simple_identifier' && (binds || part.fieldName === 'bound_identifier')) {
      // `guard let self` gives nothing new.
      if (part.text !== 'self') b.local(part.text, { value, type: typeIn(b, annotation) });
    } else if (part.type.endsWith('_expression') || part.type === 'simple_identifier') {
      read(part, value === UNKNOWN ? UNKNOWN : b.add({ kind: 'typeOf', of: value }));
    }
  }
}
