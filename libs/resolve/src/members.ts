import { bindingOf, choose, mergeBindings } from './entities';
import { ancestorsOf, hasExternalPart } from './hierarchy';
import {
  bindingTo,
  isCallable,
  UNBOUND,
  type Ancestor,
  type Binding,
  type Entity,
  type Instance,
  type Value,
  type Want,
} from './model';
import type { Unit } from './unit';
import { boundsOf, instanceOf, isForeign } from './values';

/** A member that the type of an instance or class declares or inherits. */
export function declaredMember(receiver: Value, name: string, want: Want, from: Unit): Binding | undefined {
  const isStatic = receiver.kind === 'class';
  const instance = isStatic ? receiver.of : receiver;
  if (instance.kind === 'variable') {
    for (const bound of boundsOf(instance)) {
      const found = declaredMember(isStatic ? { kind: 'class', of: bound } : bound, name, want, from);
      if (found) return found;
    }
  }
  if (instance.kind !== 'instance') return undefined;

  const { overloads, separateStatics, rootType } = from.rules;
  const inType = ({ type, depth, relation }: Ancestor): readonly Entity[] | undefined => {
    if (relation === 'static' && !isStatic) return undefined;
    let members = type.members.get(name);
    if (members && depth > 0)
      members = members.filter(({ declaration, unit }) => !declaration.private || unit === from);
    if (members && separateStatics && type.origin === 'repository') {
      members = members.filter(
        (member) =>
          member.type ||
          member.declaration.role === 'constructor' ||
          !member.declaration.static === (!isStatic || relation === 'static'),
      );
    }
    return choose(members, want, from);
  };

  const ancestors = ancestorsOf(instance.type);
  let found: Binding | undefined;
  for (let i = instance.isSuper ? 1 : 0; i < ancestors.length; i++) {
    const ancestor = ancestors[i]!;
    let members = inType(ancestor);
    if (!members) continue;
    if (want === 'call' && from.rules.separateMethods && !isCallable(members[0]!)) {
      const isMethodToo = ancestors.slice(i).some((later) => inType(later)?.some(isCallable));
      if (isMethodToo || isNamedAfterFunction(members[0]!)) continue;
    }
    if (ancestor.relation === 'trait' && isContested(ancestor, members, ancestors, inType)) return UNBOUND;
    if (overloads && isCallable(members[0]!)) {
      members = ancestors.slice(i).flatMap((later) => inType(later)?.filter(isCallable) ?? []);
    }
    const binding = bindingOf(members, ancestor.depth ? 'inheritance' : 'receiver', receiver);
    found = found ? { ...found, value: binding.value } : binding;
    // A field that is only assigned here may have its type written in a base.
    if (found.value.kind !== 'unknown') break;
  }
  const root = !found && rootType && from.program.externalType(rootType);
  const ofRoot = root && choose(root.members.get(name), want, from);
  return ofRoot ? bindingOf(ofRoot, 'inheritance', receiver) : found;
}

/** `val date = date("born")`, whose type must not be asked for while that call is being resolved. */
function isNamedAfterFunction({ unit, declaration: { symbol, type, values = [] } }: Entity): boolean {
  const isCall = type === undefined && unit.facts.expressions[values[0] ?? -1]?.kind === 'call';
  return (
    isCall &&
    (unit.program.extensionFunctions.has(symbol.name) || !!unit.program.declaredNames.get(symbol.name))
  );
}

function isContested(
  trait: Ancestor,
  members: readonly Entity[],
  ancestors: readonly Ancestor[],
  inType: (ancestor: Ancestor) => readonly Entity[] | undefined,
): boolean {
  const hasBody = (entities: readonly Entity[] = []) =>
    entities.some(({ declaration }) => !declaration.abstract);
  const isRival = (other: Ancestor) =>
    other !== trait && other.relation === 'trait' && other.depth === trait.depth;
  return hasBody(members) && ancestors.some((other) => isRival(other) && hasBody(inType(other)));
}

/** What is left to say of a member that no declaration explains. */
export function undeclaredMember(receiver: Value, from: Unit): Binding {
  const instance = receiver.kind === 'class' ? receiver.of : receiver;
  if (instance.kind === 'variable') {
    const bounds = boundsOf(instance).map((bound) => undeclaredMember(bound, from));
    return bounds.length ? mergeBindings(bounds, from) : UNBOUND;
  }
  if (instance.kind !== 'instance' || !hasExternalPart(instance.type)) return UNBOUND;
  const name = externalNameOf(instance);
  if (name === '?') return UNBOUND;
  return bindingTo({ kind: 'external', name, certainty: isForeign(instance) ? 'derived' : 'carrier' });
}

/** The name of the nearest type, its own or a base, that the repository does not declare. */
export function externalNameOf({ type }: Instance): string {
  return ancestorsOf(type).find((ancestor) => ancestor.type.origin !== 'repository')?.type.name ?? '';
}

/** A name from outside the repository, with whatever the library says of it. */
export function externalBinding(name: string, want: Want, from: Unit): Binding {
  const described = choose(from.program.libraryEntities(name), want, from);
  if (described) return bindingOf(described, 'import');
  return bindingTo({ kind: 'external', name, certainty: 'named' }, 'import');
}

/** An external name as the type that extensions in the repository have given members to. */
export function extendedClass(name: string, from: Unit): Value {
  return { kind: 'class', of: instanceOf(from.program.externalType(name)) };
}
