import { UNKNOWN, type CallExpr, type Expr, type ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import { constantText, joinedText } from '../syntax/constant-text';
import type { SyntaxNode } from '../syntax/node';
import { INDEXER } from './library';
import { readParameters } from './members';
import { readPattern, readStatement, readSwitch } from './statements';
import { readName, readType, simpleName, typeArguments } from './types';

const LITERAL_TYPES: Readonly<Record<string, string>> = {
  verbatim_string_literal: 'String',
  raw_string_literal: 'String',
  character_literal: 'Char',
  boolean_literal: 'Boolean',
  null_literal: 'null',
};
const NUMBER_SUFFIXES: Readonly<Record<string, string>> = {
  l: 'Int64',
  u: 'UInt32',
  f: 'Single',
  m: 'Decimal',
};
const COMPARISONS = new Set(['==', '!=', '<', '>', '<=', '>=', '&&', '||']);

/** Reads an expression or a statement. `expected` is the written type that `new()` would make here. */
export function readCode(node: SyntaxNode | undefined, b: FactsBuilder, expected?: SyntaxNode): ExprId {
  return node ? b.remember(node, readValue(node, b, expected)) : UNKNOWN;
}

export function readAll(nodes: readonly SyntaxNode[], b: FactsBuilder, expected?: SyntaxNode): ExprId[] {
  return nodes.map((node) => readCode(node, b, expected));
}

function readValue(node: SyntaxNode, b: FactsBuilder, expected?: SyntaxNode): ExprId {
  switch (node.type) {
    case 'identifier':
    case 'generic_name':
      return readName(undefined, node, b);
    case 'predefined_type':
    case 'qualified_name':
    case 'alias_qualified_name':
      return readType(node, b);
    case 'member_access_expression':
      return readName(readOperand(node, 'expression', b), node.field('name')!, b);
    case 'conditional_access_expression':
      return readConditionalAccess(node, b);
    case 'element_access_expression':
      return readIndexing(readOperand(node, 'expression', b), node.field('subscript'), b);
    case 'invocation_expression':
      return readInvocation(node, b);
    case 'object_creation_expression':
      return readCreation(node, node.field('type'), b);
    case 'implicit_object_creation_expression':
      return readCreation(node, expected, b);
    case 'lambda_expression':
    case 'anonymous_method_expression':
      return readLambda(node, b);
    case 'string_literal':
      return b.string('String', unquoted(node));
    case 'integer_literal':
      return b.literal((/[lu]$/i.test(node.text) && numberType(node)) || 'Int32');
    case 'real_literal':
      return b.literal(numberType(node) ?? 'Double');
    case 'interpolated_string_expression':
      for (const hole of node.childrenOf('interpolation')) readAll(hole.children, b);
      return b.literal('String');
    case 'parenthesized_expression':
    case 'arrow_expression_clause':
    case 'checked_expression':
    case 'ref_expression':
    case 'collection_element':
    case 'expression_element':
      return node.hasToken('this') ? b.self() : readCode(node.children[0], b, expected);
    case 'argument':
      return readArgument(node, b);
    case 'await_expression':
      return b.invoke(readCode(node.children[0], b), 'await');
    case 'cast_expression':
      readCode(node.field('value'), b);
      return b.instance(readType(node.field('type'), b));
    case 'as_expression':
      readCode(node.field('left'), b);
      return b.instance(readType(node.field('right'), b));
    case 'is_expression':
      readCode(node.field('left'), b);
      readType(node.field('right'), b);
      return b.literal('Boolean');
    case 'is_pattern_expression':
      readPattern(node.field('pattern'), readOperand(node, 'expression', b), b);
      return b.literal('Boolean');
    case 'default_expression':
      return b.instance(readType(node.field('type'), b));
    case 'typeof_expression':
      return b.instance(b.builtin('Type', readType(node.field('type'), b)));
    case 'sizeof_expression':
      readType(node.field('type'), b);
      return b.literal('Int32');
    case 'array_creation_expression':
    case 'stackalloc_expression':
      readCode(node.field('type')?.field('rank'), b);
      readCode(node.child('initializer_expression'), b, node.field('type'));
      return b.instance(readType(node.field('type'), b));
    case 'implicit_array_creation_expression':
      return b.literal('Array', b.either(readAll(node.children[0]?.children ?? [], b)));
    case 'initializer_expression':
    case 'collection_expression':
      readAll(node.children, b, elementType(expected));
      return UNKNOWN;
    case 'tuple_expression':
      return b.add({ kind: 'tuple', items: readAll(node.children, b) });
    case 'anonymous_object_creation_expression':
      readAll(
        node.children.filter((child) => !isAssignedName(child)),
        b,
      );
      return UNKNOWN;
    case 'with_expression': {
      const original = readCode(node.children[0], b);
      for (const { children } of node.childrenOf('with_initializer')) {
        b.member(original, children[0]!, 'write');
        readCode(children[1], b);
      }
      return original;
    }
    case 'conditional_expression':
      readCode(node.field('condition'), b);
      return b.either(['consequence', 'alternative'].map((arm) => readOperand(node, arm, b, expected)));
    case 'switch_expression':
      return readSwitch(node.children[0], node.childrenOf('switch_expression_arm'), b, expected);
    case 'binary_expression':
      return readBinary(node, b, expected);
    case 'assignment_expression': {
      const target = readOperand(node, 'left', b);
      b.markUse(target, 'write');
      giveTarget(readCode(node.field('right'), b), { kind: 'typeOf', of: target }, b);
      return target;
    }
    case 'prefix_unary_expression':
    case 'postfix_unary_expression': {
      const operand = readCode(node.children[0], b);
      if (node.hasToken('++') || node.hasToken('--')) b.markUse(operand, 'write');
      return operand;
    }
    default:
      if (Object.hasOwn(LITERAL_TYPES, node.type)) return b.literal(LITERAL_TYPES[node.type]!);
      readStatement(node, b);
      return UNKNOWN;
  }
}

/** A compile-time constant, whose text a route's template may need. */
export function readConstant(node: SyntaxNode | undefined, b: FactsBuilder): ExprId {
  const join = (parts: readonly SyntaxNode[]) =>
    joinedText(
      parts.map((part) => readConstant(part, b)),
      b,
    );
  switch (node?.type) {
    case 'string_literal':
    case 'verbatim_string_literal':
      return constantText('String', unquoted(node), b);
    case 'string_content':
      return constantText('String', node.text.replace(/([{}])\1/g, '$1'), b);
    case 'interpolated_string_expression':
      return join(node.children.filter(({ type }) => type === 'string_content' || type === 'interpolation'));
    case 'interpolation':
      return readConstant(node.children[1], b);
    default:
      return node?.type === 'binary_expression' && node.hasToken('+')
        ? join(node.children)
        : readCode(node, b);
  }
}

export function unquoted(literal: SyntaxNode): string {
  const text = literal.text.replace(/^@?"|"$/g, '');
  return literal.type === 'string_literal' ? text.replaceAll('\\\\', '\\') : text;
}

export function readCall(
  callee: ExprId,
  list: SyntaxNode | undefined,
  b: FactsBuilder,
  how: 'call' | 'construct' = 'call',
): ExprId {
  const written = list?.children ?? [];
  const labels = written.map((argument) => (argument.field('name') ? simpleName(argument) : ''));
  const args = readAll(written, b);
  const call = b[how](callee, args, labels.some(Boolean) ? { labels } : undefined);
  args.forEach((argument, index) => giveTarget(argument, { kind: 'expected', call, index }, b));
  return call;
}

/** `this` and `base` are bare tokens in this grammar. */
function readOperand(node: SyntaxNode, field: string, b: FactsBuilder, expected?: SyntaxNode): ExprId {
  const operand = node.field(field);
  if (operand?.type === 'this') return b.self();
  return operand?.type === 'base' ? b.self('super') : readCode(operand, b, expected);
}

function readArgument(node: SyntaxNode, b: FactsBuilder): ExprId {
  if (node.hasToken('this')) return b.self();
  const written = node.children.at(-1);
  if (written?.type === 'declaration_expression') return readOutVariable(written, b);
  const value = readCode(written, b);
  if (node.hasToken('out')) b.markUse(value, 'write');
  return value;
}

/** `out var x` is typed only for the dictionary lookup, where it nearly always appears. */
function readOutVariable(node: SyntaxNode, b: FactsBuilder): ExprId {
  const type = readType(node.field('type'), b);
  const callee = node.parent?.parent?.parent?.field('function');
  const dictionary =
    simpleName(callee) === 'TryGetValue' ? b.expressionAt(callee?.field('expression')) : UNKNOWN;
  b.local(simpleName(node), type === UNKNOWN ? { value: b.invoke(dictionary, INDEXER) } : { type });
  return b.instance(type);
}

function readConditionalAccess(node: SyntaxNode, b: FactsBuilder): ExprId {
  const of = readOperand(node, 'condition', b);
  const name = node.child('member_binding_expression')?.field('name');
  return name ? readName(of, name, b) : readIndexing(of, node.child('element_binding_expression'), b);
}

function readIndexing(of: ExprId, subscript: SyntaxNode | undefined, b: FactsBuilder): ExprId {
  if (subscript?.children[0]?.child('range_expression')) return (readAll(subscript.children, b), of);
  return readCall(b.member(of, { text: INDEXER, line: subscript?.line ?? 0 }), subscript, b);
}

function readInvocation(node: SyntaxNode, b: FactsBuilder): ExprId {
  const callee = node.field('function');
  if (callee?.type === 'identifier' && callee.text === 'nameof') {
    readCode(node.field('arguments'), b);
    return b.literal('String');
  }
  return readCall(readCode(callee, b), node.field('arguments'), b);
}

function readCreation(node: SyntaxNode, type: SyntaxNode | undefined, b: FactsBuilder): ExprId {
  const callee = type ? readType(type, b, node.line) : b.add({ kind: 'first', options: [] });
  const created = readCall(callee, node.child('argument_list'), b, 'construct');
  if (!type) (b.facts.expressions[created] as CallExpr).site = { line: node.line, scope: b.scope };
  readInitializer(node.child('initializer_expression'), created, b, elementType(type));
  return created;
}

/** Tells a `new()` that had no written type in reach what it makes. */
function giveTarget(value: ExprId, type: Expr, b: FactsBuilder): void {
  const { expressions } = b.facts;
  const expression = expressions[value];
  if (expression?.kind === 'either') for (const option of expression.options) giveTarget(option, type, b);
  const callee = expression?.kind === 'call' && expression.site ? expressions[expression.callee] : undefined;
  if (callee?.kind === 'first') callee.options.push(b.add(type));
}

function readInitializer(
  node: SyntaxNode | undefined,
  target: ExprId,
  b: FactsBuilder,
  element?: SyntaxNode,
): void {
  for (const item of node?.children ?? []) {
    const [name, value] = [item.field('left'), item.field('right')];
    if (item.type !== 'assignment_expression') {
      const values = item.type === 'initializer_expression' ? item.children : [item];
      b.call(b.member(target, { text: 'Add', line: item.line }), readAll(values, b, element));
    } else if (name?.type !== 'identifier') readAll(item.children, b);
    else if (value?.type === 'initializer_expression') readInitializer(value, b.member(target, name), b);
    else {
      const member = b.member(target, name, 'write');
      giveTarget(readCode(value, b), { kind: 'typeOf', of: member }, b);
    }
  }
}

function elementType(collection: SyntaxNode | undefined): SyntaxNode | undefined {
  if (collection?.type === 'array_type') return collection.field('type');
  const written = typeArguments(collection);
  return written.length === 1 && /List|Collection|Set|Enumerable/.test(simpleName(collection))
    ? written[0]
    : undefined;
}

function readLambda(node: SyntaxNode, b: FactsBuilder): ExprId {
  const implicit = node.child('implicit_parameter');
  const parameters = implicit
    ? [{ name: simpleName(implicit) }]
    : readParameters(node.child('parameter_list'), b);
  const takesAny = node.type === 'anonymous_method_expression' && !node.child('parameter_list');
  return b.lambda(
    parameters,
    () => readCode(node.field('body') ?? node.child('block'), b),
    takesAny ? -1 : parameters.length,
  );
}

function readBinary(node: SyntaxNode, b: FactsBuilder, expected?: SyntaxNode): ExprId {
  const [left, right] = [readOperand(node, 'left', b), readOperand(node, 'right', b, expected)];
  const operator = node.field('operator')?.type ?? '';
  if (operator === '??') {
    giveTarget(right, { kind: 'typeOf', of: left }, b);
    return b.add({ kind: 'first', options: [left, right] });
  }
  if (COMPARISONS.has(operator)) return b.literal('Boolean');
  return node.child('string_literal') ? b.literal('String') : UNKNOWN;
}

function numberType({ text }: SyntaxNode): string | undefined {
  return NUMBER_SUFFIXES[text.slice(-1).toLowerCase()];
}

/** `Name` in `new { Name = value }`. */
function isAssignedName(node: SyntaxNode): boolean {
  return node.type === 'identifier' && /^\s*=/.test(node.source.text.slice(node.end, node.end + 40));
}
