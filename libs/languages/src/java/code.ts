import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import { constantText, joinedText } from '../syntax/constant-text';
import type { SyntaxNode } from '../syntax/node';
import { readAnnotation, readAnnotations } from './annotations';
import { declareAnonymousClass, declareType, readParameter, TYPE_KINDS } from './declarations';
import { readType, readTypes, withDimensions } from './types';

const ARITHMETIC = new Set(['+', '-', '*', '/', '%', '&', '|', '^']);
const SHIFTS = new Set(['<<', '>>', '>>>']);

/** Reads a statement or an expression, and gives the latter's value. */
export function readCode(node: SyntaxNode | undefined, b: FactsBuilder): ExprId {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'identifier':
      return b.name(node);
    case 'this':
      return b.self();
    case 'super':
      return b.self('super');
    case 'field_access':
      return readFieldAccess(node, b);
    case 'method_invocation':
      return b.remember(node, readInvocation(node, b));
    case 'object_creation_expression':
      return readCreation(node, b);
    case 'explicit_constructor_invocation':
      return readDelegation(node, b);
    case 'method_reference':
      return b.remember(node, readMethodReference(node, b));
    case 'lambda_expression':
      return readLambda(node, b);
    case 'string_literal':
      return b.string('String', node.text.slice(1, -1));
    case 'character_literal':
      return b.literal('char');
    case 'true':
    case 'false':
      return b.literal('boolean');
    case 'null_literal':
      return b.literal('null');
    case 'decimal_integer_literal':
    case 'hex_integer_literal':
    case 'octal_integer_literal':
    case 'binary_integer_literal':
      return b.literal(/l$/i.test(node.text) ? 'long' : 'int');
    case 'decimal_floating_point_literal':
    case 'hex_floating_point_literal':
      return b.literal(/f$/i.test(node.text) ? 'float' : 'double');
    case 'class_literal':
      return b.instance(b.builtin('Class', readType(node.children[0], b)));
    case 'parenthesized_expression':
    case 'expression_statement':
      return readCode(node.children[0], b);
    case 'cast_expression':
      readCode(node.field('value'), b);
      return b.instance(b.either(node.fields('type').map((type) => readType(type, b))));
    case 'array_creation_expression':
      readAll(node.childrenOf('dimensions_expr'), b);
      readCode(node.field('value'), b);
      return b.instance(withDimensions(readType(node.field('type'), b), node, b));
    case 'array_access':
      return b.invoke(readAll(node.children, b)[0]!, '[]');
    case 'ternary_expression':
      return b.either(readAll(node.children, b).slice(1));
    case 'binary_expression':
      return readBinary(node, b);
    case 'unary_expression':
      return readCode(node.field('operand'), b);
    case 'assignment_expression':
    case 'update_expression': {
      const [target = UNKNOWN] = readAll(node.children, b);
      b.markUse(target, 'write');
      return target;
    }
    case 'instanceof_expression':
      readCode(node.field('left'), b);
      bind(node.field('name'), readType(node.field('right'), b), b);
      readCode(node.field('pattern'), b);
      return b.literal('boolean');
    case 'switch_expression':
      return readSwitch(node, b);
    default:
      readStatement(node, b);
      return UNKNOWN;
  }
}

/** A compile-time constant, whose text a route's path may need. */
export function readConstant(node: SyntaxNode | undefined, b: FactsBuilder): ExprId {
  if (node?.type === 'string_literal') return constantText('String', node.text.slice(1, -1), b);
  if (node?.type !== 'binary_expression' || !node.hasToken('+')) return readCode(node, b);
  return joinedText(
    node.children.map((part) => readConstant(part, b)),
    b,
  );
}

export function readArguments(call: SyntaxNode, b: FactsBuilder): ExprId[] {
  return readAll(call.field('arguments')?.children ?? [], b);
}

function readAll(nodes: readonly SyntaxNode[], b: FactsBuilder): ExprId[] {
  return nodes.map((node) => readCode(node, b));
}

function readStatement(node: SyntaxNode, b: FactsBuilder): void {
  switch (node.type) {
    case 'block':
    case 'for_statement':
    case 'catch_clause':
    case 'try_with_resources_statement':
      return void b.block(() => readAll(node.children, b));
    case 'local_variable_declaration':
      return readVariables(node, node.fields('declarator'), b);
    case 'resource':
      return node.field('name') ? readVariables(node, [node], b) : void readAll(node.children, b);
    case 'enhanced_for_statement':
      return b.block(() => {
        const items = readCode(node.field('value'), b);
        const type = withDimensions(readType(node.field('type'), b), node, b);
        bind(node.field('name'), type, b, type === UNKNOWN ? b.invoke(items, 'iterator', 'next') : UNKNOWN);
        readCode(node.field('body'), b);
      });
    case 'catch_formal_parameter':
      return bind(node.field('name'), b.either(readTypes(node.child('catch_type'), b)), b);
    case 'type_pattern':
    case 'record_pattern_component':
      return bind(node.child('identifier'), readType(node.children[0], b), b);
    case 'record_pattern':
      readType(node.children[0], b);
      return void readCode(node.child('record_pattern_body'), b);
    case 'return_statement': {
      const value = readCode(node.children[0], b);
      const inLambda = node.ancestor('lambda_expression', 'class_body')?.type === 'lambda_expression';
      // A method's type is written; it only lends that to a lambda that it returns.
      if (inLambda || node.child('lambda_expression')) b.returns(value);
      return;
    }
    case 'labeled_statement':
      return void readCode(node.children[1], b);
    case 'break_statement':
    case 'continue_statement':
      return;
    case 'annotation':
    case 'marker_annotation':
      return readAnnotation(node, b);
    default:
      if (TYPE_KINDS.has(node.type)) declareType(node, b);
      else readAll(node.children, b);
  }
}

function bind(name: SyntaxNode | undefined, type: ExprId, b: FactsBuilder, value = UNKNOWN): void {
  if (name) b.local(name.text, { type, value });
}

function readVariables(node: SyntaxNode, declarators: SyntaxNode[], b: FactsBuilder): void {
  readAnnotations(node, b);
  const type = readType(node.field('type'), b);
  for (const declarator of declarators) {
    const value = readCode(declarator.field('value'), b);
    bind(declarator.field('name'), withDimensions(type, declarator, b), b, value);
  }
}

function readFieldAccess(node: SyntaxNode, b: FactsBuilder): ExprId {
  const [object, field] = [readCode(node.field('object'), b), node.field('field')!];
  return field.type === 'this' ? b.instance(object) : b.member(object, field);
}

function readInvocation(node: SyntaxNode, b: FactsBuilder): ExprId {
  const [object, name] = [node.field('object'), node.field('name')!];
  let receiver = readCode(object, b);
  // `Greeter.super.greet()` picks one interface's default method.
  if (object?.type !== 'super' && node.child('super')) receiver = b.instance(receiver);
  const callee = object ? b.member(receiver, name) : b.name(name);
  return b.call(b.generic(callee, readTypes(node.field('type_arguments'), b)), readArguments(node, b));
}

function readCreation(node: SyntaxNode, b: FactsBuilder): ExprId {
  const [first, written] = [node.children[0]!, node.field('type')!];
  const ofOuterInstance = first.start === node.start && written.type === 'type_identifier';
  const type = ofOuterInstance ? b.member(readCode(first, b), written, 'type') : readType(written, b);
  const created = b.construct(type, readArguments(node, b));
  const body = node.child('class_body');
  return body ? declareAnonymousClass(body, readType(written, b), b) : created;
}

/** `this(...)` or `super(...)`. */
function readDelegation(node: SyntaxNode, b: FactsBuilder): ExprId {
  readCode(node.field('object'), b);
  const owner = node.ancestor(...TYPE_KINDS.keys());
  let type = node.child('this') ? owner?.field('name') : owner?.field('superclass')?.children[0];
  if (type?.type === 'generic_type') type = type.children[0];
  const parts = type?.text.split('.').map((text) => ({ text, line: node.line })) ?? [];
  return b.construct(b.path(parts, 'type'), readArguments(node, b));
}

function readMethodReference(node: SyntaxNode, b: FactsBuilder): ExprId {
  const owner = node.children[0]!;
  const of = /type/.test(owner.type) ? readType(owner, b) : readCode(owner, b);
  if (!node.hasToken('new')) return b.member(of, node.children.at(-1)!, 'reference');
  return b.lambda([], () => b.instance(of), -1);
}

function readLambda(node: SyntaxNode, b: FactsBuilder): ExprId {
  const list = node.field('parameters')!;
  const parameters = (list.type === 'identifier' ? [list] : list.children).map((parameter) =>
    parameter.type === 'identifier' ? { name: parameter.text } : readParameter(parameter, b),
  );
  return b.lambda(parameters, () => readCode(node.field('body'), b));
}

function readBinary(node: SyntaxNode, b: FactsBuilder): ExprId {
  const [left = UNKNOWN, right = UNKNOWN] = readAll(node.children, b);
  const operator = node.field('operator')?.type ?? '';
  if (SHIFTS.has(operator)) return left;
  if (!ARITHMETIC.has(operator)) return b.literal('boolean');
  if (node.child('string_literal')) return b.literal('String');
  return left === UNKNOWN ? UNKNOWN : b.call(b.member(left, '+'), [right]);
}

function readSwitch(node: SyntaxNode, b: FactsBuilder): ExprId {
  const subject = readCode(node.field('condition'), b);
  const results: ExprId[] = [];
  b.block(() => {
    for (const part of node.field('body')?.children.flatMap((branch) => branch.children) ?? []) {
      const value = readCode(part, b);
      if (part.parent!.type === 'switch_rule' && value !== UNKNOWN) results.push(value);
      // A bare label may be a constant of the subject's enum, which needs no import.
      if (part.type === 'switch_label')
        for (const label of part.childrenOf('identifier')) b.member(subject, label);
    }
  });
  return b.either(results);
}
