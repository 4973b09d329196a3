import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { readAnnotation } from './annotations';
import { readDeclaration } from './classes';
import { readAll, readCode } from './expressions';
import { isType, nameOf, readType, readTypeIn } from './types';

const JUMPS = /^(return\b|throw\b|break\b|continue\b|error\()/;

/** Most of Kotlin's statements have a value. A jump's is `null`, which adds nothing to the other branches'. */
export function readControlFlow(node: SyntaxNode, b: FactsBuilder): ExprId {
  switch (node.type) {
    case 'block':
      return b.block(() => readAll(node.children, b).at(-1) ?? UNKNOWN);
    case 'if_expression':
      return readIf(node, b);
    case 'when_expression':
      return b.block(() => readWhen(node, b));
    case 'try_expression':
      return readAll(node.children, b)[0] ?? UNKNOWN;
    case 'return_expression':
    case 'throw_expression':
      readAll(
        node.children.filter(({ fieldName }) => fieldName !== 'label'),
        b,
      );
      return b.literal('null');
    case 'catch_block':
      b.block(() => {
        b.local(nameOf(node.child('identifier')), { type: readTypeIn(node, b) });
        readCode(node.child('block'), b);
      });
      break;
    case 'for_statement':
      b.block(() => {
        const [variable, items, body] = node.children.filter(
          ({ type }) => type !== 'label' && type !== 'annotation',
        );
        bindVariable(variable, b.invoke(readCode(items, b), 'iterator', 'next'), b);
        readCode(body, b);
      });
      break;
    case 'property_declaration':
    case 'when_subject':
      return readVariable(node, b);
    case 'annotation':
      readAnnotation(node, b);
      break;
    case 'class_declaration':
    case 'function_declaration':
      readDeclaration(node, b);
      break;
    default:
      if (isType(node)) readType(node, b);
      else readAll(node.children, b);
  }
  return UNKNOWN;
}

export function bindVariable(variable: SyntaxNode | undefined, value: ExprId, b: FactsBuilder): void {
  if (variable?.type === 'variable_declaration') {
    b.local(nameOf(variable.child('identifier')), { type: readTypeIn(variable, b), value });
  } else
    variable?.children.forEach((part, index) =>
      bindVariable(part, b.invoke(value, `component${index + 1}`), b),
    );
}

/** What follows `=` or `by` in a property. A delegate gives its `getValue`. */
export function readInitialValue(node: SyntaxNode, b: FactsBuilder, read = readCode): ExprId {
  const delegate = node.child('property_delegate');
  return delegate ? b.invoke(readCode(delegate.children[0], b), 'getValue') : read(initializerOf(node), b);
}

export function initializerOf(node: SyntaxNode): SyntaxNode | undefined {
  const equals = node.tokens.find(({ type }) => type === '=');
  return equals && node.children.find(({ start }) => start >= equals.end);
}

/** Smart casts: rebinds the names whose type is known when `condition` has this outcome. */
export function narrow(condition: SyntaxNode | undefined, outcome: boolean, b: FactsBuilder): void {
  if (condition?.type === 'parenthesized_expression') narrow(condition.children[0], outcome, b);
  else if (condition?.type === 'binary_expression' && condition.hasToken(outcome ? '&&' : '||')) {
    for (const operand of condition.children) narrow(operand, outcome, b);
  } else if (condition?.type === 'is_expression' && condition.hasToken(outcome ? 'is' : '!is')) {
    narrowTo(condition.children[0], condition, b);
  }
}

function narrowTo(subject: SyntaxNode | undefined, test: SyntaxNode, b: FactsBuilder): void {
  if (subject?.text === 'this') b.open({ kind: 'block', self: readTypeIn(test, b) });
  else if (subject?.type === 'identifier') b.local(nameOf(subject), { type: readTypeIn(test, b) });
}

function readVariable(node: SyntaxNode, b: FactsBuilder): ExprId {
  const variable = node.child('variable_declaration') ?? node.child('multi_variable_declaration');
  if (variable) bindVariable(variable, readInitialValue(node, b), b);
  else readAll(node.children, b);
  return UNKNOWN;
}

function readIf(node: SyntaxNode, b: FactsBuilder): ExprId {
  const [condition, ...branches] = node.children;
  readCode(condition, b);
  const values = branches.map((branch, index) =>
    b.block(() => (narrow(condition, index === 0, b), readCode(branch, b))),
  );
  const last = branches[0]?.type === 'block' ? branches[0].children.at(-1) : branches[0];
  if (branches.length === 1 && last && JUMPS.test(last.text)) narrow(condition, false, b);
  return b.either(values);
}

function readWhen(node: SyntaxNode, b: FactsBuilder): ExprId {
  const header = node.child('when_subject');
  readCode(header, b);
  const subject = header?.child('variable_declaration')?.child('identifier') ?? header?.children[0];
  const values = node.childrenOf('when_entry').map((entry) =>
    b.block(() => {
      const tests = entry.childrenOf('type_test');
      if (tests.length === 1 && tests[0]!.hasToken('is')) narrowTo(subject, tests[0]!, b);
      const conditions = entry.fields('condition');
      readAll(conditions, b);
      if (!header) narrow(conditions[0], true, b);
      return readCode(entry.children[conditions.length], b);
    }),
  );
  return b.either(values);
}
