import { docBefore } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import { signatureOf } from '../syntax/signature';
import { annotationNodes, hasModifier } from './annotations';
import { initializerOf } from './statements';

/** A declaration's signature, documentation and visibility. */
export function describe(node: SyntaxNode, until: SyntaxNode | undefined) {
  const isPrivate = hasModifier(node, 'private');
  const isTopLevel = node.parent?.type === 'source_file';
  return {
    signature: signatureOf(node, { until, omit: notInSignature(node) }),
    doc: docBefore(annotationNodes(node)[0] ?? node),
    exported:
      !isPrivate && !hasModifier(node, 'internal') && !node.ancestor('function_body', 'lambda_literal'),
    private: isPrivate || undefined,
    fileLocal: (isPrivate && isTopLevel) || undefined,
    prototype: hasModifier(node, 'expect') || undefined,
  };
}

export function classParameters(node: SyntaxNode): readonly SyntaxNode[] {
  return node.child('primary_constructor')?.child('class_parameters')?.children ?? [];
}

function notInSignature(node: SyntaxNode): (SyntaxNode | undefined)[] {
  const written = node.child('function_value_parameters')?.children ?? [];
  const bases = node.child('delegation_specifiers')?.children.flatMap(({ children }) => children) ?? [];
  const annotated = [node, ...node.childrenOf('primary_constructor'), ...classParameters(node)];
  return [
    ...annotated.flatMap(annotationNodes),
    ...classParameters(node).map(initializerOf),
    ...written.flatMap((part) =>
      part.type === 'parameter_modifiers'
        ? part.childrenOf('annotation')
        : part.type === 'parameter'
          ? []
          : [part],
    ),
    ...bases.map((base) =>
      base.type === 'explicit_delegation' ? base.children[1] : base.child('value_arguments'),
    ),
  ];
}
