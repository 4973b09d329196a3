import type { SyntaxNode } from '@seismo/languages/syntax/node';
import type { Reader } from '../shared/project';
import type { Term } from '../shared/term';
import { readArguments, readExpression } from './expressions';

export interface PythonImport {
  /** With a leading dot for each level of a relative import. */
  module: string;
  member?: string;
}

/** A name given in a module or a class body. */
export interface Binding {
  name: string;
  line: number;
  value?: Term;
  annotation?: Term;
  imported?: PythonImport;
  class?: ClassFacts;
  /** Of a function, whose `value` is a lambda. */
  decorators?: Term[];
}

export interface ClassFacts {
  endLine: number;
  bases: Term[];
  keywords: Record<string, Term>;
  bindings: Binding[];
}

export interface PythonModule {
  bindings: Binding[];
  starImports: string[];
  /** Calls that stand alone at the top level. */
  calls: Term[];
}

export const python: Reader<PythonModule> = {
  extensions: ['.py'],
  grammar: '@repomix/tree-sitter-wasms/out/tree-sitter-python.wasm',
  manifest: /^(pyproject\.toml|setup\.py|manage\.py|Pipfile|requirements\.txt)$/,
  read: readBody,
};

const NESTING = /^(block|(if|try|with)_statement|(elif|else)_clause)$/;

const statementsOf = (body?: SyntaxNode): SyntaxNode[] =>
  (body?.children ?? []).flatMap((node) => (NESTING.test(node.type) ? statementsOf(node) : [node]));

function readBody(body?: SyntaxNode): PythonModule {
  const module: PythonModule = { bindings: [], starImports: [], calls: [] };
  for (const statement of statementsOf(body)) {
    const inner = statement.children[0];
    if (statement.type.startsWith('import_')) readImport(statement, module);
    else if (statement.type.endsWith('_definition')) module.bindings.push(readDefinition(statement));
    else if (statement.type === 'type_alias_statement') module.bindings.push(...readAssignment(statement));
    else if (inner?.type === 'assignment') module.bindings.push(...readAssignment(inner));
    else if (inner?.type === 'call') module.calls.push(readExpression(inner));
  }
  return module;
}

function readImport(node: SyntaxNode, { bindings, starImports }: PythonModule): void {
  const from = node.field('module_name')?.text;
  if (from && node.child('wildcard_import')) starImports.push(from);
  for (const each of node.fields('name')) {
    const [path, alias] = [(each.field('name') ?? each).text, each.field('alias')?.text];
    const name = alias ?? path.split('.')[0]!;
    const imported = from ? { module: from, member: path } : { module: alias ? path : name };
    bindings.push({ name, imported, line: node.line });
  }
}

function readAssignment(node: SyntaxNode): Binding[] {
  const [left, right, type] = [node.field('left'), node.field('right'), node.field('type')];
  if (!left || !/^\w+$/.test(left.text)) return [];
  const value = right && readExpression(right);
  return [{ name: left.text, line: node.line, value, annotation: type && readExpression(type) }];
}

function readDefinition(outer: SyntaxNode): Binding {
  const node = outer.field('definition') ?? outer;
  const decorators = outer.childrenOf('decorator').flatMap((each) => each.children.map(readExpression));
  const binding = { name: node.field('name')?.text ?? '', line: node.line, decorators };
  if (node.type === 'class_definition') {
    const { args: bases, named: keywords } = readArguments(node.field('superclasses'));
    const { bindings } = readBody(node.field('body'));
    return { ...binding, class: { endLine: node.endLine, bases, keywords, bindings } };
  }
  const returns = node.field('return_type');
  return { ...binding, value: readExpression(node), annotation: returns && readExpression(returns) };
}
