import type { ExprId } from '@seismo/facts/expression';
import type { RoutePath } from '@seismo/facts/routes';
import type { FactsBuilder } from '../../syntax/builder';
import type { SyntaxNode } from '../../syntax/node';
import type { Framework } from '../../syntax/syntax-language';
import { lastName, stringValue } from '../strings';
import { Call, callsIn } from './calls';

/** The routes that Django REST framework's routers make for a view set. */
const VIEW_SET_ROUTES = [
  { suffix: '/', methods: { GET: 'list', POST: 'create' } },
  {
    suffix: '/<pk>/',
    methods: { GET: 'retrieve', PUT: 'update', PATCH: 'partial_update', DELETE: 'destroy' },
  },
] as const;

export const django: Framework = (root, b) => {
  const { imports, routes, mounts } = b.facts;
  if (!imports.some(({ from }) => /^(django|rest_framework)\b/.test(from ?? ''))) return;
  for (const call of callsIn(root, b)) {
    if (call.name === 'register') addViewSet(call, b);
    const isUrl = imports.some(
      ({ as, from }) => as === call.name && /^django\.(conf\.)?urls\b/.test(from ?? ''),
    );
    const pattern = isUrl && /^(path|re_path|url)$/.test(call.name) ? call.path('route', 0) : undefined;
    if (pattern === undefined) continue;
    const path = call.name === 'path' ? pattern : withoutAnchors(pattern);
    const router = listOf(call.node, b);
    const view = call.argument('view', 1);
    if (view && lastName(view.field('function')) === 'include') {
      mounts.push({ parent: router, child: included(new Call(view, b).argument('arg', 0), b), prefix: path });
    } else routes.push({ verb: 'ANY', path, router, ...call.handler('view', 1), ...call.lines });
  }
  for (const assignment of root.descendants('assignment', 'augmented_assignment')) {
    const value = assignment.field('left')?.text === 'urlpatterns' ? assignment.field('right') : undefined;
    for (const part of value ? summands(value) : []) {
      mounts.push({
        parent: b.add({ kind: 'module', scope: 0, up: 0 }),
        child: included(part, b),
        prefix: '',
      });
    }
  }
};

/** The list that a pattern stands in is its router; outside one, the module is. */
function listOf(pattern: SyntaxNode, b: FactsBuilder): ExprId {
  const { parent } = pattern;
  return parent?.type === 'list' ? b.expressionAt(parent) : b.add({ kind: 'module', scope: 0, up: 0 });
}

function summands(node: SyntaxNode): SyntaxNode[] {
  return node.type === 'binary_operator' ? node.children.flatMap(summands) : [node];
}

function included(node: SyntaxNode | undefined, b: FactsBuilder): ExprId {
  if (node?.type === 'tuple') return included(node.children[0], b);
  const module = stringValue(node);
  if (module) return b.add({ kind: 'import', index: b.import(node!, { from: module, path: [] }) });
  const isRouter = node?.type === 'attribute' && lastName(node) === 'urls' && /router/i.test(node.text);
  return b.expressionAt(isRouter ? node.field('object') : node);
}

function addViewSet(call: Call, b: FactsBuilder): void {
  const prefix = stringValue(call.argument('prefix', 0));
  if (prefix === undefined) return;
  const shared = {
    verb: 'ANY',
    router: call.receiver,
    requires: ['rest_framework'],
    ...call.handler('viewset', 1),
    ...call.lines,
  };
  for (const { suffix, methods } of VIEW_SET_ROUTES)
    b.facts.routes.push({ ...shared, path: prefix + suffix, methods });
}

function withoutAnchors(pattern: RoutePath): RoutePath {
  return typeof pattern === 'string' ? pattern.replace(/^\^|\$$/g, '') : pattern;
}
