import type { FileAnalysis, Reference } from '@seismo/facts/analysis';
import type { Script } from './scan';
import type { Declared } from './symbol-table';

/** Links each member to the nearest member of its name on every path up its type's bases. */
export function addOverrides(analyses: readonly FileAnalysis[], scripts: ReadonlyMap<string, Script>): void {
  const declaredAt = (path: string, key = '') => scripts.get(path)?.table.byKey.get(key);
  const bases = new Map<Declared, Declared[]>();
  for (const { path, references } of analyses) {
    for (const { type, from, to } of references) {
      if (type !== 'EXTENDS' && type !== 'IMPLEMENTS') continue;
      const [subtype, base] = [declaredAt(path, from), declaredAt(to.path, to.key)];
      if (subtype && base) bases.set(subtype, [...(bases.get(subtype) ?? []), base]);
    }
  }

  function inherited(type: Declared, name: string, seen: Set<Declared>): Declared[] {
    return (bases.get(type) ?? []).flatMap((base) => {
      if (seen.has(base)) return [];
      seen.add(base);
      return base.members?.get(name) ?? inherited(base, name, seen);
    });
  }

  const byPath = new Map(analyses.map((analysis) => [analysis.path, analysis.references]));
  for (const type of bases.keys()) {
    for (const [name, { symbol }] of type.members ?? []) {
      if (name === 'constructor' || name.startsWith('#')) continue;
      for (const base of inherited(type, name, new Set([type]))) {
        const to = { path: base.path, key: base.symbol.key };
        const edge: Reference = {
          type: 'OVERRIDES',
          from: symbol.key,
          to,
          line: symbol.startLine,
          via: 'inheritance',
        };
        byPath.get(type.path)?.push(edge);
      }
    }
  }
}
