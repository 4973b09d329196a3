import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { TypeParameter } from '@seismo/facts/file-facts';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';

/** A written type. `var` and `?` are unknown. */
export function readType(node: SyntaxNode | undefined, b: FactsBuilder): ExprId {
  switch (node?.type) {
    case 'type_identifier':
    case 'identifier':
      return node.text === 'var' ? UNKNOWN : b.name(node, 'type');
    case 'scoped_type_identifier':
    case 'scoped_identifier':
      return b.member(readType(node.children[0], b), node.children.at(-1)!, 'type');
    case 'generic_type':
      return b.generic(readType(node.children[0], b), readTypes(node.child('type_arguments'), b));
    case 'array_type':
      return withDimensions(readType(node.field('element'), b), node, b);
    case 'annotated_type':
    case 'wildcard':
      return readType(node.children.at(-1), b);
    case 'integral_type':
    case 'floating_point_type':
    case 'boolean_type':
    case 'void_type':
      return b.builtin(node.text);
    default:
      return UNKNOWN;
  }
}

export function readTypes(list: SyntaxNode | undefined, b: FactsBuilder): ExprId[] {
  return list?.children.map((type) => readType(type, b)) ?? [];
}

/** Brackets may follow the type or the name: `int[] a` and `int a[]`. */
export function withDimensions(element: ExprId, holder: SyntaxNode, b: FactsBuilder): ExprId {
  let type = element;
  for (const brackets of holder.fields('dimensions')) {
    const depth = brackets.type === 'dimensions' ? brackets.text.split('[').length - 1 : 1;
    for (let level = 0; level < depth; level++) type = b.builtin('Array', type);
  }
  return type;
}

export function readTypeParameters(node: SyntaxNode, b: FactsBuilder): TypeParameter[] | undefined {
  return node.field('type_parameters')?.children.map((parameter) => ({
    name: parameter.child('type_identifier')?.text ?? '',
    bounds: readTypes(parameter.child('type_bound'), b),
  }));
}
