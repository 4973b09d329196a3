import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../../syntax/builder';
import type { SyntaxNode } from '../../syntax/node';
import type { Framework } from '../../syntax/syntax-language';
import { INCLUDE_NODES, includedPath, routerName } from '../imports';
import { argumentsOf, qualifiedName, stringText } from '../names';
import { resourceRoutes } from './resources';

const VERBS = new Map([
  ...['get', 'post', 'put', 'patch', 'delete', 'options', 'any'].map((verb) => [verb, verb] as const),
  ['view', 'get'],
  ['redirect', 'any'],
  ['permanentRedirect', 'any'],
]);
const RESOURCE = /^(resource|apiResource|singleton|apiSingleton)(s?)$/;
const UNREADABLE = '{?}';

/** What the enclosing groups say. */
interface Group {
  prefix: string;
  namespace: string;
  controller?: ExprId;
  /** The variable that holds the router. */
  variable?: string | undefined;
}

export const laravelRoutes: Framework = (root, b) => {
  const { imports, scopes, path } = b.facts;
  const imported = imports.find(({ as }) => as === 'Route')?.path.join('\\');
  const hasFacade = imported
    ? /^(Illuminate\\Support\\Facades\\)?Route$/.test(imported)
    : !scopes.some(({ kind }) => kind === 'namespace');
  if (/\bRoute::|->withRouting\(/.test(root.text) || /(^|\/)routes\//.test(path)) {
    const variable = /(^|\/)routes\//.test(path) ? '$router' : undefined;
    new RouteReader(b, root, hasFacade).visit(root, { prefix: '', namespace: '', variable });
  }
};

class RouteReader {
  /** Stands for this file, so that another can serve it under a prefix. */
  private readonly router: ExprId;

  constructor(
    private readonly b: FactsBuilder,
    root: SyntaxNode,
    private readonly hasFacade: boolean,
  ) {
    const name = routerName(b.facts.path);
    this.router = b.within(0, () => (b.declare(root, { name, kind: 'class', hidden: true }), b.name(name)));
  }

  visit(node: SyntaxNode, group: Group): void {
    if (INCLUDE_NODES.has(node.type)) return this.mount(node.children[0], group.prefix);
    const chain = this.routerCalls(node, group);
    if (chain) return this.chain(chain, group);
    if (node.field('name')?.text === 'withRouting') this.applicationRouting(node);
    for (const child of node.children) this.visit(child, group);
  }

  /** `Route::a()->b()` as its calls, first to last. */
  private routerCalls(node: SyntaxNode, { variable }: Group): SyntaxNode[] | undefined {
    const calls: SyntaxNode[] = [];
    let at: SyntaxNode | undefined = node;
    for (; at && /^(member|scoped)_call_expression$/.test(at.type); at = at.children[0]) calls.unshift(at);
    if (!at || !calls.length) return undefined;
    const isFacade =
      at.text === 'Route' ? this.hasFacade : /^\\(Illuminate\\Support\\Facades\\)?Route$/.test(at.text);
    return isFacade || at.text === variable ? calls : undefined;
  }

  private chain(calls: readonly SyntaxNode[], outer: Group): void {
    let group = outer;
    for (const [index, call] of calls.entries()) {
      const name = call.field('name')?.text ?? '';
      const [first, second, third] = argumentsOf(call);
      const resource = RESOURCE.exec(name);
      if (name === 'group')
        return this.group(second ?? first, entriesOf(second && first).reduce(this.refine, group));
      if (name === 'fallback')
        return this.add(call, group, 'get', '{fallbackPlaceholder}', this.handler(first, group));
      if (VERBS.has(name)) {
        const handler = VERBS.get(name) === name ? this.handler(second, group) : undefined;
        return this.add(call, group, VERBS.get(name)!, stringText(first), handler);
      }
      if (name === 'match') {
        for (const verb of stringsOf(first))
          this.add(call, group, verb, stringText(second), this.handler(third, group));
        return;
      }
      if (resource) {
        const entries = resource[2] ? entriesOf(first) : [[stringText(first) ?? UNREADABLE, second] as const];
        const options = new Map(
          entriesOf(resource[2] ? second : third).map(([key, value]) => [key, [value!]]),
        );
        for (const later of calls.slice(index + 1))
          options.set(later.field('name')?.text ?? '', argumentsOf(later));
        for (const entry of entries) this.resource(call, group, resource[1]!, entry, options);
        return;
      }
      group = this.refine(group, [name, first]);
    }
  }

  private readonly refine = (group: Group, [attribute, value]: Entry): Group => {
    if (attribute === 'prefix')
      return { ...group, prefix: `${group.prefix}/${stringText(value) ?? UNREADABLE}` };
    if (attribute === 'controller') return { ...group, controller: this.controller(value, group) };
    if (attribute === 'namespace')
      return { ...group, namespace: inNamespace(stringText(value) ?? '', group) };
    return group;
  };

  private group(body: SyntaxNode | undefined, group: Group): void {
    const closure = body?.field('body');
    const variable = body?.field('parameters')?.children[0]?.field('name')?.text ?? group.variable;
    if (closure) this.visit(closure, { ...group, variable });
    else this.mount(body, group.prefix);
  }

  /** `->withRouting(web: …, api: …)` in bootstrap/app.php. */
  private applicationRouting(call: SyntaxNode): void {
    const named = (name: string): SyntaxNode | undefined =>
      call.child('arguments')?.children.find((argument) => argument.field('name')?.text === name)
        ?.children[1];
    const apiPrefix = named('apiPrefix') ? (stringText(named('apiPrefix')) ?? UNREADABLE) : 'api';
    this.mount(named('web'), '');
    this.mount(named('api'), apiPrefix);
  }

  private mount(files: SyntaxNode | undefined, prefix: string): void {
    const { b } = this;
    for (const file of itemsOf(files)) {
      const from = includedPath(file);
      if (!from) continue;
      const child = b.add({ kind: 'import', index: b.import(file, { from, path: ['routes'] }) });
      b.facts.mounts.push({ parent: this.router, child, prefix });
    }
  }

  private resource(
    call: SyntaxNode,
    group: Group,
    kind: string,
    [name, controller]: Entry,
    options: Map<string, SyntaxNode[]>,
  ): void {
    const [single, renamed] = (options.get('parameter') ?? []).map(stringText);
    const parameters = new Map(
      entriesOf(options.get('parameters')?.[0]).map(([key, value]) => [key, stringText(value) ?? '?']),
    );
    if (single && renamed) parameters.set(single, renamed);
    const [only, except] = ['only', 'except'].map((key) => options.get(key)?.flatMap(stringsOf));
    const owner = this.controller(controller, group);
    for (const route of resourceRoutes(kind, name, {
      only,
      except,
      parameters,
      modifiers: new Set(options.keys()),
    })) {
      this.add(call, group, route.verb, route.path, this.b.member(owner, route.action));
    }
  }

  /** `[C::class, 'm']`, `'C@m'`, `'m'` in a controller's group, an invokable `C::class`, or a closure. */
  private handler(node: SyntaxNode | undefined, group: Group): ExprId | undefined {
    const { b } = this;
    if (!node || node.field('body')) return node && b.expressionAt(node);
    if (node.type === 'array_creation_expression') {
      const uses = entriesOf(node).find(([key]) => key === 'uses')?.[1];
      const [owner, method] = itemsOf(node);
      if (uses) return this.handler(uses, group);
      return b.member(this.controller(owner, group), stringText(method) ?? '__invoke');
    }
    const [name, method] = stringText(node)?.split('@') ?? [];
    if (name && !method && group.controller !== undefined) return b.member(group.controller, name);
    return b.member(this.controller(node, group), method ?? '__invoke');
  }

  private controller(node: SyntaxNode | undefined, group: Group): ExprId {
    const written = stringText(node)?.split('@')[0];
    if (written === undefined) return node ? this.b.expressionAt(node) : UNKNOWN;
    const name = inNamespace(written, group);
    // Before Laravel 8, the provider put every routes file in this namespace.
    const options = [name, `\\App\\Http\\Controllers${name}`].map((each) =>
      qualifiedName(this.b, each, 'type'),
    );
    return this.b.either(options);
  }

  private add(call: SyntaxNode, group: Group, verb: string, path = UNREADABLE, handler?: ExprId): void {
    this.b.facts.routes.push({
      verb: verb.toUpperCase(),
      path: `${group.prefix}/${path}`.split('/').filter(Boolean).join('/'),
      router: this.router,
      handler,
      startLine: call.line,
      endLine: call.endLine,
    });
  }
}

type Entry = readonly [key: string, value: SyntaxNode | undefined];

function inNamespace(name: string, { namespace }: Group): string {
  return name.startsWith('\\') ? name : `${namespace}\\${name}`;
}

function entriesOf(array: SyntaxNode | undefined): Entry[] {
  const pairs = array
    ?.childrenOf('array_element_initializer')
    .filter(({ children }) => children.length === 2);
  return pairs?.map(({ children: [key, value] }) => [stringText(key) ?? UNREADABLE, value]) ?? [];
}

/** An array's values, or the one value that stands in its place. */
function itemsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  if (node?.type !== 'array_creation_expression') return node ? [node] : [];
  return node.children.flatMap(({ children }) => children.slice(-1));
}

function stringsOf(node: SyntaxNode | undefined): string[] {
  return itemsOf(node).flatMap((item) => stringText(item) ?? []);
}
