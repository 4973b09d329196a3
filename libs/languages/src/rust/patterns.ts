import { type ExprId, UNKNOWN } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { withoutRawPrefix } from './imports';
import { siteOf, type TypeReader } from './types';

/** The hidden member of an enum that types one field of a variant. */
export const payloadName = (variant: string, field: string | number): string => `${variant}.${field}`;

/** Only its case tells a constant or a variant from a new binding. The compiler warns of any other. */
const isConstantName = (name: string): boolean => /^[A-Z]/.test(name);

/** Binds a pattern's names to the parts of `value`. */
export function bindPattern(
  node: SyntaxNode | undefined,
  value: ExprId,
  b: FactsBuilder,
  types: TypeReader,
): void {
  const bind = (pattern: SyntaxNode | undefined, part: ExprId) => bindPattern(pattern, part, b, types);
  if (!node) return;
  switch (node.type) {
    case 'identifier':
    case 'shorthand_field_identifier':
      if (isConstantName(node.text)) types.path(node);
      else b.local(withoutRawPrefix(node.text), { value });
      return;
    case 'scoped_identifier':
      types.path(node);
      return;
    case 'tuple_pattern':
      for (const [index, item] of positioned(node)) bind(item, index < 0 ? UNKNOWN : b.item(value, index));
      return;
    case 'slice_pattern':
      for (const item of node.children) bind(item, item.text.endsWith('..') ? value : b.invoke(value, '[]'));
      return;
    case 'tuple_struct_pattern':
    case 'struct_pattern': {
      const fieldOf = fieldsOf(node.field('type'), value, b, types);
      if (node.type === 'tuple_struct_pattern') {
        for (const [index, item] of positioned(node)) bind(item, fieldOf(index));
      }
      for (const field of node.childrenOf('field_pattern')) {
        const name = field.field('name');
        if (name) bind(field.field('pattern') ?? name, fieldOf(name));
      }
      return;
    }
    default:
      for (const child of node.children) if (child.fieldName !== 'condition') bind(child, value);
  }
}

/** The items of a tuple pattern with their places: -1 after a `..`. `_` is a token, yet takes a place. */
function positioned(pattern: SyntaxNode): [number, SyntaxNode][] {
  const items = [...pattern.children, ...pattern.tokens.filter(({ type }) => type === '_')]
    .filter(({ fieldName }) => fieldName !== 'type')
    .sort((a, b) => a.start - b.start);
  const rest = items.findIndex(({ type }) => type === 'remaining_field_pattern');
  return items.map((item, index) => [rest >= 0 && index > rest ? -1 : index, item]);
}

/** The path may name a struct or an enum's variant, which only resolution can tell. */
function fieldsOf(path: SyntaxNode | undefined, value: ExprId, b: FactsBuilder, types: TypeReader) {
  const named = types.path(path);
  const written = b.facts.expressions[named];
  const variant = (path?.field('name') ?? path)?.text ?? '';
  const owner = written?.kind === 'member' ? b.instance(written.of) : b.call(b.name(variant));
  return (field: number | SyntaxNode): ExprId => {
    const payload = payloadName(variant, typeof field === 'number' ? field : field.text);
    const ofStruct = b.member(b.instance(named), typeof field === 'number' ? `${field}` : siteOf(field));
    return b.add({ kind: 'first', options: [b.member(value, payload), b.member(owner, payload), ofStruct] });
  };
}
