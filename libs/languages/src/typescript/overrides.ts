import type { Reference } from '@seismo/facts/analysis';
import type { Script } from './script';
import type { Declared } from './symbol-table';

const MAX_BASES = 500;

/** Links each member to the nearest member of its name on every path up its type's bases. */
export function* overridesOf(
  files: Iterable<{ path: string; heritage: readonly Reference[] }>,
  scripts: ReadonlyMap<string, Script>,
): Generator<[path: string, edge: Reference]> {
  const declaredAt = (path: string, key = '') => scripts.get(path)?.table.byKey.get(key);
  const bases = new Map<Declared, Declared[]>();
  for (const { path, heritage } of files) {
    for (const { from, to } of heritage) {
      const [subtype, base] = [declaredAt(path, from), declaredAt(to.path, to.key)];
      if (subtype && base) bases.set(subtype, [...(bases.get(subtype) ?? []), base]);
    }
  }

  function inherited(type: Declared, name: string, seen: Set<Declared>): Declared[] {
    return (bases.get(type) ?? []).flatMap((base) => {
      if (seen.has(base) || seen.size > MAX_BASES) return [];
      seen.add(base);
      return base.members?.get(name) ?? inherited(base, name, seen);
    });
  }

  for (const type of bases.keys()) {
    for (const [name, { symbol }] of type.members ?? []) {
      if (name === 'constructor' || name.startsWith('#')) continue;
      for (const { ref: to } of inherited(type, name, new Set([type]))) {
        yield [
          type.path,
          { type: 'OVERRIDES', from: symbol.key, to, line: symbol.startLine, via: 'inheritance' },
        ];
      }
    }
  }
}
