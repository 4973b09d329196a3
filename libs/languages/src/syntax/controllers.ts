import { UNKNOWN, type DeclarationId, type ExprId } from '@seismo/facts/expression';
import type { RoutePath, RouterRef } from '@seismo/facts/routes';
import type { FactsBuilder } from './builder';
import type { SyntaxNode } from './node';

/**
 * A class whose methods are routes. A subclass inherits its base's prefix and its base's routes, each without
 * the other, so they are two routers. Both are hidden members, which makes them inherited like any member.
 */
export class ControllerRouters {
  private readonly body: number;
  private ownRoutes?: RouterRef;

  /** `channel` keeps apart the sets of routes that take different prefixes. */
  constructor(
    private readonly node: SyntaxNode,
    type: DeclarationId,
    private readonly b: FactsBuilder,
    private readonly channel = '',
  ) {
    this.body = b.facts.declarations[type]!.body!;
  }

  /** Gives the class a prefix of its own for each of `paths`. */
  prefixWith(paths: readonly RoutePath[], parent?: RouterRef): void {
    if (!paths.length) return;
    const child = this.declare('prefix');
    for (const prefix of paths) this.b.facts.mounts.push({ parent, child, prefix });
  }

  /** The router for the class's own methods. `otherwise` is its prefix if no controller serves it. */
  routes(otherwise: RoutePath): RouterRef {
    if (this.ownRoutes === undefined) {
      this.ownRoutes = this.declare('routes');
      this.b.facts.routers.push({ router: this.ownRoutes, prefix: otherwise });
    }
    return this.ownRoutes;
  }

  /** Serves the class's own and inherited routes under its own or inherited prefix. Call it last. */
  serve(substitutions?: Record<string, string>): void {
    const { facts } = this.b;
    const parent = this.member('prefix');
    const inherited = (facts.scopes[this.body]!.bases ?? []).map(({ type }) => this.member('routes', type));
    for (const child of [this.ownRoutes ?? UNKNOWN, ...inherited]) {
      facts.mounts.push({ parent, child, prefix: '', replacesPrefix: true, substitutions });
    }
  }

  private declare(role: string): RouterRef {
    const name = `${role} ${this.channel}`;
    this.b.declare(this.node, { name, kind: 'property', hidden: true, scope: this.body });
    return this.member(role);
  }

  private member(role: string, of?: ExprId): RouterRef {
    const { b } = this;
    return b.within(this.body, () => b.member(of ?? b.self(), `${role} ${this.channel}`));
  }
}
