import type { SyntaxNode } from '../syntax/node';

/** What a declarator says of its name: `*a[3]`, `(*f)(int)`, `A::g(int) const`. */
export interface Declarator {
  /** An identifier, a qualified name, an operator or a structured binding. Absent for an unnamed parameter. */
  name?: SyntaxNode;
  /** Pointers, arrays and parameter lists, from the written type inwards to the name. */
  layers: SyntaxNode[];
  value?: SyntaxNode;
  /** Written `MACRO(name)(int a)`, so the real name may be another. */
  isWrapped?: true;
}

const LAYER = /^(abstract_)?(pointer|array|function)_declarator$/;
const WRAPPER = /^(abstract_)?(init|reference|parenthesized|attributed|variadic)_declarator$/;

export const isFunctionLayer = (layer: SyntaxNode | undefined): boolean =>
  layer?.type.endsWith('function_declarator') ?? false;

export function declaratorOf(start: SyntaxNode | undefined): Declarator {
  const layers: SyntaxNode[] = [];
  let node = start;
  while (node && (LAYER.test(node.type) || WRAPPER.test(node.type))) {
    if (LAYER.test(node.type)) {
      layers.push(node);
      node = node.field('declarator');
    } else
      node =
        node.field('declarator') ??
        node.children.find(({ type }) => /declarator|identifier|name|function/.test(type));
  }
  // `operator bool()` holds its own parameter list.
  if (node && qualified(node).last?.type === 'operator_cast')
    layers.push(...declaratorOf(qualified(node).last?.field('declarator')).layers);
  // No function returns a function, so the first parentheses are a macro's.
  const [wrapped] =
    isFunctionLayer(layers.at(-1)) && isFunctionLayer(layers.at(-2))
      ? (layers.at(-1)!.field('parameters')?.children ?? [])
      : [];
  if (wrapped)
    return { name: wrapped.field('type') ?? wrapped, layers: layers.slice(0, -1), isWrapped: true };
  return { name: node, layers, value: start?.field('value') };
}

/** Splits `a::b<T>::c` into its qualifiers and its last name. */
export function qualified(node: SyntaxNode): { scopes: SyntaxNode[]; last?: SyntaxNode } {
  const scopes: SyntaxNode[] = [];
  let last: SyntaxNode | undefined = node;
  for (; last?.type === 'qualified_identifier'; last = last.field('name')) {
    const scope = last.field('scope');
    if (scope) scopes.push(scope);
  }
  return { scopes, last };
}

/** A name without template arguments, and an operator's without spaces. */
export function plainName(node: SyntaxNode): string {
  if (node.type.startsWith('template_')) return plainName(node.field('name') ?? node.children[0]!);
  if (node.type === 'operator_cast') return `operator ${node.field('type')?.text}`;
  return node.text.replace(/\s+(?!new|delete)/g, '');
}
