import type { Annotation } from '../jvm/annotation';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { readConstant } from './code';
import { readType } from './types';

export function annotationNodes(declaration: SyntaxNode): readonly SyntaxNode[] {
  return declaration.child('modifiers')?.children ?? [];
}

export function hasModifier(declaration: SyntaxNode, keyword: string): boolean {
  return declaration.child('modifiers')?.hasToken(keyword) ?? false;
}

export function annotationName(annotation: SyntaxNode): string {
  const name = annotation.field('name');
  return (name?.field('name') ?? name)?.text ?? '';
}

/** Reads the names that a declaration's annotations use. */
export function readAnnotations(declaration: SyntaxNode, b: FactsBuilder): void {
  for (const annotation of annotationNodes(declaration)) readAnnotation(annotation, b);
}

export function readAnnotation(annotation: SyntaxNode, b: FactsBuilder): void {
  readType(annotation.field('name'), b);
  for (const { value } of argumentsOf(annotation)) b.remember(value, readConstant(value, b));
}

export function javaAnnotations(root: SyntaxNode): Annotation[] {
  return root.descendants('modifiers').flatMap(({ parent, children }) =>
    children.map((annotation) => ({
      name: annotationName(annotation),
      target: parent!,
      arguments: argumentsOf(annotation),
    })),
  );
}

function argumentsOf(annotation: SyntaxNode): Annotation['arguments'] {
  return (annotation.field('arguments')?.children ?? []).flatMap((argument) => {
    const name = argument.field('key')?.text ?? 'value';
    const given = argument.type === 'element_value_pair' ? argument.children.at(-1)! : argument;
    const values = given.type === 'element_value_array_initializer' ? given.children : [given];
    return values.map((value) => ({ name, value }));
  });
}
