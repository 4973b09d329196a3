import type { SymbolKind } from '@seismo/facts/analysis';
import {
  UNKNOWN,
  type DeclarationId,
  type ExprId,
  type LambdaExpr,
  type ScopeId,
} from '@seismo/facts/expression';
import type { Base, Declaration, Import, Local, Parameter, Role, Scope } from '@seismo/facts/file-facts';
import { ExpressionBuilder } from './expression-builder';
import type { SyntaxNode } from './node';

export interface DeclarationInput extends Partial<Omit<Declaration, 'symbol' | 'body'>> {
  name: string;
  kind: SymbolKind;
  signature?: string | undefined;
  doc?: string | undefined;
  /** Defaults to true. */
  exported?: boolean;
}

const ROLES: Partial<Record<SymbolKind, Role>> = {
  function: 'function',
  method: 'function',
  decorator: 'function',
  constant: 'variable',
  property: 'variable',
};

/** Collects one file's facts while an extractor walks its tree in source order. */
export class FactsBuilder extends ExpressionBuilder {
  private readonly keyCounts = new Map<string, number>();
  private readonly declarationsByNode = new Map<SyntaxNode, DeclarationId>();
  private readonly extensionNames = new Map<ScopeId, string>();

  get currentScope(): Scope {
    return this.facts.scopes[this.scope]!;
  }

  /** Opens a scope and stays in it, as a package clause does. */
  open(scope: Omit<Scope, 'parent'>): ScopeId {
    return (this.scope = this.facts.scopes.push({ ...scope, parent: this.scope }) - 1);
  }

  /** Runs `fill` in a new scope, or in an existing one. */
  within<T>(scope: Omit<Scope, 'parent'> | ScopeId, fill: (scope: Scope) => T): T {
    const outer = this.scope;
    this.scope = typeof scope === 'number' ? scope : this.open(scope);
    const result = fill(this.currentScope);
    this.scope = outer;
    return result;
  }

  block<T>(fill: () => T): T {
    return this.within({ kind: 'block' }, fill);
  }

  /** Members declared in `fill` are named `typeName.member`. It sets the scope's `target` and `bases`. */
  extension(typeName: string, fill: (scope: Scope) => void): void {
    this.within({ kind: 'extension' }, (scope) => {
      this.extensionNames.set(this.scope, typeName);
      fill(scope);
    });
  }

  /**
   * Declares a symbol that spans `node`. `fill` runs in its body scope, and edges made there start at it:
   * read its type parameters, bases, parameters, type, initialiser and body there.
   */
  declare(
    node: SyntaxNode,
    { name, kind, signature, doc, exported = true, ...rest }: DeclarationInput,
    fill?: (declaration: Declaration, body: Scope) => void,
  ): DeclarationId {
    const scope = rest.scope ?? this.scope;
    const { prefix, parent } = this.enclosing(scope);
    const qualifiedName = prefix ? `${prefix}.${name}` : name;
    const key = rest.hidden ? '' : this.uniqueKey(qualifiedName);
    const [startLine, endLine] = [node.line, node.endLine];
    const declaration: Declaration = {
      symbol: { key, name, qualifiedName, kind, parent, signature, doc, startLine, endLine, exported },
      ...rest,
      role: rest.role ?? ROLES[kind] ?? 'type',
      scope,
    };
    const id = this.facts.declarations.push(declaration) - 1;
    if (!this.declarationsByNode.has(node)) this.declarationsByNode.set(node, id);
    if (fill || declaration.role === 'type') {
      this.within({ kind: declaration.role === 'type' ? 'type' : 'function', owner: id }, (body) => {
        declaration.body = this.scope;
        fill?.(declaration, body);
      });
    }
    return id;
  }

  /** A class with no name, whose members `fill` declares. Returns its instance. */
  anonymousClass(node: SyntaxNode, bases: Base[], fill: () => void): ExprId {
    const id = this.declare(node, { name: '', kind: 'class', hidden: true }, (_, body) => {
      body.bases = bases;
      fill();
    });
    return this.add({ kind: 'self', scope: this.facts.declarations[id]!.body! });
  }

  declarationAt(node: SyntaxNode | undefined): DeclarationId | undefined {
    return node && this.declarationsByNode.get(node);
  }

  /** Binds a name from here on. Call it after building the initialiser, which must not see it. */
  local(name: string, local: Omit<Local, 'name' | 'from'> = {}, scope = this.scope): void {
    (this.facts.scopes[scope]!.locals ??= []).push({ name, from: this.facts.expressions.length, ...local });
  }

  /** Adds a parameter to the function being filled. `local` says how its body sees it, if differently. */
  parameter(parameter: Parameter, local: Pick<Local, 'type' | 'value'> = { type: parameter.type }): void {
    const owner = this.facts.declarations[this.currentScope.owner ?? -1];
    const index = owner && (owner.parameters ??= []).push(parameter) - 1;
    this.local(parameter.name, { ...local, parameter: index });
  }

  /** Notes a returned value on the function or lambda around it. */
  returns(value: ExprId): void {
    let scope: Scope | undefined = this.currentScope;
    while (scope?.kind === 'block') scope = this.facts.scopes[scope.parent ?? -1];
    const lambda = this.facts.expressions[scope?.lambda ?? -1];
    const owner = this.facts.declarations[scope?.owner ?? -1];
    if (lambda?.kind === 'lambda') lambda.result ??= value;
    else if (owner) (owner.values ??= []).push(value);
  }

  /** A parameter with no written type takes the callee's. `fill` reads the body and may give its value. */
  lambda(parameters: readonly Parameter[], fill: () => ExprId | void, arity = parameters.length): ExprId {
    const expression: LambdaExpr = { kind: 'lambda', arity };
    const lambda = this.add(expression);
    this.within({ kind: 'function', lambda }, () => {
      parameters.forEach(({ name, type }, index) =>
        this.local(name, { type, value: this.add({ kind: 'parameter', lambda, index }), parameter: index }),
      );
      const result = fill();
      if (typeof result === 'number' && result !== UNKNOWN) expression.result = result;
    });
    return lambda;
  }

  /** Returns the import's index, for an `import` expression. */
  import(node: SyntaxNode, imported: Omit<Import, 'scope' | 'line'>): number {
    return this.facts.imports.push({ scope: this.scope, line: node.line, ...imported }) - 1;
  }

  note(key: string, value: string): void {
    ((this.facts.notes ??= {})[key] ??= []).push(value);
  }

  private enclosing(start: ScopeId): { prefix?: string; parent?: string } {
    const { scopes, declarations } = this.facts;
    for (let id: ScopeId | undefined = start; id !== undefined; id = scopes[id]!.parent) {
      const prefix = this.extensionNames.get(id);
      if (prefix) return { prefix, parent: this.keyCounts.has(prefix) ? prefix : undefined };
      const owner = declarations[scopes[id]!.owner ?? -1];
      if (owner && !owner.hidden) return { prefix: owner.symbol.qualifiedName, parent: owner.symbol.key };
    }
    return {};
  }

  private uniqueKey(qualifiedName: string): string {
    const count = (this.keyCounts.get(qualifiedName) ?? 0) + 1;
    this.keyCounts.set(qualifiedName, count);
    return count === 1 ? qualifiedName : `${qualifiedName}#${count}`;
  }
}
