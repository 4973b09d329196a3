import type { DeclarationId } from '@seismo/facts/expression';
import type { Declaration } from '@seismo/facts/file-facts';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { annotationName, annotationNodes, hasModifier } from './annotations';

const LOMBOK_GETTERS = new Set(['Getter', 'Data', 'Value']);
const LOMBOK_SETTERS = new Set(['Setter', 'Data']);

export function declareEnumMethods(node: SyntaxNode, enumName: string, b: FactsBuilder): void {
  const type = b.name(enumName, 'type');
  generate(node, 'values', { static: true, type: b.builtin('Array', type) }, b);
  const parameters = [{ name: 'name', type: b.builtin('String') }];
  generate(node, 'valueOf', { static: true, type, parameters }, b);
}

export function declareRecordAccessor(node: SyntaxNode, component: DeclarationId, b: FactsBuilder): void {
  const { symbol, type } = b.facts.declarations[component]!;
  const body = node.parent?.parent?.field('body');
  if (!isWritten(body, symbol.name, 0)) generate(node, symbol.name, { type, standsFor: component }, b);
}

/** A call of an accessor that Lombok generates is a use of its field. */
export function declareLombokAccessors(node: SyntaxNode, field: DeclarationId, b: FactsBuilder): void {
  if (!b.facts.imports.some(({ path }) => path[0] === 'lombok')) return;
  const body = node.parent!;
  const onClass = annotationNodes(body.parent ?? body).map(annotationName);
  // On a field, `@Value` is Spring's.
  const onField = annotationNodes(node)
    .map(annotationName)
    .filter((name) => name !== 'Value');
  const has = (names: ReadonlySet<string>) => [...onClass, ...onField].some((name) => names.has(name));

  const { symbol, type } = b.facts.declarations[field]!;
  const isFlag = node.field('type')?.type === 'boolean_type';
  const stem = isFlag ? symbol.name.replace(/^is(?=[A-Z])/, '') : symbol.name;
  const property = stem.charAt(0).toUpperCase() + stem.slice(1);
  const [getter, setter] = [`${isFlag ? 'is' : 'get'}${property}`, `set${property}`];
  if (has(LOMBOK_GETTERS) && !isWritten(body, getter, 0))
    generate(node, getter, { type, standsFor: field }, b);
  if (has(LOMBOK_SETTERS) && !hasModifier(node, 'final') && !isWritten(body, setter, 1)) {
    generate(node, setter, { parameters: [{ name: symbol.name, type }], standsFor: field }, b);
  }
}

/** Spring injects through it as through a written one. */
export function declareLombokConstructor(node: SyntaxNode, b: FactsBuilder): void {
  const names = annotationNodes(node).map(annotationName);
  const takesAll = names.includes('AllArgsConstructor');
  if (!takesAll && !names.includes('RequiredArgsConstructor')) return;
  const fields = (node.field('body')?.childrenOf('field_declaration') ?? []).filter((field) => {
    if (hasModifier(field, 'static')) return false;
    return hasModifier(field, 'final') ? !field.field('declarator')?.field('value') : takesAll;
  });
  const parameters = fields.map((field) => {
    const { symbol, type } = b.facts.declarations[b.declarationAt(field)!]!;
    return { name: symbol.name, type };
  });
  generate(node, node.field('name')!.text, { role: 'constructor', parameters }, b);
}

function isWritten(body: SyntaxNode | undefined, name: string, arity: number): boolean {
  return (body?.childrenOf('method_declaration') ?? []).some(
    (method) => method.field('name')?.text === name && method.field('parameters')?.children.length === arity,
  );
}

function generate(node: SyntaxNode, name: string, method: Partial<Declaration>, b: FactsBuilder): void {
  b.declare(node, { name, kind: 'method', hidden: true, parameters: [], ...method });
}
