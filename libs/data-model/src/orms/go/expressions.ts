import type { SyntaxNode } from '@seismo/languages/syntax/node';
import { listOf, literal, nameTerm, numberTerm, stringTerm, unknown, type Term } from '../shared/term';

export const POINTER = '*';
export const SLICE = '[]';

/** `&T{…}`, `T{…}` and `new(T)` are all a `map` named `T`. */
export function readExpression(node: SyntaxNode | undefined): Term {
  if (!node) return unknown(0);
  const { line, children } = node;
  const part = (field: string): Term => readExpression(node.field(field));
  switch (node.type) {
    case 'identifier':
    case 'type_identifier':
    case 'package_identifier':
      return nameTerm(node.text, line);
    case 'selector_expression':
    case 'qualified_type':
      return nameTerm(children[1]?.text ?? '', line, readExpression(children[0]));
    case 'pointer_type':
      return { ...nameTerm(POINTER, line), types: [readExpression(children[0])] };
    case 'slice_type':
    case 'array_type':
      return { ...nameTerm(SLICE, line), types: [part('element')] };
    case 'map_type':
    case 'interface_type':
    case 'struct_type':
      return nameTerm(node.type.slice(0, -'_type'.length), line);
    case 'generic_type':
      return { ...part('type'), types: node.field('type_arguments')?.children.map(readExpression) };
    case 'call_expression': {
      const [callee, args] = [part('function'), node.field('arguments')?.children.map(readExpression) ?? []];
      return callee.name === 'new' && args[0]
        ? { ...args[0], kind: 'map' }
        : { ...callee, kind: 'call', args };
    }
    case 'composite_literal':
      return readComposite(node.field('body'), part('type'));
    case 'literal_value':
      return readComposite(node, unknown(line));
    case 'unary_expression':
      return /^[&*]/.test(node.text) ? part('operand') : numberTerm(node);
    case 'literal_element':
    case 'type_elem':
    case 'expression_list':
    case 'parenthesized_expression':
    case 'var_declaration':
      return readExpression(children[0]);
    case 'variadic_argument':
      return { kind: 'spread', args: children.map(readExpression), line };
    case 'binary_expression':
      return {
        kind: 'operator',
        name: node.field('operator')?.type,
        args: children.map(readExpression),
        line,
      };
    case 'interpreted_string_literal':
    case 'raw_string_literal':
      return stringTerm(node, readExpression);
    case 'int_literal':
    case 'float_literal':
      return numberTerm(node);
    case 'true':
    case 'false':
      return literal(node.type === 'true', line);
    case 'nil':
      return literal(null, line);
    case 'return_statement':
      return { kind: 'return', args: children.map(readExpression), line };
    case 'short_var_declaration':
    case 'assignment_statement':
      return { kind: 'assign', name: node.field('left')?.text, args: [part('right')], line };
    case 'var_spec':
      return {
        kind: 'assign',
        name: node.field('name')?.text,
        args: [node.field('value') ? part('value') : listOf([], line)],
        line,
      };
    case 'if_statement':
      return { kind: 'if', args: [part('condition'), part('consequence'), part('alternative')], line };
    case 'block':
      return listOf((node.child('statement_list') ?? node).children.map(readExpression), line);
    case 'func_literal':
    case 'function_declaration':
    case 'method_declaration': {
      const lists = [...node.fields('receiver'), ...node.fields('parameters')];
      const parameters = lists.flatMap((list) =>
        list.children.flatMap((each) =>
          each.field('name') ? each.fields('name').map((name) => name.text) : ['_'],
        ),
      );
      return { kind: 'lambda', parameters, args: part('body').args, line };
    }
    default:
      return unknown(line);
  }
}

function readComposite(body: SyntaxNode | undefined, type: Term): Term {
  const items = body?.childrenOf('literal_element').map(readExpression) ?? [];
  if (type.name === SLICE) return listOf(items, type.line);
  const pairs = body?.childrenOf('keyed_element') ?? [];
  const named = Object.fromEntries(
    pairs.map(({ children }) => [children[0]?.text, readExpression(children[1])]),
  );
  return { ...type, kind: 'map', named };
}
