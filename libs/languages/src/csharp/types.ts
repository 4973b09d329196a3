import { UNKNOWN, type ExprId, type Use } from '@seismo/facts/expression';
import type { TypeParameter } from '@seismo/facts/file-facts';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { KEYWORD_TYPES } from './library';

/** A written type. `var` and `dynamic` are unknown. `line` moves the reference, for `new()`. */
export function readType(node: SyntaxNode | undefined, b: FactsBuilder, line?: number): ExprId {
  switch (node?.type) {
    case 'identifier':
    case 'generic_name':
      return readFunctionType(node, b) ?? readName(undefined, node, b, 'type', line);
    case 'qualified_name':
      return readName(readType(node.field('qualifier'), b), node.field('name')!, b, 'type', line);
    case 'alias_qualified_name': {
      const alias = node.field('alias')!;
      const root = alias.text === 'global' ? b.add({ kind: 'root' }) : b.name(alias, 'type');
      return readName(root, node.field('name')!, b, 'type', line);
    }
    case 'predefined_type':
      return b.builtin(KEYWORD_TYPES[node.text] ?? node.text);
    case 'array_type':
      return b.builtin('Array', readType(node.field('type'), b));
    case 'tuple_type':
      return b.add({ kind: 'tuple', items: node.children.map((item) => readType(item.field('type'), b)) });
    case 'nullable_type':
    case 'pointer_type':
    case 'ref_type':
    case 'scoped_type':
    case 'primary_constructor_base_type':
      return readType(node.field('type'), b, line);
    default:
      return UNKNOWN;
  }
}

/** `Name` or `Name<T>`, in scope or as a member of `of`. */
export function readName(
  of: ExprId | undefined,
  node: SyntaxNode,
  b: FactsBuilder,
  use?: Use,
  line = node.line,
): ExprId {
  const name = { text: simpleName(node), line };
  const named = of === undefined ? b.name(name, use) : b.member(of, name, use);
  return b.generic(
    named,
    typeArguments(node).map((argument) => readType(argument, b)),
  );
}

/** The last name, without type arguments or the `@` that escapes a keyword. */
export function simpleName(node: SyntaxNode | undefined): string {
  const last = node?.field('name') ?? node;
  return ((last?.type === 'generic_name' ? last.children[0] : last)?.text ?? '').replace(/^@/, '');
}

export function dottedName(node: SyntaxNode | undefined): string[] {
  if (!node) return [];
  return [...dottedName(node.field('qualifier')), simpleName(node)];
}

export function typeArguments(node: SyntaxNode | undefined): readonly SyntaxNode[] {
  return (node?.field('name') ?? node)?.child('type_argument_list')?.children ?? [];
}

export function readTypeParameters(node: SyntaxNode, b: FactsBuilder): TypeParameter[] | undefined {
  const clauses = node.childrenOf('type_parameter_constraints_clause');
  return node.child('type_parameter_list')?.children.map((parameter) => {
    const name = simpleName(parameter);
    const constraints = clauses.find((clause) => clause.children[0]?.text === name)?.children.slice(1) ?? [];
    const bounds = constraints.map((constraint) => readType(constraint.field('type'), b));
    return { name, bounds: bounds.filter((bound) => bound !== UNKNOWN) };
  });
}

/** The standard delegates come in every arity, so they are read as the signatures they stand for. */
function readFunctionType(node: SyntaxNode, b: FactsBuilder): ExprId | undefined {
  const [name, written] = [simpleName(node), typeArguments(node)];
  const [first] = written;
  if (name === 'dynamic') return UNKNOWN;
  if (!first) return undefined;
  if (name === 'Expression' && /^(Func|Action)$/.test(simpleName(first))) return readType(first, b);
  if (name !== 'Func' && name !== 'Action' && name !== 'Predicate') return undefined;
  const parameters = written.map((argument) => readType(argument, b));
  const returns = name === 'Func' ? parameters.pop() : b.builtin(name === 'Action' ? 'void' : 'Boolean');
  return b.add({ kind: 'signature', parameters, returns });
}
