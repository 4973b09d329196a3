import {
  UNKNOWN,
  type CallExpr,
  type Expr,
  type ExprId,
  type ScopeId,
  type Use,
} from '@seismo/facts/expression';
import { emptyFacts, type FileFacts } from '@seismo/facts/file-facts';
import type { SyntaxNode } from './node';

/** A node makes a reference site on its line. Plain text makes none, which suits desugared code. */
export type Name = SyntaxNode | string | { text: string; line: number };

/** Fills a file's table of expressions. Each method returns the new expression's id. */
export class ExpressionBuilder {
  readonly facts: FileFacts;
  /** The scope that new expressions, locals and declarations go to. */
  scope: ScopeId = 0;
  private readonly plainLiterals = new Map<string, ExprId>();

  constructor(path: string, language: string) {
    this.facts = emptyFacts(path, language);
  }

  add(expression: Expr): ExprId {
    return this.facts.expressions.push(expression) - 1;
  }

  name(name: Name, use?: Use): ExprId {
    const { scope } = this;
    if (typeof name === 'string') return this.add({ kind: 'name', name, scope, line: undefined, use });
    return this.add({ kind: 'name', name: name.text, scope, line: name.line, use });
  }

  member(of: ExprId, name: Name, use?: Use): ExprId {
    const { scope } = this;
    if (typeof name === 'string') return this.add({ kind: 'member', of, name, scope, line: undefined, use });
    return this.add({ kind: 'member', of, name: name.text, scope, line: name.line, use });
  }

  /** `a.b.c`, with the first name looked up in scope. */
  path([first, ...rest]: readonly Name[], use?: Use): ExprId {
    if (first === undefined) return UNKNOWN;
    return rest.reduce<ExprId>((of, name) => this.member(of, name, use), this.name(first, use));
  }

  /** Also marks the callee's name as called. */
  call(callee: ExprId, args: ExprId[] = [], more?: Omit<CallExpr, 'kind' | 'callee' | 'args'>): ExprId {
    this.markUse(callee, 'call');
    return this.add({ kind: 'call', callee, args, ...more });
  }

  /** `new T(args)`, where a member or variable may share the type's name. */
  construct(type: ExprId, args: ExprId[], more?: Pick<CallExpr, 'labels' | 'spread'>): ExprId {
    const call = this.call(type, args, { ...more, constructs: true });
    this.markUse(type, 'construct');
    return call;
  }

  /** `of.a().b()` with no reference site: how loops, indexing, `await` and `?` get their types. */
  invoke(of: ExprId, ...methods: string[]): ExprId {
    if (of === UNKNOWN) return UNKNOWN;
    return methods.reduce((receiver, method) => this.call(this.member(receiver, method)), of);
  }

  markUse(id: ExprId, use: Use): void {
    const expression = this.facts.expressions[id];
    if (expression?.kind === 'generic') this.markUse(expression.of, use);
    else if (expression?.kind === 'name' || expression?.kind === 'member') expression.use = use;
  }

  generic(of: ExprId, args: ExprId[]): ExprId {
    return args.length ? this.add({ kind: 'generic', of, args }) : of;
  }

  builtin(name: string, ...args: ExprId[]): ExprId {
    return this.add(args.length ? { kind: 'builtin', name, args } : { kind: 'builtin', name });
  }

  literal(type: string, ...args: ExprId[]): ExprId {
    if (args.length) return this.add({ kind: 'literal', type, args });
    let id = this.plainLiterals.get(type);
    if (id === undefined) this.plainLiterals.set(type, (id = this.add({ kind: 'literal', type })));
    return id;
  }

  /** A string. Only one that looks like a URL's path is kept, for routes whose path is a constant. */
  string(type: string, text: string): ExprId {
    return /^\/[\w\-./:{}<>*]{0,120}$/.test(text)
      ? this.add({ kind: 'literal', type, text })
      : this.literal(type);
  }

  instance(type: ExprId): ExprId {
    return type === UNKNOWN ? UNKNOWN : this.add({ kind: 'instance', type });
  }

  either(options: ExprId[]): ExprId {
    return options.length > 1 ? this.add({ kind: 'either', options }) : (options[0] ?? UNKNOWN);
  }

  item(of: ExprId, index: number): ExprId {
    return of === UNKNOWN ? UNKNOWN : this.add({ kind: 'item', of, index });
  }

  self(kind: 'self' | 'selfType' | 'super' = 'self'): ExprId {
    return this.add({ kind, scope: this.scope });
  }

  /** Notes a node's expression, for framework plugins to find with `expressionAt`. */
  remember(node: SyntaxNode, id: ExprId): ExprId {
    return (node.expression = id);
  }

  expressionAt(node: SyntaxNode | undefined): ExprId {
    return node?.expression ?? UNKNOWN;
  }
}
