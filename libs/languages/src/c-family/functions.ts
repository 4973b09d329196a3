import { type ExprId, UNKNOWN } from '@seismo/facts/expression';
import type { Declaration, Scope } from '@seismo/facts/file-facts';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import type { BodyReader } from './bodies';
import { type Declarator, declaratorOf } from './declarators';

const parametersOf = ({ layers }: Declarator): SyntaxNode[] =>
  (layers.at(-1)?.field('parameters')?.children ?? []).filter(({ text }) => text !== 'void');

/** The parts of a function's header that its signature leaves out. */
export const defaultValuesOf = (declarator: Declarator): (SyntaxNode | undefined)[] =>
  parametersOf(declarator).map((each) => each.field('default_value'));

/** Its parameter types without names or qualifiers, which a prototype and its definition share. */
export function shapeOf(declarator: Declarator): string {
  const types = parametersOf(declarator).map((each) => {
    const type = (each.field('type')?.text ?? '').replace(/\w*::|\s+/g, '');
    return type + (each.field('declarator')?.text.match(/[*&[]/g)?.join('').replaceAll('[', '*') ?? '');
  });
  const isConst = declarator.layers.at(-1)?.child('type_qualifier') !== undefined;
  return `(${types.join(',')})${isConst ? 'const' : ''}`;
}

/** Reads a function's result, parameters and body, in its own scope. */
export function fillFunction(
  node: SyntaxNode,
  declarator: Declarator,
  result: ExprId,
  declaration: Declaration,
  b: FactsBuilder,
  bodies: BodyReader,
): void {
  const { types } = bodies;
  const list = declarator.layers.at(-1);
  declaration.parameters = [];
  for (const each of parametersOf(declarator)) {
    const defaultValue = each.field('default_value');
    bodies.read(defaultValue);
    b.parameter({
      name: (each.type === 'identifier' ? each : declaratorOf(each.field('declarator')).name)?.text ?? '',
      type: types.ofParameter(each),
      ...(defaultValue ? { optional: true } : {}),
      ...(each.type.startsWith('variadic') ? { variadic: true } : {}),
    });
  }
  if (list?.field('parameters')?.hasToken('...')) b.parameter({ name: '...', variadic: true });

  const trailing = list?.child('trailing_return_type')?.children[0];
  const type = trailing ? types.type(trailing) : types.wrap(result, declarator.layers.slice(0, -1));
  if (type !== UNKNOWN) declaration.type = type;
  for (const each of node.child('field_initializer_list')?.children ?? []) bodies.memberInitialiser(each);
  bodies.read(node.field('body') ?? node.child('try_statement'));
}

export type Fill = (declaration: Declaration, body: Scope) => void;
