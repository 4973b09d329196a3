import type { SyntaxNode } from '@seismo/languages/syntax/node';
import { listOf, literal, nameTerm, numberTerm, stringTerm, unknown, type Term } from '../shared/term';

export const NULLABLE = '?';
export const ARRAY = '[]';

/** `new T(…)` is a `map` named `T`; `new { x.A, x.B }` and arrays are lists. */
export function readTerm(node: SyntaxNode | undefined): Term {
  if (!node) return unknown(0);
  const { line, children } = node;
  const part = (field: string): Term => readTerm(node.field(field));
  switch (node.type) {
    case 'identifier':
    case 'predefined_type':
    case 'base':
    case 'this':
      return nameTerm(node.text.replace(/^@/, ''), line);
    case 'qualified_name':
    case 'member_access_expression':
      return { ...part('name'), of: readTerm(node.field('expression') ?? node.field('qualifier')) };
    case 'generic_name':
      return { ...readTerm(children[0]), types: children[1]?.children.map(readTerm) };
    case 'nullable_type':
    case 'array_type':
      return { ...nameTerm(node.type === 'array_type' ? ARRAY : NULLABLE, line), types: [part('type')] };
    case 'invocation_expression': {
      const call: Term = { ...part('function'), kind: 'call', ...readArguments(node.field('arguments')) };
      return call.name === 'nameof' ? literal(call.args?.[0]?.name, line) : call;
    }
    case 'attribute': {
      const name = part('name').name?.replace(/Attribute$/, '');
      return { kind: 'call', name, line, ...readArguments(node.child('attribute_argument_list')) };
    }
    case 'object_creation_expression':
      return { ...part('type'), kind: 'map' };
    case 'anonymous_object_creation_expression':
    case 'initializer_expression':
    case 'collection_expression':
    case 'variable_declaration':
    case 'block':
      return listOf(children.map(readTerm), line);
    case 'lambda_expression':
    case 'method_declaration': {
      const list = node.field('parameters');
      const parameters =
        list?.type === 'implicit_parameter'
          ? [list.text]
          : list?.children.map((each) => each.field('name')?.text ?? '');
      const body = part('body');
      const types = node.field('type_parameters')?.children.map((each) => readTerm(each.field('name')));
      return {
        kind: 'lambda',
        parameters,
        types,
        args: node.field('body')?.type === 'block' ? body.args : [body],
        line,
      };
    }
    case 'variable_declarator':
      return { kind: 'assign', name: children[0]?.text, args: [readTerm(children[1])], line };
    case 'if_statement':
      return listOf([part('consequence')], line);
    case 'expression_statement':
    case 'local_declaration_statement':
    case 'return_statement':
    case 'arrow_expression_clause':
    case 'parenthesized_expression':
    case 'postfix_unary_expression':
    case 'cast_expression':
    case 'typeof_expression':
    case 'alias_qualified_name':
    case 'collection_element':
    case 'expression_element':
    case 'array_creation_expression':
    case 'implicit_array_creation_expression':
      return readTerm(children.at(-1));
    case 'primary_constructor_base_type':
      return readTerm(children[0]);
    case 'binary_expression':
      return node.hasToken('+')
        ? { kind: 'operator', name: '+', args: children.map(readTerm), line }
        : unknown(line);
    case 'string_literal':
    case 'interpolated_string_expression':
      return stringTerm(node, readTerm);
    case 'verbatim_string_literal':
      return literal(node.text.slice(2, -1).replaceAll('""', '"'), line);
    case 'integer_literal':
    case 'real_literal':
    case 'prefix_unary_expression':
      return numberTerm(node);
    case 'boolean_literal':
      return literal(node.text === 'true', line);
    case 'null_literal':
      return literal(null, line);
    default:
      return unknown(line);
  }
}

/** A call's named arguments are nearly always in order, so they are kept by position as well. */
function readArguments(list: SyntaxNode | undefined): Pick<Term, 'args' | 'named'> {
  const args: Term[] = [];
  const named: Record<string, Term> = {};
  for (const each of list?.children ?? []) {
    const [name, value] = [each.field('name')?.text, readTerm(each.children.at(-1))];
    if (name) named[name] = value;
    if (!name || !each.hasToken('=')) args.push(value);
  }
  return { args, named };
}
