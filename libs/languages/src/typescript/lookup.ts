import { SyntaxKind, type Node } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import { SymbolFlags, type Checker, type Symbol as CompilerSymbol } from 'typescript-native/sync';
import { unmounted } from './files';
import type { Script } from './scan';
import type { Declared } from './symbol-table';
import { assignedValue, isAssignment, nameNode, plainName } from './syntax';

/** A computation that asks the compiler. `API.batch` runs many in step, with one round trip for each step. */
export type Asking<T> =
  ReturnType<Checker['getAliasedSymbol']['gen']> extends Generator<infer Request, unknown, infer Reply>
    ? Generator<Request, T, Reply>
    : never;

/** What a name means. */
export interface Meaning {
  /** False when the compiler knows nothing of it. */
  known: boolean;
  declared: Declared[];
  /** The definitions that it stands for, as `a` does for `b` after `const a = b`. */
  standsFor: Declared[];
}

export const UNKNOWN: Meaning = { known: false, declared: [], standsFor: [] };

const HOLDERS = new Set([
  SyntaxKind.VariableDeclaration,
  SyntaxKind.BindingElement,
  SyntaxKind.PropertyAssignment,
  SyntaxKind.ShorthandPropertyAssignment,
  SyntaxKind.PropertyDeclaration,
  SyntaxKind.BinaryExpression,
  SyntaxKind.ExportAssignment,
]);
const MAX_ALIAS_CHAIN = 12;

/** Turns the compiler's symbols into ours. */
export class Lookup {
  readonly meanings = new Map<CompilerSymbol, Meaning>();

  constructor(
    readonly checker: Checker,
    readonly scripts: ReadonlyMap<string, Script>,
  ) {}

  *meaningOf(symbol: CompilerSymbol | undefined, depth = 0): Asking<Meaning> {
    if (!symbol || depth > MAX_ALIAS_CHAIN) return UNKNOWN;
    const cached = this.meanings.get(symbol);
    if (cached) return cached;

    const target =
      symbol.flags & SymbolFlags.Alias ? yield* this.checker.getAliasedSymbol.gen(symbol) : symbol;
    const declared = new Set<Declared>();
    const standsFor = new Set<Declared>();
    for (const handle of target.declarations) {
      const script = this.scripts.get(unmounted(handle.path) ?? '');
      const own = script?.table.byNode.get(handle.index);
      if (own) declared.add(own);
      const holder = script && HOLDERS.has(handle.kind) ? handle.resolve() : undefined;
      if (!script || !holder) continue;
      const held = yield* this.meaningOf(yield* this.heldBy(holder, script), depth + 1);
      for (const definition of [...held.declared, ...held.standsFor]) standsFor.add(definition);
    }
    const meaning = {
      known: target.declarations.length > 0,
      declared: [...declared],
      standsFor: [...standsFor],
    };
    this.meanings.set(symbol, meaning);
    return meaning;
  }

  /** The symbol behind `{ a }` as a value or as a pattern, which the compiler otherwise reads as a declaration. */
  *symbolBehind(node: Node): Asking<CompilerSymbol | undefined> {
    if (!ts.isBindingElement(node)) return yield* this.checker.getShorthandAssignmentValueSymbol.gen(node);
    const name = ts.isObjectBindingPattern(node.parent) && plainName(node.propertyName ?? node.name);
    if (!name) return undefined;
    const type = yield* this.checker.getTypeAtLocation.gen(node.parent);
    return yield* this.checker.getPropertyOfType.gen(type, name);
  }

  /** The symbol that a declaration merely gives another name. */
  private *heldBy(holder: Node, script: Script): Asking<CompilerSymbol | undefined> {
    const isVariable = ts.isVariableDeclaration(holder) || ts.isBindingElement(holder);
    if (isVariable && script.reassigned.has(plainName(nameNode(holder)) ?? '')) return undefined;
    if (ts.isBindingElement(holder) || ts.isShorthandPropertyAssignment(holder)) {
      return yield* this.symbolBehind(holder);
    }
    const given = ts.isExportAssignment(holder)
      ? holder.expression
      : (isAssignment(holder)?.right ?? (holder as Node & { initializer?: Node }).initializer);
    const value = given && assignedValue(given);
    const name = value && ts.isPropertyAccessExpression(value) ? value.name : value;
    return name && ts.isIdentifier(name) ? yield* this.checker.getSymbolAtLocation.gen(name) : undefined;
  }
}
