import type {
  Access,
  CodeSymbol,
  FileImport,
  Reference,
  ReferenceType,
  SymbolRef,
  UnboundCall,
  Via,
} from '@seismo/facts/analysis';
import type { ScopeId } from '@seismo/facts/expression';
import type { Entity } from './model';
import type { Unit } from './unit';

/** What resolution has found for one file so far. */
export class Edges {
  readonly references: Reference[] = [];
  readonly unboundCalls: UnboundCall[] = [];
  readonly routes: CodeSymbol[] = [];
  readonly warnings: string[] = [];
  private readonly dependencies = new Map<string, FileImport['via']>();
  private readonly keys: (string | undefined)[] = [];

  constructor(readonly unit: Unit) {
    const { scopes, declarations } = unit.facts;
    for (const { owner, parent } of scopes) {
      const declaration = declarations[owner ?? -1];
      this.keys.push(declaration && !declaration.hidden ? declaration.symbol.key : this.keys[parent ?? -1]);
    }
  }

  /** The key of the symbol around a scope. */
  keyAt(scope: ScopeId): string | undefined {
    return this.keys[scope];
  }

  /** The key that a declaration's edges start at. */
  keyOf(entity: Entity): string | undefined {
    return symbolOf(entity)?.key ?? this.keyAt(entity.declaration.scope);
  }

  add(
    type: ReferenceType,
    from: string | undefined,
    target: Entity,
    line: number,
    via: Via,
    access?: Access,
  ): void {
    if (via !== 'structure' && target.unit.layout) this.dependOn(target.unit.path, 'use');
    const to = symbolOf(target);
    if (to)
      this.references.push(access ? { type, from, to, line, via, access } : { type, from, to, line, via });
  }

  dependOn(path: string, via: FileImport['via']): void {
    if (path !== this.unit.path && (via === 'import' || !this.dependencies.has(path)))
      this.dependencies.set(path, via);
  }

  get imports(): FileImport[] {
    return [...this.dependencies.keys()].sort().map((path) => ({ path, via: this.dependencies.get(path)! }));
  }
}

export function symbolOf({ unit, declaration }: Entity): SymbolRef | undefined {
  const shown = declaration.hidden ? unit.facts.declarations[declaration.standsFor ?? -1] : declaration;
  return shown && !shown.hidden ? { path: unit.path, key: shown.symbol.key } : undefined;
}
