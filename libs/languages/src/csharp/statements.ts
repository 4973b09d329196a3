import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { readAttribute } from './attributes';
import { readAll, readCode, readConstant } from './expressions';
import { declareFunction, returnedType } from './members';
import { readType, simpleName } from './types';

const LAMBDAS = ['lambda_expression', 'anonymous_method_expression'];
const FUNCTIONS = [
  'method_declaration',
  'local_function_statement',
  'property_declaration',
  'operator_declaration',
  'conversion_operator_declaration',
];

export function readStatement(node: SyntaxNode, b: FactsBuilder): void {
  switch (node.type) {
    case 'block':
    case 'for_statement':
    case 'using_statement':
    case 'fixed_statement':
    case 'catch_clause':
    case 'query_expression':
      return void b.block(() => readAll(node.children, b));
    case 'variable_declaration':
      return readVariables(node, b);
    case 'declaration_expression':
    case 'catch_declaration':
      return bind(node.field('name'), readType(node.field('type'), b), UNKNOWN, b);
    case 'foreach_statement':
      return b.block(() => {
        const item = elementOf(readCode(node.field('right'), b), b);
        bind(node.field('left'), readType(node.field('type'), b), item, b);
        readCode(node.field('body'), b);
      });
    case 'from_clause':
    case 'join_clause':
    case 'let_clause': {
      const [name, source, ...rest] = node.children.filter((child) => child.fieldName !== 'type');
      const value = readCode(source, b);
      bind(
        name,
        readType(node.field('type'), b),
        node.type === 'let_clause' ? value : elementOf(value, b),
        b,
      );
      return void readAll(rest, b);
    }
    case 'switch_statement':
      return void readSwitch(node.field('value'), node.field('body')?.children ?? [], b);
    case 'return_statement': {
      const owner = node.ancestor(...LAMBDAS, ...FUNCTIONS);
      return b.returns(readCode(node.children[0], b, owner && returnedType(owner)));
    }
    case 'local_function_statement':
      return void declareFunction(node, b);
    case 'labeled_statement':
      return void readCode(node.children[1], b);
    case 'attribute':
      return readAttribute(node, b);
    case 'goto_statement':
    case 'preproc_pragma':
      return;
    default:
      readAll(node.children, b);
  }
}

export function readSwitch(
  subject: SyntaxNode | undefined,
  arms: readonly SyntaxNode[],
  b: FactsBuilder,
  expected?: SyntaxNode,
): ExprId {
  const value = readCode(subject, b);
  // A variable declared in one section is in scope in the next.
  const results = b.block(() =>
    arms.map((arm) =>
      arm.children.reduce((_, part) => {
        if (!part.type.endsWith('_pattern')) return readCode(part, b, expected);
        readPattern(part, value, b);
        return UNKNOWN;
      }, UNKNOWN),
    ),
  );
  return b.either(results.filter((result) => result !== UNKNOWN));
}

export function readPattern(node: SyntaxNode | undefined, subject: ExprId, b: FactsBuilder): void {
  if (!node) return;
  if (node.type === 'constant_pattern' || node.type === 'relational_pattern')
    return void readAll(node.children, b);
  if (node.type === 'subpattern') {
    const [label, pattern] = node.children.length > 1 ? node.children : [undefined, node.children[0]];
    const parts = label?.text.split('.') ?? [];
    const member = parts.reduce((of, text) => b.member(of, { text, line: node.line }), subject);
    return readPattern(pattern, label ? member : UNKNOWN, b);
  }
  const type = readType(node.field('type'), b);
  const matched = type !== UNKNOWN ? b.instance(type) : node.type === 'list_pattern' ? UNKNOWN : subject;
  for (const child of node.children) {
    if (child.fieldName === 'name')
      bind(child, UNKNOWN, node.type === 'parenthesized_variable_designation' ? UNKNOWN : matched, b);
    else if (child.fieldName !== 'type') readPattern(child, matched, b);
  }
}

function readVariables(node: SyntaxNode, b: FactsBuilder): void {
  const written = node.field('type');
  const type = readType(written, b);
  const isConstant = node.parent?.child('modifier')?.text === 'const';
  for (const declarator of node.childrenOf('variable_declarator')) {
    const [name, initial] = declarator.children;
    bind(name, type, isConstant ? readConstant(initial, b) : readCode(initial, b, written), b);
  }
}

function bind(target: SyntaxNode | undefined, type: ExprId, value: ExprId, b: FactsBuilder): void {
  if (target?.type === 'identifier')
    b.local(simpleName(target), type === UNKNOWN ? { value } : { type, value });
  else if (target?.type !== 'tuple_pattern') readCode(target, b);
  else target.children.forEach((item, index) => bind(item, UNKNOWN, itemOf(value, index, b), b));
}

/** Deconstructs a tuple or a dictionary's entry; any other `Deconstruct` is not followed. */
function itemOf(value: ExprId, index: number, b: FactsBuilder): ExprId {
  if (value === UNKNOWN) return UNKNOWN;
  const ofEntry = b.item(b.member(value, '()'), index);
  return index === 0 ? ofEntry : b.add({ kind: 'first', options: [ofEntry, b.item(value, index)] });
}

function elementOf(items: ExprId, b: FactsBuilder): ExprId {
  return items === UNKNOWN ? UNKNOWN : b.member(b.invoke(items, 'GetEnumerator'), 'Current');
}
