import type { ExprId } from '@seismo/facts/expression';
import type { Route, RoutePath } from '@seismo/facts/routes';
import type { FactsBuilder } from '../../syntax/builder';
import type { SyntaxNode } from '../../syntax/node';
import { stringValue } from '../bodies';

export const VERBS = new Set([
  'GET',
  'POST',
  'PUT',
  'PATCH',
  'DELETE',
  'HEAD',
  'OPTIONS',
  'CONNECT',
  'TRACE',
]);

/** A method call as framework plugins read it. */
export class MethodCall {
  readonly name: string;
  readonly args: readonly SyntaxNode[];

  constructor(
    readonly node: SyntaxNode,
    private readonly b: FactsBuilder,
  ) {
    this.name = node.field('function')?.field('field')?.text ?? '';
    this.args = node.field('arguments')?.children ?? [];
  }

  get receiver(): ExprId {
    return this.b.expressionAt(this.node.field('function')?.field('operand'));
  }

  path(position: number): RoutePath {
    return stringValue(this.args[position]) ?? this.b.expressionAt(this.args[position]);
  }

  /** Adds a route on the receiver, whose handler is the last argument. */
  addRoute(verb: string, path: RoutePath, requires: string[]): void {
    const { b, node } = this;
    const handler = this.args.at(-1);
    const isInline = handler?.type === 'func_literal' || handler?.field('arguments')?.child('func_literal');
    const route: Route = {
      verb,
      path,
      requires,
      router: this.receiver,
      startLine: node.line,
      endLine: node.endLine,
    };
    if (isInline)
      route.declaration = b.declarationAt(node.ancestor('function_declaration', 'method_declaration'));
    else Object.assign(route, { handler: b.expressionAt(handler), methods: { ANY: 'ServeHTTP' } });
    b.facts.routes.push(route);
  }

  /** Mounts a router on the receiver: by default, the one that this call returns. */
  addMount(prefix: RoutePath, child: SyntaxNode | undefined = this.node): void {
    this.b.facts.mounts.push({ parent: this.receiver, child: this.b.expressionAt(child), prefix });
  }
}

const callsByFile = new WeakMap<SyntaxNode, MethodCall[]>();

export function methodCallsIn(root: SyntaxNode, b: FactsBuilder): MethodCall[] {
  let calls = callsByFile.get(root);
  if (!calls)
    callsByFile.set(
      root,
      (calls = root.descendants('call_expression').map((node) => new MethodCall(node, b))),
    );
  return calls;
}

/** `"GET"` or `http.MethodGet`. */
export function verbOf(node: SyntaxNode | undefined): string {
  const verb = /(\w+)"?$/.exec(node?.text.replace('.Method', '.') ?? '')?.[1]?.toUpperCase() ?? '';
  return VERBS.has(verb) ? verb : 'ANY';
}
