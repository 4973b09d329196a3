import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { readConstant } from './expressions';
import { dottedName, readType, simpleName, typeArguments } from './types';

export function attributesOf(declaration: SyntaxNode): SyntaxNode[] {
  return declaration.childrenOf('attribute_list').flatMap((list) => list.childrenOf('attribute'));
}

/** Without its namespace and its optional suffix. */
export function attributeName(attribute: SyntaxNode): string {
  return simpleName(attribute.field('name')).replace(/Attribute$/, '');
}

export function hasModifier(declaration: SyntaxNode, keyword: string): boolean {
  return declaration.children.some((child) => child.type === 'modifier' && child.text === keyword);
}

export function readAttributes(declaration: SyntaxNode, b: FactsBuilder): void {
  for (const attribute of attributesOf(declaration)) readAttribute(attribute, b);
}

export function readAttribute(attribute: SyntaxNode, b: FactsBuilder): void {
  const written = attribute.field('name');
  const parts = [...dottedName(written).slice(0, -1), `${attributeName(attribute)}Attribute`];
  const type = b.path(
    parts.map((text) => ({ text, line: attribute.line })),
    'type',
  );
  for (const argument of typeArguments(written)) readType(argument, b);
  for (const argument of attribute.child('attribute_argument_list')?.children ?? []) {
    const [name, value] = [argument.field('name'), argument.children.at(-1)!];
    if (name && argument.hasToken('=')) b.member(b.instance(type), name, 'write');
    b.remember(value, readConstant(value, b));
  }
}
