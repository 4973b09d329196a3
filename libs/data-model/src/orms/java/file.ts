import type { SyntaxNode } from '@seismo/languages/syntax/node';
import type { Annotated, MemberFacts, TypeFacts, TypesFile } from '../shared/declared-types';
import type { Reader } from '../shared/project';
import { listOf, literal, nameTerm, numberTerm, stringTerm, unknown, type Term } from '../shared/term';
import { readKotlin } from './kotlin-file';

export const jvm: Reader<TypesFile> = {
  extensions: ['.java', '.kt'],
  grammar: (path) =>
    path.endsWith('.kt')
      ? '@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm'
      : '@repomix/tree-sitter-wasms/out/tree-sitter-java.wasm',
  manifest: /^(pom\.xml|build\.gradle(\.kts)?)$/,
  read(root) {
    if (root.type === 'source_file') return readKotlin(root);
    const dotted = (node?: SyntaxNode): string =>
      node?.children.find((each) => each.type.endsWith('identifier'))?.text ?? '';
    return {
      imports: root.childrenOf('import_declaration').map(dotted),
      types: readTypes(root.children, dotted(root.child('package_declaration'))),
    };
  },
};

function readTypes(nodes: readonly SyntaxNode[], namespace: string): TypeFacts[] {
  return nodes.flatMap((node) => {
    const kind = /^(class|interface|enum|record)_declaration$/.exec(node.type)?.[1] as
      TypeFacts['kind'] | 'record' | undefined;
    if (!kind) return [];
    const body = [...(node.field('parameters')?.children ?? []), ...(node.field('body')?.children ?? [])];
    const type: TypeFacts = {
      ...readHead(node, node.field('name')),
      kind: kind === 'record' ? 'class' : kind,
      namespace,
      endLine: node.endLine,
      typeParameters:
        node.field('type_parameters')?.children.map((each) => each.child('type_identifier')?.text ?? '') ??
        [],
      bases: node.field('superclass')?.children.map(readTerm) ?? [],
      members: body.flatMap(readMembers),
    };
    return [type, ...readTypes(body, `${namespace}.${type.name}`)];
  });
}

function readHead(node: SyntaxNode, name: SyntaxNode | undefined): Annotated {
  const modifiers = node.child('modifiers');
  return {
    name: name?.text ?? '',
    line: (name ?? node).line,
    annotations: modifiers?.children.map(readTerm) ?? [],
    modifiers: modifiers?.tokens.map((token) => token.type) ?? [],
  };
}

/** A getter is a `property`, named as its bean property is. */
function readMembers(node: SyntaxNode): MemberFacts[] {
  const type = readTerm(node.field('type'));
  const head = readHead(node, node.field('name'));
  if (node.type === 'enum_constant') return [{ ...head, kind: 'constant', type }];
  if (node.type === 'formal_parameter') return [{ ...head, kind: 'field', type }];
  if (node.type === 'method_declaration') {
    const property = node.field('parameters')?.children[0]
      ? undefined
      : /^(?:get|is)(\w+)$/.exec(head.name)?.[1];
    const name = property?.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase());
    return name ? [{ ...head, name, kind: 'property', type }] : [];
  }
  const isConstant = node.type === 'constant_declaration' || head.modifiers.includes('static');
  return node.fields('declarator').map((each) => ({
    ...readHead(node, each.field('name')),
    kind: isConstant ? 'constant' : 'field',
    type,
    value: isConstant ? readTerm(each.field('value')) : undefined,
  }));
}

function readTerm(node: SyntaxNode | undefined): Term {
  if (!node) return unknown(0);
  const { line, children } = node;
  switch (node.type) {
    case 'annotation':
    case 'marker_annotation': {
      const pairs = node
        .field('arguments')
        ?.children.map((each) =>
          each.type === 'element_value_pair'
            ? [each.field('key')?.text, readTerm(each.field('value'))]
            : ['value', readTerm(each)],
        );
      return { ...readTerm(node.field('name')), kind: 'call', named: Object.fromEntries(pairs ?? []) };
    }
    case 'scoped_identifier':
    case 'scoped_type_identifier':
    case 'field_access':
      return nameTerm(children.at(-1)?.text ?? '', line, readTerm(children[0]));
    case 'generic_type':
      return { ...readTerm(children[0]), types: children[1]?.children.map(readTerm) };
    case 'class_literal':
    case 'wildcard':
    case 'annotated_type':
    case 'parenthesized_expression':
      return readTerm(children.at(-1));
    case 'element_value_array_initializer':
      return listOf(children.map(readTerm), line);
    case 'binary_expression':
      return node.hasToken('+')
        ? { kind: 'operator', name: '+', args: children.map(readTerm), line }
        : unknown(line);
    case 'string_literal':
      return stringTerm(node, readTerm);
    case 'decimal_integer_literal':
      return numberTerm(node);
    case 'true':
    case 'false':
      return literal(node.type === 'true', line);
    default:
      return /(identifier|_type)$/.test(node.type) ? nameTerm(node.text, line) : unknown(line);
  }
}
