import type { SyntaxNode } from '@seismo/languages/syntax/node';
import {
  listOf,
  literal,
  nameTerm,
  numberTerm,
  stringTerm,
  sumOf,
  textOf,
  unknown,
  type Term,
} from '../shared/term';

/** Functions that make a field or a table name are short; longer ones are not kept. */
const MAX_FUNCTION_LINES = 30;

export function readExpression(node: SyntaxNode): Term {
  const { line, children } = node;
  const part = (field: string): Term => readOptional(node.field(field), line);
  switch (node.type) {
    case 'identifier':
      return nameTerm(node.text, line);
    case 'attribute':
      return nameTerm(node.field('attribute')?.text ?? '', line, part('object'));
    case 'member_type':
      return nameTerm(children[1]?.text ?? '', line, readOptional(children[0], line));
    case 'call':
      return { ...part('function'), kind: 'call', ...readArguments(node.field('arguments')) };
    case 'subscript':
      return { ...part('value'), types: node.fields('subscript').map(readExpression) };
    case 'generic_type':
      return { ...readOptional(children[0], line), types: children[1]?.children.map(readExpression) };
    case 'type':
    case 'parenthesized_expression':
    case 'expression_statement':
      return readOptional(children[0], line);
    case 'string':
      return stringTerm(node, readExpression);
    case 'concatenated_string':
      return sumOf(children.map(readExpression), line);
    case 'integer':
    case 'float':
    case 'unary_operator':
      return numberTerm(node);
    case 'true':
    case 'false':
      return literal(node.type === 'true', line);
    case 'none':
      return literal(null, line);
    case 'list':
    case 'tuple':
    case 'set':
    case 'expression_list':
      return listOf(children.map(readExpression), line);
    case 'dictionary':
      return { kind: 'map', line, ...readArguments(node) };
    case 'list_splat':
    case 'dictionary_splat':
      return { kind: 'spread', args: children.map(readExpression), line };
    case 'binary_operator':
    case 'union_type':
      return { kind: 'operator', name: node.tokens[0]?.type, args: children.map(readExpression), line };
    case 'return_statement':
      return { kind: 'return', args: children.map(readExpression), line };
    case 'assignment':
      return { ...part('left'), kind: 'assign', args: [part('right')] };
    case 'if_statement':
      // `if 'null' not in kwargs: kwargs['null'] = True` sets a default.
      if (
        /\bnot in\b/.test(node.field('condition')?.text ?? '') &&
        node.field('consequence')?.children.length === 1
      ) {
        const {
          kind,
          name = '',
          types = [],
          args = [],
        } = readOptional(node.field('consequence')?.children[0], line);
        if (kind === 'assign')
          return {
            kind: 'call',
            name: 'setdefault',
            of: nameTerm(name, line),
            args: [...types, ...args],
            line,
          };
      }
      return { kind: 'if', line, args: node.descendants('return_statement').map(readExpression) };
    case 'lambda':
    case 'function_definition':
      return node.endLine - line > MAX_FUNCTION_LINES ? unknown(line) : readFunction(node);
    default:
      return unknown(line);
  }
}

const readOptional = (node: SyntaxNode | undefined, line: number): Term =>
  node ? readExpression(node) : unknown(line);

export function readArguments(list?: SyntaxNode): { args: Term[]; named: Record<string, Term> } {
  const args: Term[] = [];
  const named: Record<string, Term> = {};
  for (const each of list?.children ?? []) {
    const key = each.type === 'pair' ? textOf(readOptional(each.field('key'), 0)) : each.field('name')?.text;
    if (key === undefined) args.push(readExpression(each));
    else named[key] = readOptional(each.field('value'), each.line);
  }
  return { args, named };
}

/** `named` holds the parameters' defaults. `*args` and `**kwargs` keep their stars. */
function readFunction(node: SyntaxNode): Term {
  const written = (node.field('parameters')?.children ?? []).filter(
    (each) => !each.type.endsWith('separator'),
  );
  const parameters = written.map((each) => /^\**\w*/.exec(each.text)![0]);
  const body = node.field('body');
  const args: Term[] =
    node.type === 'lambda'
      ? [{ kind: 'return', args: [readOptional(body, node.line)], line: node.line }]
      : (body?.children ?? []).map(readExpression).filter((each) => each.kind !== 'literal');
  return {
    kind: 'lambda',
    parameters,
    named: readArguments(node.field('parameters')).named,
    args,
    line: node.line,
  };
}
