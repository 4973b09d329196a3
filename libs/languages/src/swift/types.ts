import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';

export function isType({ type }: SyntaxNode): boolean {
  return (type.endsWith('_type') && type !== 'lambda_function_type') || type === 'metatype';
}

/** The type written among a node's children, with or without an annotation's colon. */
export function typeIn(b: FactsBuilder, node: SyntaxNode | undefined): ExprId | undefined {
  const written = (node?.child('type_annotation') ?? node)?.children.findLast(isType);
  return written && writtenType(b, written);
}

/** An optional is read as the type that it wraps. */
export function writtenType(b: FactsBuilder, node: SyntaxNode): ExprId {
  const inner = (): ExprId[] => node.children.filter(isType).map((each) => writtenType(b, each));
  switch (node.type) {
    case 'user_type':
      return userType(b, node);
    case 'array_type':
      return b.builtin('Array', ...inner());
    case 'dictionary_type':
      return b.builtin('Dictionary', ...inner());
    case 'protocol_composition_type':
      return b.either(inner());
    case 'metatype':
      return b.add({ kind: 'metatype', of: inner()[0] ?? UNKNOWN });
    case 'tuple_type': {
      const items = tupleItems(b, node);
      return items.length === 1 ? items[0]! : b.add({ kind: 'tuple', items });
    }
    case 'function_type': {
      const written = node.field('params');
      const parameters = written?.type === 'tuple_type' ? tupleItems(b, written) : [];
      return b.add({ kind: 'signature', parameters, returns: typeIn(b, node) });
    }
    default:
      return inner()[0] ?? UNKNOWN;
  }
}

function tupleItems(b: FactsBuilder, tuple: SyntaxNode): ExprId[] {
  return tuple.children.map((item) => (isType(item) ? writtenType(b, item) : (typeIn(b, item) ?? UNKNOWN)));
}

function userType(b: FactsBuilder, node: SyntaxNode): ExprId {
  if (node.text === 'Any' || node.text === 'AnyObject') return UNKNOWN;
  let type: ExprId | undefined;
  for (const part of node.children) {
    if (type === undefined) type = part.text === 'Self' ? b.self('selfType') : b.name(part, 'type');
    else if (part.type === 'type_arguments') {
      type = b.generic(
        type,
        part.children.filter(isType).map((each) => writtenType(b, each)),
      );
    } else type = part.text === 'Type' ? b.add({ kind: 'metatype', of: type }) : b.member(type, part, 'type');
  }
  return type ?? UNKNOWN;
}

/** Puts `<T: P>` and `where T: Q` on the scope being filled. */
export function readTypeParameters(b: FactsBuilder, node: SyntaxNode): void {
  const declared = node.child('type_parameters')?.childrenOf('type_parameter') ?? [];
  const constraints = node.child('type_constraints')?.childrenOf('type_constraint') ?? [];
  const parameters = declared.map(({ children }) => ({
    name: children[0]?.text ?? '',
    bounds: [] as ExprId[],
  }));
  if (parameters.length) b.currentScope.typeParameters = parameters;
  for (const constraint of [...declared, ...constraints.flatMap(({ children }) => children)]) {
    const bound = typeIn(b, constraint);
    const parameter = parameters.find(({ name }) => name === constraint.children[0]?.text);
    if (bound !== undefined) parameter?.bounds.push(bound);
  }
}
