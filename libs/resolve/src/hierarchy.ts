import type { Ancestor, Entity, Instance, ScopeRef, TypeDef, Value } from './model';
import {
  instanceOf,
  optionsOf,
  ownInstance,
  selfIn,
  substitute,
  substitutionOf,
  typeParametersOf,
  type Substitution,
} from './values';

const MAX_ANCESTORS = 200;

/** The type and its bases, in the order that members are looked up: a shared base after all who share it. */
export function ancestorsOf(type: TypeDef): readonly Ancestor[] {
  return type.ancestors ?? linearise(type, 0);
}

function linearise(type: TypeDef, depth: number): readonly Ancestor[] {
  if (type.ancestors) return type.ancestors;
  const own: Ancestor = { type, args: ownInstance(type).args, depth: 0 };
  if (depth > MAX_ANCESTORS) return [own];
  // The names of its bases are looked up from inside it, and so come back here.
  type.ancestors = [own];
  const found = new Map<TypeDef, Ancestor>();
  for (const ref of type.scopes) {
    for (const { type: written, relation } of ref.unit.facts.scopes[ref.scope]!.bases ?? []) {
      const toOwn = viewFrom(ref, own.args);
      for (const base of optionsOf(substitute(ref.unit.type(written), toOwn))) {
        const inherited = base.kind === 'instance' ? base : instanceOf(ref.unit.program.externalType('?'));
        for (const ancestor of linearise(inherited.type, depth + 1).slice(0, MAX_ANCESTORS)) {
          const earlier = found.get(ancestor.type);
          found.delete(ancestor.type);
          found.set(ancestor.type, {
            type: ancestor.type,
            args: earlier?.args.length ? earlier.args : argumentsOf(ancestor, inherited),
            depth: Math.min(ancestor.depth + 1, earlier?.depth ?? Infinity),
            relation: relation ?? (ancestor.relation === 'trait' ? undefined : ancestor.relation),
          });
        }
      }
    }
  }
  found.delete(type);
  const bases = [...found.values()];
  if (bases.some(({ relation }) => relation === 'embedded')) bases.sort((a, b) => a.depth - b.depth);
  return (type.ancestors = [own, ...bases]);
}

function argumentsOf(ancestor: Ancestor, instance: Instance): readonly Value[] {
  if (ancestor.depth === 0) return instance.args;
  if (!ancestor.args.length) return ancestor.args;
  const substitution = substitutionOf(typeParametersOf(instance.type), instance.args);
  return ancestor.args.map((arg) => substitute(arg, substitution));
}

/** The instance's type arguments when it is seen as `base`, and how far up that is. */
export function upcast(
  instance: Instance,
  base: TypeDef,
): { args: readonly Value[]; depth: number } | undefined {
  if (instance.type === base) return { args: instance.args, depth: 0 };
  const ancestor = ancestorsOf(instance.type).find(({ type }) => isSameType(type, base));
  return ancestor && { args: argumentsOf(ancestor, instance), depth: ancestor.depth };
}

/** External types are compared by their last names, since one may be written in full and the other not. */
export function isSameType(a: TypeDef, b: TypeDef): boolean {
  if (a === b) return true;
  if (a.origin !== 'opaque' || b.origin !== 'opaque') return false;
  return a.name.endsWith(`.${b.name}`) || b.name.endsWith(`.${a.name}`);
}

/** Whether it may have members that nothing here declares. */
export function hasExternalPart(type: TypeDef): boolean {
  return ancestorsOf(type).some((ancestor) => ancestor.type.origin !== 'repository');
}

/** What the type parameters around a member stand for, given the receiver. */
export function receiverSubstitution(
  { unit, declaration, owner }: Entity,
  receiver: Value | undefined,
): Substitution {
  const instance = receiver?.kind === 'class' ? receiver.of : receiver;
  const args = owner && instance?.kind === 'instance' ? upcast(instance, owner)?.args : undefined;
  if (!args?.length) return new Map();
  return viewFrom({ unit, scope: declaration.scope }, args);
}

/** Each part and extension of a type names the type parameters in its own way. */
function viewFrom(ref: ScopeRef, args: readonly Value[]): Substitution {
  const substitution: Substitution = new Map();
  const self = args.length ? selfIn(ref) : undefined;
  const match = (pattern: Value, actual: Value | undefined): void => {
    if (!actual || actual.kind === 'unknown') return;
    if (pattern.kind === 'variable') substitution.set(pattern.parameter, actual);
    else if (pattern.kind === 'instance' && actual.kind === 'instance') {
      pattern.args.forEach((arg, i) => match(arg, actual.args[i]));
    }
  };
  if (self?.kind === 'instance') self.args.forEach((pattern, i) => match(pattern, args[i]));
  return substitution;
}
