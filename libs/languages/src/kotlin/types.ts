import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { TypeParameter } from '@seismo/facts/file-facts';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';

const TYPES = new Set([
  'user_type',
  'nullable_type',
  'non_nullable_type',
  'function_type',
  'parenthesized_type',
]);

export function isType(node: SyntaxNode): boolean {
  return TYPES.has(node.type);
}

/** An identifier without its backticks. */
export function nameOf(node: SyntaxNode | undefined): string {
  return node?.text.replaceAll('`', '') ?? '';
}

export function siteOf(node: SyntaxNode): { text: string; line: number } {
  return { text: nameOf(node), line: node.line };
}

/** The type written directly inside `holder`, or undefined if there is none. */
export function readTypeIn(holder: SyntaxNode | undefined, b: FactsBuilder): ExprId | undefined {
  const type = holder?.children.find(isType);
  return type && readType(type, b);
}

export function readType(node: SyntaxNode, b: FactsBuilder): ExprId {
  if (node.type === 'function_type') return readFunctionType(node, b);
  if (node.type !== 'user_type') return readTypeIn(node, b) ?? UNKNOWN;
  const names = node.childrenOf('identifier').map(siteOf);
  return b.generic(b.path(names, 'type'), readTypeArguments(node, b));
}

export function readTypeArguments(holder: SyntaxNode, b: FactsBuilder): ExprId[] {
  const projections = holder.childrenOf('type_arguments').at(-1)?.children ?? [];
  return projections.map((projection) => readTypeIn(projection, b) ?? UNKNOWN);
}

export function readTypeParameters(node: SyntaxNode, b: FactsBuilder): TypeParameter[] | undefined {
  const constraints = node.child('type_constraints')?.children ?? [];
  return node.child('type_parameters')?.children.map((parameter) => {
    const name = nameOf(parameter.child('identifier'));
    const holders = [parameter, ...constraints.filter((each) => nameOf(each.child('identifier')) === name)];
    return { name, bounds: holders.flatMap((holder) => readTypeIn(holder, b) ?? []) };
  });
}

function readFunctionType(node: SyntaxNode, b: FactsBuilder): ExprId {
  const types = node.children.filter(isType).map((type) => readType(type, b));
  const parameters = (node.child('function_type_parameters')?.children ?? []).map((parameter) =>
    isType(parameter) ? readType(parameter, b) : (readTypeIn(parameter, b) ?? UNKNOWN),
  );
  const returns = types.pop();
  return b.add({ kind: 'signature', parameters, returns, receiver: types[0] });
}
