import type { SyntaxNode } from '@seismo/languages/syntax/node';
import type { Reader } from '../shared/project';
import { textOf, type Term } from '../shared/term';
import { readExpression } from './expressions';

export interface StructField {
  /** For an embedded field, its type's name. */
  name: string;
  embedded: boolean;
  type: Term;
  tag: string;
  line: number;
}

export interface TypeFacts {
  name: string;
  line: number;
  endLine: number;
  /** Set for a struct. */
  fields?: StructField[];
  underlying: Term;
}

export interface GoFile {
  package: string;
  imports: { alias?: string; path: string }[];
  types: TypeFacts[];
  /** Constants, variables and functions; a method as `Type.Method`. */
  values: { name: string; value: Term }[];
  /** Calls that hand a model to an ORM, and its naming settings. */
  uses: Term[];
  /** What the file's `[]any{…}` literals hold. */
  listed: Term[];
}

export const go: Reader<GoFile> = {
  extensions: ['.go'],
  grammar: '@repomix/tree-sitter-wasms/out/tree-sitter-go.wasm',
  manifest: /^go\.mod$/,
  read,
};

const TAKES_MODELS = /^(AutoMigrate|CreateTable|SetupJoinTable|Model|RegisterModel|ResetModel)$/;
const ANY_LIST = /^\[\](any|interface ?\{\})$/;
/** Only functions that give a name, a list of models or a part of a schema keep their bodies. */
const DESCRIBES = /^string$|^\[\](any|interface|string)|\b(ent|schema|field|edge|index)\./;

function read(root: SyntaxNode): GoFile {
  const specs = (declaration: RegExp, ...types: string[]): SyntaxNode[] =>
    root.children.filter((node) => declaration.test(node.type)).flatMap((node) => node.descendants(...types));
  const literals = root.descendants('composite_literal');
  const calls = root
    .descendants('call_expression')
    .filter((call) => TAKES_MODELS.test(call.field('function')?.field('field')?.text ?? ''));
  return {
    package: root.child('package_clause')?.children[0]?.text ?? '',
    imports: specs(/^import_/, 'import_spec').map((spec) => ({
      alias: spec.field('name')?.text,
      path: textOf(readExpression(spec.field('path'))) ?? '',
    })),
    types: specs(/^type_/, 'type_spec', 'type_alias').map(readType),
    values: [
      ...specs(/^(const|var)_/, 'const_spec', 'var_spec').flatMap(readValues),
      ...root.children.flatMap(readFunction),
    ],
    uses: [...calls, ...literals.filter((node) => node.field('type')?.text.endsWith('.NamingStrategy'))].map(
      readExpression,
    ),
    listed: literals
      .filter((node) => ANY_LIST.test(node.field('type')?.text ?? ''))
      .flatMap((node) => readExpression(node).args ?? [])
      .filter((item) => item.kind === 'map' || item.kind === 'call'),
  };
}

function readValues(spec: SyntaxNode): GoFile['values'] {
  const values = spec.field('value')?.children;
  return spec.fields('name').map((name, at) => ({ name: name.text, value: readExpression(values?.[at]) }));
}

function readFunction(node: SyntaxNode): GoFile['values'] {
  if (node.type !== 'function_declaration' && node.type !== 'method_declaration') return [];
  const receiver = node.field('receiver')?.descendants('type_identifier')[0]?.text;
  const name = (receiver ? `${receiver}.` : '') + node.field('name')?.text;
  return [
    { name, value: readExpression(DESCRIBES.test(node.field('result')?.text ?? '') ? node : undefined) },
  ];
}

function readType(spec: SyntaxNode): TypeFacts {
  const type = spec.field('type');
  const fields = type?.child('field_declaration_list')?.children.flatMap((field) => {
    const written = {
      type: readExpression(field.field('type')),
      tag: textOf(readExpression(field.field('tag'))) ?? '',
      line: field.line,
    };
    const names = field.fields('name').map((name) => ({ ...written, name: name.text, embedded: false }));
    return names[0] ? names : [{ ...written, name: written.type.name ?? '', embedded: true }];
  });
  return {
    name: spec.field('name')?.text ?? '',
    line: spec.line,
    endLine: spec.endLine,
    fields,
    underlying: readExpression(type),
  };
}
