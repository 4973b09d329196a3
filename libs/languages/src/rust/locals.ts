import type { ScopeId } from '@seismo/facts/expression';
import type { Local } from '@seismo/facts/file-facts';
import type { FactsBuilder } from '../syntax/builder';

/** Finds the local that a name means at the builder's place, reading each local once. */
export class Locals {
  private readonly byScope = new Map<ScopeId, { read: number; latest: Map<string, Local> }>();

  constructor(private readonly b: FactsBuilder) {}

  find(name: string): Local | undefined {
    const { scopes } = this.b.facts;
    for (let id: ScopeId | undefined = this.b.scope; id !== undefined; id = scopes[id]!.parent) {
      const { locals } = scopes[id]!;
      if (!locals) continue;
      let index = this.byScope.get(id);
      if (!index) this.byScope.set(id, (index = { read: 0, latest: new Map() }));
      for (; index.read < locals.length; index.read++)
        index.latest.set(locals[index.read]!.name, locals[index.read]!);
      const local = index.latest.get(name);
      if (local) return local;
    }
    return undefined;
  }
}
