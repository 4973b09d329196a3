import { posix } from 'node:path';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { argumentsOf, stringText } from './names';

export const INCLUDE_NODES = new Set([
  'require_expression',
  'require_once_expression',
  'include_expression',
  'include_once_expression',
]);

/** Starts a path that is relative to the project's root, where its composer.json is. */
export const PROJECT_ROOT = '~';

export function readUse(b: FactsBuilder, node: SyntaxNode): void {
  const group = node.child('namespace_name')?.text ?? '';
  for (const clause of node.descendants('namespace_use_clause')) {
    const path = `${group}\\${clause.children[0]?.text ?? ''}`.split('\\').filter(Boolean);
    b.import(clause, { path, as: clause.field('alias')?.text ?? path.at(-1) });
  }
}

/** The file that an include names, when literals, `__DIR__`, `dirname` and `base_path` spell it. */
export function includedPath(node: SyntaxNode | undefined): string | undefined {
  if (!node) return undefined;
  if (node.text === '__DIR__') return '.';
  if (node.type === 'parenthesized_expression') return includedPath(node.children[0]);
  if (node.type === 'binary_expression' && node.hasToken('.')) {
    const [left, right] = [includedPath(node.children[0]), stringText(node.children[1])];
    return left === undefined || right === undefined ? undefined : left + right;
  }
  if (node.type !== 'function_call_expression') return stringText(node);
  const [inner, levels] = argumentsOf(node);
  const path = inner?.text === '__FILE__' ? 'file' : includedPath(inner);
  const callee = node.field('function')?.text;
  if (callee === 'base_path') return `${PROJECT_ROOT}/${path ?? ''}`;
  if (callee !== 'dirname' || path === undefined || !/^\d$/.test(levels?.text ?? '1')) return undefined;
  return posix.join(path, ...Array<string>(Number(levels?.text ?? 1)).fill('..'));
}

/** The name under which a file that declares routes stands as their router. */
export function routerName(path: string): string {
  return `routes of ${path}`;
}
