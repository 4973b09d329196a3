import { UNKNOWN, type ExprId, type Use } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { GLOBALS, writtenType } from './types';

const OPERATIONS = new Set([
  'binary_expression',
  'unary_expression',
  'ternary_expression',
  'update_expression',
]);
const POSTFIX = new Set(['member_expression', 'call_expression', 'array_access', 'slice_access']);
const BOOLEAN = /^(!|&&|\|\||[=!<>]=|<|>)$/;

export function read(b: FactsBuilder, wrapped: SyntaxNode | undefined, use?: Use): ExprId {
  const node = unwrap(wrapped);
  if (!node) return UNKNOWN;
  const value = expression(b, node, use);
  let base = node;
  while (POSTFIX.has(base.type) && base.children[0]) base = unwrap(base.children[0])!;
  return OPERATIONS.has(base.type) && BOOLEAN.test(base.field('operator')?.type ?? '')
    ? b.literal('bool')
    : value;
}

/** The grammar reads `a + b.f()` as `(a + b).f()`, so a bare operation's last operand is the real one. */
function operand(b: FactsBuilder, wrapped: SyntaxNode | undefined, use?: Use): ExprId {
  const node = unwrap(wrapped);
  if (!node) return UNKNOWN;
  if (!OPERATIONS.has(node.type)) return expression(b, node, use);
  readAll(b, node.children.slice(0, -1));
  return operand(b, node.children.at(-1), node.hasToken('delete') ? 'write' : use);
}

function expression(b: FactsBuilder, node: SyntaxNode, use?: Use): ExprId {
  const [first, second] = node.children;
  switch (node.type) {
    case 'identifier':
      if (node.text === 'this' || node.text === 'super')
        return b.self(node.text === 'this' ? 'self' : 'super');
      return node.text === '_' ? UNKNOWN : b.name(node, use);
    case 'member_expression':
      if (GLOBALS.has(node.text)) return b.literal(GLOBALS.get(node.text)!);
      if (!second) return UNKNOWN;
      if (second.text === 'selector') return (operand(b, first), b.literal('bytes4'));
      if (unwrap(first)?.type === 'meta_type_expression') {
        const type = writtenType(b, unwrap(first)!.children[0]);
        return /^(min|max)$/.test(second.text) ? b.instance(type) : UNKNOWN;
      }
      return b.member(operand(b, first), second, use);
    case 'call_expression':
    case 'emit_statement':
    case 'revert_statement':
      return callExpression(b, node);
    case 'struct_expression':
      for (const option of node.childrenOf('struct_field_assignment')) read(b, option.field('value'));
      return operand(b, first);
    case 'new_expression':
    case 'primitive_type':
    case 'type_name':
    case 'user_defined_type':
      return writtenType(b, node.type === 'new_expression' ? first : node);
    case 'type_cast_expression':
      read(b, second);
      return b.instance(writtenType(b, first));
    case 'payable_conversion_expression':
      read(b, first);
      return b.literal('address');
    case 'array_access': {
      const indexed = operand(b, first, use);
      read(b, second);
      return second ? b.invoke(indexed, '[]') : b.builtin('array', indexed);
    }
    case 'slice_access':
    case 'binary_expression':
      return b.add({ kind: 'first', options: knownFirst(node).map((side) => read(b, side)) });
    case 'assignment_expression':
    case 'augmented_assignment_expression':
      read(b, second);
      return read(b, first, 'write');
    case 'update_expression':
    case 'unary_expression':
      return read(
        b,
        first,
        node.type === 'update_expression' || node.hasToken('delete') ? 'write' : undefined,
      );
    case 'parenthesized_expression':
      return read(b, first, use);
    case 'ternary_expression':
      read(b, first);
      return b.add({ kind: 'first', options: node.children.slice(1).map((branch) => read(b, branch)) });
    case 'tuple_expression':
      return b.add({ kind: 'tuple', items: node.children.map((item) => read(b, item, use)) });
    case 'number_literal':
      return b.literal(/^0x[\da-f]{40}$/i.test(node.text) ? 'address' : 'number');
    case 'string_literal':
    case 'hex_string_literal':
    case 'unicode_string_literal':
      return b.literal('text');
    case 'boolean_literal':
      return b.literal('bool');
    case 'variable_declaration':
    case 'parameter':
      b.local(node.field('name')?.text ?? '', { type: writtenType(b, node.field('type')) });
      return UNKNOWN;
    case 'variable_declaration_statement':
      return readAll(b, node.children.toReversed());
    case 'block_statement':
    case 'for_statement':
    case 'try_statement':
      return b.block(() => readAll(b, node.children));
    case 'catch_clause':
      return b.block(() =>
        readAll(
          b,
          node.children.filter(({ type }) => type !== 'identifier'),
        ),
      );
    case 'assembly_statement':
      return UNKNOWN;
    default:
      return readAll(b, node.children);
  }
}

function callExpression(b: FactsBuilder, node: SyntaxNode): ExprId {
  const callee = unwrap(node.children[0]);
  if (!callee || callee.type === 'revert_arguments') return read(b, callee);
  const args = (node.child('revert_arguments') ?? node).childrenOf('call_argument');
  const builtin = GLOBALS.get(callee.text);
  if (builtin) return (readAll(b, args), b.literal(builtin));
  if (callee.text === 'abi.decode') return b.instance(args.map((each) => read(b, each)).at(-1) ?? UNKNOWN);
  return call(b, operand(b, callee), args, /^new\b[^.]*(\.\w+)?$/.test(callee.text) || undefined);
}

export function call(b: FactsBuilder, callee: ExprId, written: SyntaxNode[], constructs?: true): ExprId {
  const named = written[0]?.childrenOf('call_struct_argument') ?? [];
  if (!named.length)
    return b.call(
      callee,
      written.map((each) => read(b, each)),
      { constructs },
    );
  const args = named.map((each) => read(b, each.field('value')));
  return b.call(callee, args, { constructs, labels: named.map((each) => each.field('name')?.text ?? '') });
}

/** A literal takes the other operand's type. */
function knownFirst({ children }: SyntaxNode): readonly SyntaxNode[] {
  return unwrap(children[0])?.type === 'number_literal' ? children.toReversed() : children;
}

function readAll(b: FactsBuilder, nodes: readonly SyntaxNode[]): ExprId {
  for (const node of nodes) read(b, node);
  return UNKNOWN;
}

function unwrap(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const isWrapper =
    (node?.type === 'expression' || node?.type === 'call_argument') && node.children.length === 1;
  return isWrapper ? unwrap(node.children[0]) : node;
}
