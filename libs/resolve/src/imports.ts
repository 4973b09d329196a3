import type { ImportTarget } from '@seismo/facts/language';
import { bindingOf, choose, mergeBindings } from './entities';
import { declaredMember, externalBinding } from './members';
import {
  bindingTo,
  UNBOUND,
  type Binding,
  type ImportRef,
  type Namespace,
  type ScopeRef,
  type Value,
  type Want,
} from './model';
import type { Unit } from './unit';
import { optionsOf } from './values';

/** Re-exports of re-exports are followed this far. */
const MAX_CHAIN = 100;

/** Finds the first name of a relative import. */
export type ScopeLookup = (at: ScopeRef, name: string, want: Want) => Binding | undefined;

/** Follows imports through namespaces, re-exports and wildcards. */
export class Imports {
  constructor(private readonly lookUp: ScopeLookup) {}

  /** Undefined if the import has nothing of the wanted sort, or is itself being resolved. */
  binding({ unit, index }: ImportRef, want: Want): Binding | undefined {
    const key = `${index}${want}`;
    if (unit.importBindings.has(key)) return unit.importBindings.get(key);
    if (unit.program.openImports > MAX_CHAIN) return UNBOUND;
    unit.importBindings.set(key, undefined);
    unit.program.openImports++;
    const found = this.follow(
      unit.importTarget(index),
      { unit, scope: unit.facts.imports[index]!.scope },
      want,
    );
    const binding: Binding | undefined = found && { ...found, via: 'import' };
    unit.program.openImports--;
    unit.importBindings.set(key, binding);
    return binding;
  }

  /** What several imports of one name bring. */
  bindings(refs: readonly ImportRef[], want: Want, from: Unit): Binding | undefined {
    const found = refs.flatMap((ref) => this.binding(ref, want) ?? []);
    return found.length ? mergeBindings(found, from) : undefined;
  }

  follow(target: ImportTarget, at: ScopeRef, want: Want): Binding | undefined {
    const { unit } = at;
    if (target.kind === 'external') return externalBinding(target.name, want, unit);
    if (target.kind === 'files' || target.kind === 'unknown') return UNBOUND;
    const { path } = target;
    let current = bindingTo({ kind: 'namespace', namespace: unit.program.root });
    for (const [i, name] of path.entries()) {
      const isLast = i === path.length - 1;
      const { value } = current;
      if (value.kind === 'external')
        return externalBinding([value.name, ...path.slice(i)].join('.'), want, unit);
      const find = (sort: Want): Binding | undefined => {
        if (i === 0 && target.kind === 'relative') return this.lookUp(at, name, sort);
        const child = !isLast && value.kind === 'namespace' && value.namespace.children.get(name);
        return child
          ? bindingTo({ kind: 'namespace', namespace: child })
          : this.memberOf(value, name, sort, unit);
      };
      const next = isLast ? find(want) : (find('type') ?? (i > 0 ? find('any') : undefined));
      if (next) current = next;
      else if (isLast && want !== 'any' && find('any')) return undefined;
      else return leavesRepository(value, isLast) ? externalBinding(path.join('.'), want, unit) : UNBOUND;
    }
    return current;
  }

  inNamespace(
    namespace: Namespace,
    name: string,
    want: Want,
    from: Unit,
    seen?: Set<Namespace>,
  ): Binding | undefined {
    const declared = choose(namespace.members.get(name), want, from);
    const refs = namespace.reexports.get(name);
    const reexported = refs && this.bindings(refs, want, from);
    if (declared && reexported) return mergeBindings([bindingOf(declared, 'scope'), reexported], from);
    if (declared) return bindingOf(declared, 'scope');
    if (reexported && reexported.value.kind !== 'unknown') return reexported;
    const child = namespace.children.get(name);
    if (child) return bindingTo({ kind: 'namespace', namespace: child });
    if (reexported || !namespace.wildcardReexports.length || seen?.has(namespace)) return reexported;
    const sources = this.sourcesOf(namespace.wildcardReexports);
    return this.inWildcards(sources, name, want, from, (seen ?? new Set<Namespace>()).add(namespace));
  }

  /** The namespaces and types that wildcard imports open. */
  sourcesOf(refs: readonly ImportRef[]): Value[] {
    return refs.flatMap((ref) => optionsOf((this.binding(ref, 'type') ?? UNBOUND).value));
  }

  inWildcards(
    sources: readonly Value[],
    name: string,
    want: Want,
    from: Unit,
    seen?: Set<Namespace>,
  ): Binding | undefined {
    const found: Binding[] = [];
    for (const source of sources) {
      const listed = source.kind === 'namespace' ? source.namespace.units[0]?.facts.exports : undefined;
      const binding =
        listed && !listed.includes(name) ? undefined : this.memberOf(source, name, want, from, seen);
      if (binding) found.push({ ...binding, via: 'import' });
    }
    const declared = found.filter(({ entities }) => entities.length);
    return declared.length ? mergeBindings(declared, from) : found[0];
  }

  private memberOf(
    value: Value,
    name: string,
    want: Want,
    from: Unit,
    seen?: Set<Namespace>,
  ): Binding | undefined {
    if (value.kind === 'namespace') return this.inNamespace(value.namespace, name, want, from, seen);
    return declaredMember(value.kind === 'union' ? value.options[0]! : value, name, want, from);
  }
}

/** A name missing from one of our modules is unknown. A path that no file of ours is on is external. */
function leavesRepository(reached: Value, isLast: boolean): boolean {
  if (reached.kind === 'namespace')
    return !isLast || !reached.namespace.parent || !reached.namespace.units.length;
  return (
    reached.kind === 'class' && reached.of.kind === 'instance' && reached.of.type.origin !== 'repository'
  );
}
