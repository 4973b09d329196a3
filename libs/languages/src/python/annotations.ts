import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { SyntaxNode } from '../syntax/node';
import type { ExpressionReader } from './expressions';
import { lastName, stringValue } from './strings';

/** These only qualify their first argument. */
const WRAPPERS = new Set([
  'Optional',
  'Annotated',
  'ClassVar',
  'Final',
  'Required',
  'NotRequired',
  'Mapped',
  'InitVar',
]);

export function readType(node: SyntaxNode | undefined, reader: ExpressionReader): ExprId {
  const { b } = reader;
  switch (node?.type) {
    case undefined:
    case 'ellipsis':
      return UNKNOWN;
    case 'type':
    case 'parenthesized_expression':
      return readType(node.children[0], reader);
    case 'none':
      return b.builtin('None');
    case 'identifier':
    case 'attribute': {
      const name = lastName(node);
      if (name === 'Self') return b.self('selfType');
      if (name === 'Any' || name === 'object' || name === 'Final' || name === 'TypeAlias') return UNKNOWN;
      if (node.type === 'identifier') return b.name(node, 'type');
      return b.member(reader.read(node.field('object')), node.field('attribute')!, 'type');
    }
    case 'member_type':
      return b.member(readType(node.children[0], reader), node.children[1]!, 'type');
    case 'union_type':
    case 'binary_operator':
      return b.either(node.children.map((option) => readType(option, reader)));
    case 'generic_type':
    case 'subscript':
      return readApplied(node.children[0]!, typeArgumentsOf(node), reader);
    case 'string':
      return readType(forwardReference(node), reader);
    default:
      return reader.read(node);
  }
}

export function typeArgumentsOf(node: SyntaxNode): readonly SyntaxNode[] {
  return node.child('type_parameter')?.children ?? node.fields('subscript');
}

function forwardReference(string: SyntaxNode): SyntaxNode | undefined {
  const text = stringValue(string);
  const root = text ? string.source.fragment(text, string.child('string_content')!.start) : undefined;
  return root?.child('expression_statement')?.children[0];
}

function readApplied(head: SyntaxNode, args: readonly SyntaxNode[], reader: ExpressionReader): ExprId {
  const { b } = reader;
  const name = lastName(head);
  const types = (nodes: readonly SyntaxNode[]) => nodes.map((node) => readType(node, reader));
  if (WRAPPERS.has(name)) {
    for (const metadata of args.slice(1)) reader.read(metadata);
    return readType(args[0], reader);
  }
  switch (name) {
    case 'Literal':
      return b.builtin('str');
    case 'Union':
      return b.either(types(args));
    case 'type':
    case 'Type':
      return b.add({ kind: 'metatype', of: readType(args[0], reader) });
    case 'tuple':
    case 'Tuple':
      if (args[1]?.text === '...') return b.builtin('tuple', readType(args[0], reader));
      return b.add({ kind: 'tuple', items: types(args) });
    case 'Callable': {
      const list = args[0]?.type === 'type' ? args[0].children[0] : args[0];
      return b.add({
        kind: 'signature',
        parameters: types(list?.children ?? []),
        returns: readType(args[1], reader),
      });
    }
    default:
      return b.generic(readType(head, reader), types(args));
  }
}

/** What a signature leaves out of its annotations: a forward reference's quotes, and any other string's text. */
export function quotedParts(annotation: SyntaxNode | undefined): SyntaxNode[] {
  return (annotation?.descendants('string') ?? []).flatMap((string) => {
    const applied = string.ancestor('generic_type', 'subscript', 'call');
    const isValue =
      applied && (applied.type === 'call' || /^(Literal|Annotated)$/.test(lastName(applied.children[0])));
    return string.children.filter(({ type }) => (type === 'string_content') === !!isValue);
  });
}
