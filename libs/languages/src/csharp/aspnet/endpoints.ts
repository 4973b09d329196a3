import type { RoutePath } from '@seismo/facts/routes';
import type { FactsBuilder } from '../../syntax/builder';
import type { SyntaxNode } from '../../syntax/node';
import { unquoted } from '../expressions';
import { simpleName } from '../types';
import { conventionalRouter } from './controllers';

const MAP_VERB = /^Map(Get|Post|Put|Patch|Delete)$/;
/** These return the group that they are called on. */
const CONVENTION =
  /^(With|Require|Has|Produces|Disable|Exclude|Allow|AddEndpointFilter|CacheOutput|MapToApiVersion)/;
const DEFAULT_PATTERN = '[controller]/[action]/{id?}';

/** Minimal APIs and the patterns of conventional routing. Their usings are implicit, so the names must tell. */
export function addEndpoints(root: SyntaxNode, b: FactsBuilder): void {
  if (!root.text.includes('.Map')) return;
  const { routes, mounts } = b.facts;
  for (const call of root.descendants('invocation_expression')) {
    const callee = call.field('function');
    if (callee?.type !== 'member_access_expression') continue;
    const name = simpleName(callee);
    const router = b.expressionAt(withoutConventions(callee.field('expression')));
    const values = call.field('arguments')?.children.map(({ children }) => children.at(-1)) ?? [];
    const [pattern, handler] = [values[0], values.at(-1)];

    if (name === 'MapGroup' && pattern)
      mounts.push({ parent: router, child: b.expressionAt(call), prefix: pathOf(pattern, b) });
    else if (CONVENTION.test(name)) mounts.push({ parent: router, child: b.expressionAt(call), prefix: '' });
    for (const prefix of conventionalPatterns(name, values))
      mounts.push({ child: conventionalRouter(b), prefix, replacesPrefix: true });
    for (const verb of pattern && values.length > 1 ? verbsOf(name, values) : []) {
      routes.push({
        verb,
        path: pathOf(pattern!, b),
        router,
        handler: b.expressionAt(handler),
        declaration: b.declarationAt(
          call.ancestor('method_declaration', 'local_function_statement', 'constructor_declaration'),
        ),
        startLine: callee.field('name')!.line,
        endLine: call.endLine,
      });
    }
  }
}

function withoutConventions(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const callee = node?.type === 'invocation_expression' ? node.field('function') : undefined;
  return callee?.field('expression') && CONVENTION.test(simpleName(callee))
    ? withoutConventions(callee.field('expression'))
    : node;
}

function verbsOf(name: string, [pattern, second]: readonly (SyntaxNode | undefined)[]): string[] {
  if (MAP_VERB.test(name)) return [name.slice(3).toUpperCase()];
  if (name === 'Map')
    return /^@?"\//.test(pattern!.text) && !/\.(Use\w*|Run)\(/.test(second!.text) ? ['ANY'] : [];
  if (name !== 'MapMethods') return [];
  return second!.text.toUpperCase().match(/\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b/g) ?? ['ANY'];
}

/** A pattern that names no controller and action serves the one in its defaults, which is not followed. */
function conventionalPatterns(name: string, values: readonly (SyntaxNode | undefined)[]): string[] {
  if (name === 'MapDefaultControllerRoute') return [DEFAULT_PATTERN];
  if (name !== 'MapControllerRoute') return [];
  return values
    .map((value) => (value?.type === 'string_literal' ? unquoted(value) : ''))
    .filter(
      (pattern) =>
        pattern.includes('{controller') && pattern.includes('{action') && !pattern.includes('{area'),
    )
    .map((pattern) => pattern.replace(/\{(controller|action)\b[^}]*\}/g, '[$1]'));
}

function pathOf(pattern: SyntaxNode, b: FactsBuilder): RoutePath {
  return pattern.type.endsWith('string_literal')
    ? unquoted(pattern).replace(/\/$/, '')
    : b.expressionAt(pattern);
}
