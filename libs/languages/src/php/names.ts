import { UNKNOWN, type ExprId, type Use } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';

export const NAME_NODES = new Set(['name', 'qualified_name', 'relative_name', 'relative_scope']);

const SCALARS = new Set(['string', 'int', 'float', 'bool', 'true', 'false', 'void', 'never']);
const ANYTHING = new Set(['mixed', 'object', 'callable', 'resource']);
const ARRAYS = /^(non-empty-)?(array|list|iterable)$/;

/** `A`, `A\B`, `\A\B` or `namespace\A`. With a line, its last part is a reference site. */
export function qualifiedName(b: FactsBuilder, text: string, use?: Use, line?: number): ExprId {
  const parts = text.split('\\');
  let of: ExprId | undefined;
  if (parts.length > 1 && (parts[0] === '' || parts[0] === 'namespace')) {
    of = b.add(parts.shift() ? { kind: 'module', scope: b.scope, up: 0 } : { kind: 'root' });
  }
  for (const [index, part] of parts.entries()) {
    const isLast = index === parts.length - 1;
    const name = isLast && line ? { text: part, line } : part;
    of = of === undefined ? b.name(name, isLast ? use : 'type') : b.member(of, name, isLast ? use : 'type');
  }
  return of ?? UNKNOWN;
}

/** A class or built-in type, in code or in a documentation comment. */
export function namedType(b: FactsBuilder, text: string, args: ExprId[] = [], line?: number): ExprId {
  if (text === 'self' || text === 'static' || text === '$this') return b.self('selfType');
  if (text === 'parent') return b.self('super');
  if (text === 'null' || SCALARS.has(text)) return b.builtin(text);
  if (ARRAYS.test(text)) return b.builtin('array', args.at(-1) ?? UNKNOWN);
  if (text === 'class-string' && args[0] !== undefined) return b.add({ kind: 'metatype', of: args[0] });
  if (ANYTHING.has(text) || text.includes('-')) return UNKNOWN;
  return b.generic(qualifiedName(b, text, 'type', line), args);
}

export function writtenType(b: FactsBuilder, node: SyntaxNode | undefined): ExprId | undefined {
  if (!node) return undefined;
  if (NAME_NODES.has(node.type) || node.type === 'primitive_type') {
    return b.remember(node, namedType(b, node.text, [], node.line));
  }
  const options = node.children.filter(({ text }) => text !== 'null' && text !== 'false');
  return b.remember(node, b.either(options.map((option) => writtenType(b, option) ?? UNKNOWN)));
}

/** The text of a string with nothing interpolated. */
export function stringText(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== 'string' && node?.type !== 'encapsed_string') return undefined;
  const isPlain = node.children.every(({ type }) => type === 'string_content' || type === 'escape_sequence');
  return isPlain ? node.text.slice(1, -1).replaceAll('\\\\', '\\') : undefined;
}

export function lastPart(name: string): string {
  return name.slice(name.lastIndexOf('\\') + 1);
}

export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  const written = call.child('arguments')?.childrenOf('argument') ?? [];
  return written.flatMap((argument) => argument.children.slice(-1));
}
