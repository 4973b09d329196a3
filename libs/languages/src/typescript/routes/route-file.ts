import type { CallExpression, Node, SourceFile } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import type { Asking } from '../compiler/asking';
import type { Lookup } from '../lookup';
import type { Project } from '../project';
import type { Script } from '../script';
import { lineAt, nodeIndex, unwrapped } from '../syntax';
import type { RouteFact, RouteFacts } from './facts';
import { beside, Tracer, type Located } from './tracer';

/** One file as one framework reads it. */
export class RouteFile {
  readonly project: Project;
  readonly trace: Tracer;

  constructor(
    lookup: Lookup,
    private readonly packages: readonly string[],
    readonly facts: RouteFacts,
    readonly script: Script,
    readonly source: SourceFile,
  ) {
    this.project = lookup.project;
    this.trace = new Tracer(lookup, packages, facts.filesRead);
  }

  at(node: Node): Located;
  at(node: Node | undefined): Located | undefined;
  at(node: Node | undefined): Located | undefined {
    return node && { script: this.script, node };
  }

  /** Every node of a kind, in text order. */
  find<T extends Node>(matches: (node: Node) => node is T, within: Node = this.source): T[] {
    const found: T[] = [];
    const visit = (node: Node): void => {
      if (matches(node)) found.push(node);
      node.forEachChild(visit);
    };
    visit(within);
    return found;
  }

  /** Names the router that is made, or received, at a place. */
  routerAt({ script, node }: Located): string {
    return `${this.packages[0]} ${script.path}:${nodeIndex(node)}`;
  }

  linesOf(first: Node, last = first): Pick<RouteFact, 'startLine' | 'endLine'> {
    return {
      startLine: lineAt(this.source, first.getStart(this.source)),
      endLine: lineAt(this.source, last.end),
    };
  }

  /** The arguments of a call as the text that belongs to its route. */
  inlineOf(call: CallExpression): RouteFact['inline'] {
    let holder: Node = call;
    while (!ts.isSourceFile(holder) && !this.script.table.byNode.has(nodeIndex(holder)))
      holder = holder.parent;
    return {
      start: call.expression.end,
      end: call.end,
      owner: this.script.table.byNode.get(nodeIndex(holder))?.symbol.key,
    };
  }

  /** The symbol that handles a route. One that a call wraps or binds is the wrapped one; an inline one has none. */
  *handlerOf(located: Located | undefined): Asking<RouteFact['handler']> {
    if (!located) return undefined;
    const node = unwrapped(ts.isExportAssignment(located.node) ? located.node.expression : located.node);
    if (ts.isCallExpression(node)) {
      const { expression: callee } = node;
      const isBound = ts.isPropertyAccessExpression(callee) && callee.name.text === 'bind';
      if (isBound) return yield* this.handlerOf(beside(located, callee.expression));
      for (const argument of [...node.arguments].reverse()) {
        const { node: value } = yield* this.trace.origin(beside(located, argument));
        if (ts.isFunctionLikeDeclaration(value)) return yield* this.handlerOf(beside(located, argument));
      }
      return yield* this.handlerOf(beside(located, callee));
    }
    return yield* this.symbolOf(located);
  }

  *symbolOf(located: Located): Asking<RouteFact['handler']> {
    const { declared } = yield* this.trace.origin(located);
    return declared && { ref: declared.ref, line: declared.symbol.startLine };
  }
}
