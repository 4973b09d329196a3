import type { Annotation } from '../jvm/annotation';
import type { FactsBuilder } from '../syntax/builder';
import { countWhile, type SyntaxNode } from '../syntax/node';
import { readCode, readConstant } from './expressions';
import { readTypeIn } from './types';

export function hasModifier(declaration: SyntaxNode, keyword: string): boolean {
  return declaration.child('modifiers')?.children.some(({ text }) => text === keyword) ?? false;
}

/** At the top level they are statements before the declaration: see disguise.ts. */
export function annotationNodes(declaration: SyntaxNode): SyntaxNode[] {
  const found = declaration.child('modifiers')?.childrenOf('annotation') ?? [];
  const siblings = declaration.parent?.type === 'source_file' ? declaration.parent.children : [];
  let index = countWhile(siblings, ({ start }) => start < declaration.start);
  while (index > 0 && isDetachedAnnotation(siblings[--index]!)) found.unshift(siblings[index]!);
  return found;
}

export function isDetachedAnnotation(node: SyntaxNode): boolean {
  return node.source.text[node.start] === '@' && /^(unary|call|navigation)_expression$/.test(node.type);
}

export function annotationName(annotation: SyntaxNode): string {
  return /^@(?:\w+:)?(?:\w+\.)*(\w+)/.exec(annotation.text)?.[1] ?? '';
}

export function readAnnotations(declaration: SyntaxNode, b: FactsBuilder): void {
  for (const annotation of annotationNodes(declaration)) readAnnotation(annotation, b);
}

export function readAnnotation(annotation: SyntaxNode, b: FactsBuilder): void {
  const call = invocationOf(annotation);
  if (annotation.type === 'annotation') readTypeIn(call ?? annotation, b);
  else b.markUse(readCode(call?.children[0] ?? annotation, b), 'type');
  for (const { value } of argumentsOf(annotation)) b.remember(value, readConstant(value, b));
}

export function kotlinAnnotations(root: SyntaxNode): Annotation[] {
  const targets = root.descendants(
    'class_declaration',
    'object_declaration',
    'function_declaration',
    'property_declaration',
    'primary_constructor',
    'secondary_constructor',
  );
  return targets.flatMap((target) =>
    annotationNodes(target).map((node) => ({
      name: annotationName(node),
      target,
      arguments: argumentsOf(node),
    })),
  );
}

function invocationOf(annotation: SyntaxNode): SyntaxNode | undefined {
  return [annotation, ...annotation.children].find((node) => node.child('value_arguments'));
}

function argumentsOf(annotation: SyntaxNode): Annotation['arguments'] {
  return (invocationOf(annotation)?.child('value_arguments')?.children ?? []).flatMap((argument) => {
    const name = argument.hasToken('=') ? argument.children[0]!.text : 'value';
    return itemsOf(argument.children.at(-1)!).map((value) => ({ name, value }));
  });
}

function itemsOf(value: SyntaxNode): readonly SyntaxNode[] {
  if (value.type === 'collection_literal') return value.children;
  const isArray = value.type === 'call_expression' && value.children[0]?.text === 'arrayOf';
  return isArray
    ? (value.child('value_arguments')?.children.map((item) => item.children[0]!) ?? [])
    : [value];
}
