import { UNKNOWN, type CallExpr, type ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import { constantText, joinedText } from '../syntax/constant-text';
import type { SyntaxNode } from '../syntax/node';
import { declareAnonymousObject } from './classes';
import { readFunctionBody, readParameters } from './members';
import { bindVariable, narrow, readControlFlow } from './statements';
import { nameOf, readType, readTypeArguments, readTypeIn, siteOf } from './types';

const WORD_LITERALS = new Map([
  ['true', 'Boolean'],
  ['false', 'Boolean'],
  ['null', 'null'],
  ['break', 'null'],
  ['continue', 'null'],
]);
const OPERATORS = new Map([
  ['+', 'plus'],
  ['-', 'minus'],
  ['*', 'times'],
  ['/', 'div'],
  ['%', 'rem'],
]);

/** Reads an expression or a statement, and gives its value. */
export function readCode(node: SyntaxNode | undefined, b: FactsBuilder): ExprId {
  return node ? b.remember(node, readValue(node, b)) : UNKNOWN;
}

export function readAll(nodes: readonly SyntaxNode[], b: FactsBuilder): ExprId[] {
  return nodes.map((node) => readCode(node, b));
}

function readValue(node: SyntaxNode, b: FactsBuilder): ExprId {
  const [first] = node.children;
  switch (node.type) {
    case 'identifier': {
      const literal = WORD_LITERALS.get(node.text);
      return literal ? b.literal(literal) : b.name(siteOf(node));
    }
    case 'this_expression':
      return readThis(node, b);
    case 'super_expression':
      return node.child('user_type') ? b.instance(readTypeIn(node, b)!) : b.self('super');
    case 'navigation_expression':
    case 'callable_reference':
      return readNavigation(node, b);
    case 'call_expression':
      return readInvocation(node, b);
    case 'infix_expression':
      return b.call(b.member(readCode(first, b), siteOf(node.children[1]!)), [readCode(node.children[2], b)]);
    case 'index_expression':
      return readOperator('get', node, node.children, b);
    case 'in_expression':
      readOperator('contains', node, node.children.toReversed(), b);
      return b.literal('Boolean');
    case 'binary_expression':
      return readBinary(node, b);
    case 'unary_expression': {
      const operand = readCode(first, b);
      if (node.hasToken('++') || node.hasToken('--')) b.markUse(operand, 'write');
      return operand;
    }
    case 'assignment':
      return readAssignment(node, b);
    case 'as_expression':
      readCode(first, b);
      return b.instance(readTypeIn(node, b) ?? UNKNOWN);
    case 'is_expression':
      readCode(first, b);
      readTypeIn(node, b);
      return b.literal('Boolean');
    case 'range_expression':
      return b.literal('Iterable', readAll(node.children, b)[0] ?? UNKNOWN);
    case 'string_literal':
    case 'multiline_string_literal':
      if (node.text.includes('$')) readTemplate(node, b);
      return b.string('String', node.text.slice(1, -1));
    case 'character_literal':
      return b.literal('Char');
    case 'number_literal':
      return b.literal(`${/uL?$/i.test(node.text) ? 'U' : ''}${node.text.endsWith('L') ? 'Long' : 'Int'}`);
    case 'float_literal':
      return b.literal(/f$/i.test(node.text) ? 'Float' : 'Double');
    case 'lambda_literal':
      return readLambda(node, b);
    case 'anonymous_function':
      return b.lambda(readParameters(node, b), () => readFunctionBody(node, b));
    case 'object_literal':
      return declareAnonymousObject(node, b);
    case 'parenthesized_expression':
    case 'annotated_expression':
    case 'labeled_expression':
    case 'annotated_lambda':
      return readAll(node.children, b).at(-1) ?? UNKNOWN;
    case 'value_argument':
      return readCode(node.children.at(-1), b);
    default:
      return readControlFlow(node, b);
  }
}

/** A compile-time constant, whose text a route's path may need. */
export function readConstant(node: SyntaxNode | undefined, b: FactsBuilder): ExprId {
  if (node?.type === 'string_literal') return joinedText(readTemplate(node, b), b);
  if (node?.type !== 'binary_expression' || !node.hasToken('+')) return readCode(node, b);
  return joinedText(
    node.children.map((part) => readConstant(part, b)),
    b,
  );
}

export function readCall(
  callee: ExprId,
  written: readonly SyntaxNode[],
  b: FactsBuilder,
  constructs?: true,
): ExprId {
  const more: Omit<CallExpr, 'kind' | 'callee' | 'args'> = { constructs };
  const labels = written.map((argument) => labelOf(argument));
  if (labels.some(Boolean)) more.labels = labels;
  if (written.some((argument) => argument.child('spread_expression'))) more.spread = true;
  return b.call(callee, readAll(written, b), more);
}

function labelOf(argument: SyntaxNode): string {
  if (argument.type === 'value_argument') return argument.hasToken('=') ? nameOf(argument.children[0]) : '';
  return argument.type.includes('lambda') ? '$' : '';
}

/** The grammar gives `$name` as a piece `$` and a piece of text that starts with the name. */
function readTemplate(node: SyntaxNode, b: FactsBuilder): ExprId[] {
  if (!node.children.length) return [constantText('String', '', b)];
  return node.children.flatMap((piece, index) => {
    if (piece.type === 'interpolation') return [readCode(piece.children[0], b)];
    const startsName = (next?: SyntaxNode) =>
      next?.type === 'string_content' && /^[a-z_]\w*/i.exec(next.text)?.[0];
    if (piece.text === '$' && startsName(node.children[index + 1])) return [];
    const name = node.children[index - 1]?.text === '$' && startsName(piece);
    if (!name) return [constantText('String', piece.text, b)];
    return [
      b.name({ text: name, line: piece.line }),
      constantText('String', piece.text.slice(name.length), b),
    ];
  });
}

function readNavigation(node: SyntaxNode, b: FactsBuilder): ExprId {
  const name = node.children.at(-1);
  const isClassLiteral = node.text.endsWith('::class');
  const owner = node.children.length > 1 || isClassLiteral ? node.children[0] : undefined;
  const of = owner?.type === 'user_type' ? readType(owner, b) : readCode(owner, b);
  if (isClassLiteral) {
    b.markUse(of, owner?.text[0] === owner?.text[0]?.toUpperCase() ? 'type' : 'reference');
    return b.instance(b.builtin('KClass', of));
  }
  if (name?.type !== 'identifier') return UNKNOWN;
  const use = node.hasToken('::') ? 'reference' : undefined;
  return owner ? b.member(of, siteOf(name), use) : b.name(siteOf(name), use);
}

/** `f(a) { b }` is parsed as a call of `f(a)`, and is one call with two arguments. */
function readInvocation(node: SyntaxNode, b: FactsBuilder): ExprId {
  const lambda = node.childrenOf('annotated_lambda');
  const inner = node.children[0]!;
  const continues =
    !node.child('value_arguments') && inner.type === 'call_expression' && !inner.child('annotated_lambda');
  const call = continues ? inner : node;
  const callee = b.generic(readCode(call.children[0], b), readTypeArguments(call, b));
  return readCall(callee, [...(call.child('value_arguments')?.children ?? []), ...lambda], b);
}

function readOperator(
  method: string,
  node: SyntaxNode,
  [receiver, ...operands]: readonly SyntaxNode[],
  b: FactsBuilder,
): ExprId {
  return readCall(b.member(readCode(receiver, b), { text: method, line: node.line }), operands, b);
}

function readBinary(node: SyntaxNode, b: FactsBuilder): ExprId {
  const [left, right] = node.children;
  const operator = node.field('operator')?.type ?? '';
  const method = OPERATORS.get(operator);
  if (method) return readOperator(method, node, node.children, b);
  if (operator === '?:') return b.add({ kind: 'first', options: readAll(node.children, b) });
  // `make<Order> { }` is parsed as two comparisons.
  if (operator === '>' && right?.type === 'lambda_literal' && left?.hasToken('<')) {
    const [callee = UNKNOWN, type = UNKNOWN] = readAll(left.children, b);
    b.markUse(type, 'type');
    return readCall(b.generic(callee, [type]), [right], b);
  }
  readCode(left, b);
  if (operator !== '&&' && operator !== '||') readCode(right, b);
  else b.block(() => (narrow(left, operator === '&&', b), readCode(right, b)));
  return b.literal('Boolean');
}

function readAssignment(node: SyntaxNode, b: FactsBuilder): ExprId {
  const [target, value] = node.children;
  if (target?.type === 'index_expression' && value) readOperator('set', node, [...target.children, value], b);
  else b.markUse(readAll(node.children, b)[0] ?? UNKNOWN, 'write');
  return UNKNOWN;
}

function readLambda(node: SyntaxNode, b: FactsBuilder): ExprId {
  const written = node.child('lambda_parameters')?.children;
  const parameters = written?.map((parameter, index) => ({
    name: nameOf(parameter.child('identifier')) || `(${index})`,
    type: readTypeIn(parameter, b),
  }));
  const arity = parameters?.length ?? (node.hasToken('->') ? 0 : -1);
  const readBody = () => {
    written?.forEach((parameter, index) => {
      if (parameter.type === 'multi_variable_declaration') bindVariable(parameter, b.name(`(${index})`), b);
    });
    return readAll(node.children.slice(written ? 1 : 0), b).at(-1);
  };
  return b.lambda(parameters ?? (arity ? [{ name: 'it' }] : []), readBody, arity);
}

/** `this@name` is the receiver of the enclosing class or function of that name. A lambda's label is not followed. */
function readThis(node: SyntaxNode, b: FactsBuilder): ExprId {
  const label = nameOf(node.children[0]);
  if (!label) return b.self();
  const { scopes, declarations } = b.facts;
  for (let scope: number | undefined = b.scope; scope !== undefined; scope = scopes[scope]!.parent) {
    if (declarations[scopes[scope]!.owner ?? -1]?.symbol.name === label)
      return b.add({ kind: 'self', scope });
  }
  return UNKNOWN;
}
