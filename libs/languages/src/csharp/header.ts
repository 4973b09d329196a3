import type { SymbolKind } from '@seismo/facts/analysis';
import { docBefore } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import { signatureOf } from '../syntax/signature';
import { hasModifier } from './attributes';

export const TYPE_KINDS: ReadonlyMap<string, SymbolKind> = new Map([
  ['class_declaration', 'class'],
  ['struct_declaration', 'class'],
  ['record_declaration', 'class'],
  ['interface_declaration', 'interface'],
  ['enum_declaration', 'enum'],
]);

export function enclosingType(node: SyntaxNode): SyntaxNode | undefined {
  return node.ancestor(...TYPE_KINDS.keys());
}

export function parameterNodes(node: SyntaxNode): SyntaxNode[] {
  return (node.field('parameters') ?? node.child('parameter_list'))?.childrenOf('parameter') ?? [];
}

/** A declaration's signature, documentation and visibility. */
export function describe(node: SyntaxNode, until: SyntaxNode | undefined) {
  const parameters = parameterNodes(node);
  const bases = node.child('base_list');
  const omit = [
    ...[node, ...parameters].flatMap((each) => each.childrenOf('attribute_list')),
    ...parameters.filter((parameter) => parameter.hasToken('=')).map(({ children }) => children.at(-1)),
    (bases?.child('primary_constructor_base_type') ?? bases)?.child('argument_list'),
  ];
  const owner = enclosingType(node);
  const ofInterface = owner?.type === 'interface_declaration' && !hasModifier(node, 'private');
  const exported = ofInterface || hasModifier(node, 'public') || hasModifier(node, 'protected');
  const isShared = exported || hasModifier(node, 'internal') || node.child('explicit_interface_specifier');
  const isPrivate = hasModifier(node, 'partial') ? hasModifier(node, 'private') : owner && !isShared;
  return {
    signature: signatureOf(node, { until, omit }),
    doc: docOf(node),
    exported,
    private: isPrivate ? (true as const) : undefined,
  };
}

/** Keeps the words of a documentation comment, and the names that its tags refer to. */
export function docOf(node: SyntaxNode): string | undefined {
  return (
    docBefore(node)
      ?.replace(/<(?:see|seealso|paramref|typeparamref) \w+="([^"]*)"\s*\/>/g, '$1')
      .replace(/<(?:param|typeparam|exception) \w+="([^"]*)">/g, '$1: ')
      .replace(
        /<\/?(?:summary|remarks|returns|value|example|para|c|code|param|typeparam|exception|inheritdoc)\s*\/?>/g,
        '',
      )
      .replace(/\n\s*\n/g, '\n')
      .trim() || undefined
  );
}
