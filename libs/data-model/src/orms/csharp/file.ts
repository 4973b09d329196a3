import type { SyntaxNode } from '@seismo/languages/syntax/node';
import type { Annotated, MemberFacts, TypeFacts, TypesFile } from '../shared/declared-types';
import type { Reader } from '../shared/project';
import { readTerm } from './expressions';

export interface CSharpFile extends TypesFile {
  /** Its `#nullable` directives. `restore` goes back to the project's setting. */
  nullable: { line: number; enabled?: boolean }[];
}

export const csharp: Reader<CSharpFile> = {
  extensions: ['.cs'],
  grammar: 'tree-sitter-c-sharp/tree-sitter-c_sharp.wasm',
  manifest: /\.slnx?$/,
  read(root) {
    const directives = [...root.source.text.matchAll(/#nullable (enable|disable|restore)\b(?! warnings)/g)];
    return {
      imports: root.descendants('using_directive').map((each) => each.children.at(-1)?.text ?? ''),
      types: readTypes(root, root.child('file_scoped_namespace_declaration')?.field('name')?.text ?? ''),
      nullable: directives.map(({ index, 1: word }) => ({
        line: root.source.lineAt(index),
        enabled: word === 'restore' ? undefined : word === 'enable',
      })),
    };
  },
};

/** A property that can be read and written, and so is mapped by convention. */
export const SETTABLE = 'settable';

const TAKES_BUILDER = /\b(Model|EntityType|OwnedNavigation|Property|ComplexProperty)Builder\b/;

function readTypes(body: SyntaxNode | undefined, namespace: string): TypeFacts[] {
  const inside = (name = ''): string => (namespace ? `${namespace}.${name}` : name);
  return (body?.children ?? []).flatMap((node) => {
    if (node.type === 'namespace_declaration')
      return readTypes(node.field('body'), inside(node.field('name')?.text));
    const kind = /^(class|interface|enum|struct|record)_declaration$/.exec(node.type)?.[1] as
      TypeFacts['kind'] | 'record' | undefined;
    if (!kind) return [];
    const positional = kind === 'record' ? (node.child('parameter_list')?.children ?? []) : [];
    const type: TypeFacts = {
      ...readHead(node),
      kind: kind === 'record' ? (node.hasToken('struct') ? 'struct' : 'class') : kind,
      namespace,
      endLine: node.endLine,
      typeParameters:
        node.child('type_parameter_list')?.children.map((each) => each.field('name')?.text ?? '') ?? [],
      bases: node.child('base_list')?.children.map(readTerm) ?? [],
      members: [...positional, ...(node.field('body')?.children ?? [])].flatMap(readMembers),
    };
    return [type, ...readTypes(node.field('body'), inside(type.name))];
  });
}

function readHead(node: SyntaxNode, name = node.field('name')): Annotated {
  return {
    name: name?.text.replace(/^@/, '') ?? '',
    line: (name ?? node).line,
    annotations: node
      .childrenOf('attribute_list')
      .flatMap((list) => list.childrenOf('attribute').map(readTerm)),
    modifiers: node.childrenOf('modifier').map((each) => each.text),
  };
}

function readMembers(node: SyntaxNode): MemberFacts[] {
  const head = readHead(node);
  const type = readTerm(node.field('type'));
  switch (node.type) {
    case 'enum_member_declaration':
      return [{ ...head, kind: 'constant', type }];
    case 'parameter':
      return [{ ...head, kind: 'property', type, modifiers: ['public', SETTABLE] }];
    case 'property_declaration':
      if (node.field('accessors')?.children.length === 2) head.modifiers.push(SETTABLE);
      return [{ ...head, kind: 'property', type }];
    case 'method_declaration':
      return TAKES_BUILDER.test(node.field('parameters')?.text ?? '')
        ? [{ ...head, kind: 'method', type, value: readTerm(node) }]
        : [];
    case 'field_declaration': {
      const variables = node.child('variable_declaration');
      const isConstant = head.modifiers.includes('const') || head.modifiers.includes('static');
      return (variables?.childrenOf('variable_declarator') ?? []).map((each) => ({
        ...readHead(node, each.field('name')),
        kind: isConstant ? 'constant' : 'field',
        type: readTerm(variables?.field('type')),
        value: isConstant ? readTerm(each.children[1]) : undefined,
      }));
    }
    default:
      return [];
  }
}
