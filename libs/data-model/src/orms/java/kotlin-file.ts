import type { SyntaxNode } from '@seismo/languages/syntax/node';
import type { Annotated, MemberFacts, TypeFacts, TypesFile } from '../shared/declared-types';
import {
  listOf,
  literal,
  lookUp,
  nameTerm,
  numberTerm,
  stringTerm,
  unknown,
  type Term,
} from '../shared/term';

const KEYWORDS: Record<string, boolean> = { true: true, false: false };

/** A Kotlin file, as the JVM sees its classes. */
export function readKotlin(root: SyntaxNode): TypesFile {
  const dotted = (node?: SyntaxNode): string => node?.child('qualified_identifier')?.text ?? '';
  const constants = root.children.flatMap(readMember).filter((member) => member.kind === 'constant');
  return {
    imports: root.childrenOf('import').map(dotted),
    types: readTypes(root, dotted(root.child('package_header')), constants),
  };
}

/** Each class is given the file's own constants, since it can name them as it does its own. */
function readTypes(parent: SyntaxNode | undefined, namespace: string, constants: MemberFacts[]): TypeFacts[] {
  return (parent?.children ?? []).flatMap((node) => {
    if (node.type !== 'class_declaration' && node.type !== 'object_declaration') return [];
    const body = node.child('class_body') ?? node.child('enum_class_body');
    const parameters = node.child('primary_constructor')?.child('class_parameters')?.children ?? [];
    const inCompanion =
      body?.child('companion_object')?.child('class_body')?.children.flatMap(readMember) ?? [];
    const bases = node.child('delegation_specifiers')?.children.flatMap((each) => each.children) ?? [];
    const head = readHead(node, node.child('identifier'));
    const type: TypeFacts = {
      ...head,
      kind: head.modifiers.includes('enum') ? 'enum' : node.hasToken('interface') ? 'interface' : 'class',
      namespace,
      endLine: node.endLine,
      typeParameters:
        node.child('type_parameters')?.children.map((each) => each.child('identifier')?.text ?? '') ?? [],
      bases: bases
        .filter((each) => each.type === 'constructor_invocation')
        .map((each) => readTerm(each.children[0])),
      members: [
        ...[...parameters, ...(body?.children ?? [])].flatMap(readMember),
        ...inCompanion.filter((each) => each.kind === 'constant'),
        ...constants,
      ],
    };
    return [type, ...readTypes(body, `${namespace}.${type.name}`, constants)];
  });
}

function readHead(node: SyntaxNode, name: SyntaxNode | undefined): Annotated {
  const modifiers = node.child('modifiers')?.children ?? [];
  const annotations = modifiers
    .filter((each) => each.type === 'annotation')
    .map((each) => readTerm(each.children.at(-1)));
  return {
    name: name?.text.replaceAll('`', '') ?? '',
    line: (name ?? node).line,
    annotations: annotations.map((each) => ({ ...each, kind: 'call' })),
    modifiers: modifiers.filter((each) => each.type !== 'annotation').map((each) => each.text),
  };
}

function readMember(node: SyntaxNode): MemberFacts[] {
  const variable = node.child('variable_declaration') ?? node;
  const head = readHead(node, variable.child('identifier'));
  if (node.type === 'enum_entry') return [{ ...head, kind: 'constant', type: unknown(node.line) }];
  const isProperty = node.hasToken('val') || node.hasToken('var');
  // A property that is only computed, or is delegated, has no field.
  if (!isProperty || node.child('property_delegate') || (node.child('getter') && !node.hasToken('=')))
    return [];
  const value = node.hasToken('=')
    ? readTerm(node.children.findLast((each) => !/^[gs]etter$/.test(each.type)))
    : undefined;
  if (head.modifiers.includes('const'))
    return [{ ...head, kind: 'constant', type: unknown(node.line), value }];
  const written = variable.child('user_type') ?? variable.child('nullable_type');
  const isPrimitive = /^(Int|Long|Short|Byte|Boolean|Float|Double|Char)$/.test(written?.text ?? '');
  const inferred = { string: 'String', boolean: 'boolean', number: 'int' }[String(typeof value?.value)];
  const name = isPrimitive ? written!.text.toLowerCase() : written ? undefined : inferred;
  return [
    {
      ...head,
      kind: 'field',
      type: name ? nameTerm(name, node.line) : written ? readTerm(written) : (value ?? unknown(node.line)),
    },
  ];
}

function readTerm(node: SyntaxNode | undefined): Term {
  if (!node) return unknown(0);
  const { line, children } = node;
  const types = node.child('type_arguments')?.children.map(readTerm);
  switch (node.type) {
    case 'identifier':
      return lookUp(KEYWORDS, node.text) === undefined
        ? nameTerm(node.text, line)
        : literal(KEYWORDS[node.text], line);
    case 'user_type':
      return {
        ...node
          .childrenOf('identifier')
          .reduce<Term | undefined>((of, each) => nameTerm(each.text, line, of), undefined)!,
        types,
      };
    case 'navigation_expression':
      return node.hasToken('::')
        ? readTerm(children[0])
        : nameTerm(children[1]?.text ?? '', line, readTerm(children[0]));
    case 'nullable_type':
    case 'type_projection':
      return readTerm(children.at(-1));
    case 'constructor_invocation':
    case 'call_expression': {
      const [callee, written] = [readTerm(children[0]), node.child('value_arguments')?.children ?? []];
      const plain = written.filter((each) => !each.hasToken('=')).map((each) => readTerm(each.children[0]));
      if (callee.name === 'arrayOf') return listOf(plain, line);
      const pairs = written
        .filter((each) => each.hasToken('='))
        .map((each) => [each.children[0]?.text, readTerm(each.children[1])]);
      return {
        ...callee,
        kind: 'call',
        types,
        named: {
          ...(plain[0] && { value: plain[1] ? listOf(plain, line) : plain[0] }),
          ...Object.fromEntries(pairs),
        },
      };
    }
    case 'collection_literal':
      return listOf(children.map(readTerm), line);
    case 'string_literal':
      return /\$\w/.test(node.text) ? unknown(line) : stringTerm(node, readTerm);
    case 'number_literal':
      return numberTerm(node);
    default:
      return unknown(line);
  }
}
