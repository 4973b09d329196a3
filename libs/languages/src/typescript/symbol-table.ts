import type { Node, SourceFile } from 'typescript-native/ast';
import type { CodeSymbol, SymbolKind, SymbolRef } from '@seismo/facts/analysis';
import { documentationOf } from './comments';
import { signatureOf } from './signatures';
import { lineAt, nodeIndex } from './syntax';

export interface Declared {
  path: string;
  symbol: CodeSymbol;
  /** Shared by every reference to it. */
  ref: SymbolRef;
  members?: Map<string, Declared>;
}

/** Where a declaration stands. */
export interface Scope {
  owner?: Declared;
  /** Enclosing names, each followed by a dot. */
  prefix: string;
  inFunction: boolean;
}

export interface Declaration {
  name: string;
  kind: SymbolKind;
  /** The nodes that the compiler may give as its declaration. */
  nodes: Node[];
  /** The node that gives its lines and documentation. */
  extent: Node;
  /** The node that gives its parameters and type. */
  typed: Node;
  exported: boolean;
  /** Whether it continues the previous sibling of its name: an overload or the other accessor. */
  continues?: boolean;
  /** Its other names in `owner.a = owner.b = value`. */
  aliases?: string[];
  /** The scope it belongs to when that is not where it is written, as with `Owner.prototype.name = …`. */
  scope?: Scope;
}

export const scopeInside = (owner: Declared, outer: Scope): Scope => ({
  inFunction: outer.inFunction,
  owner,
  prefix: `${owner.symbol.qualifiedName}.`,
});

/** The symbols of one file, by key and by declaring node. */
export class SymbolTable {
  readonly byKey = new Map<string, Declared>();
  readonly byNode = new Map<number, Declared>();
  private readonly freeNames = new Set<string>();
  private readonly latest = new Map<string, { declared: Declared; count: number }>();

  constructor(readonly path: string) {}

  add(declaration: Declaration, written: Scope, source: SourceFile): Declared {
    const { name, kind, extent, exported } = declaration;
    const { owner, prefix } = declaration.scope ?? written;
    const qualifiedName = prefix + name;
    const endLine = lineAt(source, extent.end);
    const previous = this.latest.get(qualifiedName);

    let declared: Declared;
    if (previous && declaration.continues) {
      declared = previous.declared;
      declared.symbol.endLine = endLine;
    } else {
      const start = extent.getStart(source);
      const count = (previous?.count ?? 0) + 1;
      const symbol: CodeSymbol = {
        key: count > 1 ? `${qualifiedName}#${count}` : qualifiedName,
        name,
        qualifiedName,
        kind,
        parent: owner?.symbol.key,
        signature: signatureOf(name, declaration.typed, source),
        doc: documentationOf(extent, start, source),
        startLine: lineAt(source, start),
        endLine,
        exported,
      };
      declared = { path: this.path, symbol, ref: { path: this.path, key: symbol.key } };
      this.latest.set(qualifiedName, { declared, count });
      this.byKey.set(symbol.key, declared);
      if (kind !== 'method' && kind !== 'property') this.freeNames.add(name);
      for (const each of [name, ...(declaration.aliases ?? [])]) {
        if (owner && !owner.members?.has(each)) (owner.members ??= new Map()).set(each, declared);
      }
    }
    for (const node of declaration.nodes) this.byNode.set(nodeIndex(node), declared);
    return declared;
  }

  /** Whether a symbol that needs no receiver has this bare name. */
  hasName(name: string): boolean {
    return this.freeNames.has(name);
  }
}
