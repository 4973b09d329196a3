import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { Parameter, Scope, TypeParameter } from '@seismo/facts/file-facts';
import type { FactsBuilder } from '../syntax/builder';
import { docBefore } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import { signatureOf } from '../syntax/signature';

const PREDECLARED = /^(bool|string|error|u?int(8|16|32|64|ptr)?|float(32|64)|complex(64|128))$/;
const SYNONYMS = new Map([
  ['byte', 'uint8'],
  ['rune', 'int32'],
]);

export function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

/** A pointer is read as what it points to, since both have the same members. */
export function readType(node: SyntaxNode | undefined, b: FactsBuilder): ExprId {
  const at = (field: string) => readType(node?.field(field), b);
  switch (node?.type) {
    case 'type_identifier':
    case 'identifier': {
      const name = SYNONYMS.get(node.text) ?? node.text;
      return PREDECLARED.test(name) || name === 'any' ? b.builtin(name) : b.name(node, 'type');
    }
    case 'qualified_type':
    case 'selector_expression':
      return b.member(b.name(node.children[0]!.text, 'type'), node.children[1]!, 'type');
    case 'generic_type':
      return b.generic(at('type'), typeArguments(node, b));
    case 'slice_type':
    case 'array_type':
    case 'implicit_length_array_type':
      return b.builtin('slice', at('element'));
    case 'map_type':
      return b.builtin('map', at('key'), at('value'));
    case 'channel_type':
      return b.builtin('chan', at('value'));
    case 'function_type': {
      const parameters = parametersOf(node.field('parameters'), b).map(({ type }) => type ?? UNKNOWN);
      return b.add({ kind: 'signature', parameters, returns: resultOf(node, b).type });
    }
    case 'struct_type': {
      const name = `struct ${node.start}`;
      b.declare(node, { name, kind: 'class', hidden: true }, (_, scope) => readFields(node, scope, b, true));
      return b.name(name, 'type');
    }
    case 'interface_type':
      for (const type of node.descendants('type_identifier'))
        if (type.parent?.type !== 'qualified_type') readType(type, b);
      return node.children.length ? UNKNOWN : b.builtin('any');
    case undefined:
      return UNKNOWN;
    default:
      return b.either(node!.children.map((child) => readType(child, b)));
  }
}

export function typeArguments(node: SyntaxNode, b: FactsBuilder): ExprId[] {
  return (node.field('type_arguments')?.children ?? []).map((argument) => readType(argument, b));
}

export function typeParametersOf(node: SyntaxNode, b: FactsBuilder): TypeParameter[] | undefined {
  return node.field('type_parameters')?.children.flatMap((declaration) => {
    const bounds = [readType(declaration.field('type'), b)];
    return declaration.fields('name').map(({ text }) => ({ name: text, bounds }));
  });
}

export function parametersOf(list: SyntaxNode | undefined, b: FactsBuilder): Parameter[] {
  return (list?.children ?? []).flatMap((declaration) => {
    const type = readType(declaration.field('type'), b);
    const variadic = declaration.type === 'variadic_parameter_declaration' || undefined;
    const names = declaration.fields('name').map(({ text }) => text);
    return (names.length ? names : ['_']).map((name) => ({ name, type, variadic }));
  });
}

/** A function's result type, and the locals that named results make. */
export function resultOf(node: SyntaxNode, b: FactsBuilder): { type: ExprId; named: Parameter[] } {
  const result = node.field('result');
  if (result && result.type !== 'parameter_list') return { type: readType(result, b), named: [] };
  const results = parametersOf(result, b);
  const items = results.map(({ type }) => type ?? UNKNOWN);
  return {
    type: items.length === 1 ? items[0]! : b.add({ kind: 'tuple', items }),
    named: results.filter(({ name }) => name !== '_'),
  };
}

export function readFields(struct: SyntaxNode, scope: Scope, b: FactsBuilder, hidden?: true): void {
  for (const field of struct.children[0]?.children ?? []) {
    const written = field.field('type');
    const names = field.fields('name');
    if (!names.length) {
      const type = readType(written, b);
      (scope.bases ??= []).push({ type, relation: 'embedded' });
      b.declare(field, { name: baseName(written), kind: 'property', hidden: true, type });
    }
    for (const { text: name } of names.filter(({ text }) => text !== '_')) {
      const signature = hidden ? undefined : `${name} ${typeText(written)}`;
      b.declare(
        field,
        { name, kind: 'property', signature, doc: docBefore(field), exported: isExported(name), hidden },
        (declaration) => {
          declaration.type = readType(written, b);
        },
      );
    }
  }
}

/** A type as a signature shows it, without the members of a struct or interface. */
export function typeText(type: SyntaxNode | undefined): string {
  if (!type) return '';
  return type.type === 'interface_type'
    ? 'interface'
    : signatureOf(type, { omit: type.descendants('field_declaration_list') });
}

/** `List` of `*pkg.List[T]`. */
export function baseName(type: SyntaxNode | undefined): string {
  if (!type?.children.length) return type?.text ?? '';
  return baseName(type.field('name') ?? type.children[0]);
}
