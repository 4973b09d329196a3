import type { Via } from '@seismo/facts/analysis';
import type { Edges } from './edges';
import { best, definitionsOf } from './entities';
import { ancestorsOf, isSameType, receiverSubstitution } from './hierarchy';
import { append, isCallable, type Entity, type TypeDef, type Value } from './model';
import { siteAt } from './references';
import type { Program, Unit } from './unit';
import { optionsOf, ownInstance, substitute } from './values';

type EdgesOf = (unit: Unit) => Edges | undefined;

/** Adds EXTENDS, IMPLEMENTS and OVERRIDES. */
export function addInheritance(program: Program, edgesOf: EdgesOf): void {
  const linked = new Map<Entity, Entity[]>();
  const override = (method: Entity, base: Entity, via: Via): void => {
    const edges = edgesOf(method.unit);
    if (!edges || method === base || linked.get(method)?.includes(base)) return;
    append(linked, method, base);
    const from = edges.keyOf(method);
    if (from !== undefined) edges.add('OVERRIDES', from, base, method.declaration.symbol.startLine, via);
  };
  for (const type of program.types) {
    addBases(type, edgesOf);
    for (const [method, base] of overridesIn(type)) override(method, base, 'inheritance');
  }
  for (const entity of program.units.flatMap(({ entities }) => entities)) {
    if (!entity.declaration.prototype) continue;
    for (const definition of definitionsOf(entity, entity.unit)) override(definition, entity, 'scope');
  }
  for (const { type, contract, pairs } of structuralMatches(program)) {
    const [part] = type.parts;
    const edges = edgesOf(part!.unit)!;
    edges.add(
      'IMPLEMENTS',
      edges.keyOf(part!),
      contract.parts[0]!,
      part!.declaration.symbol.startLine,
      'structure',
    );
    for (const [method, base] of pairs) override(method, base, 'structure');
  }
}

function isInterface(type: TypeDef): boolean {
  return type.parts[0]?.declaration.symbol.kind === 'interface';
}

function addBases(type: TypeDef, edgesOf: EdgesOf): void {
  for (const { unit, scope } of type.scopes) {
    const { bases = [], owner } = unit.facts.scopes[scope]!;
    // An extension's bases are its type's, wherever that is declared.
    const subtype = unit.entities[owner ?? -1] ?? type.parts[0];
    const edges = subtype && edgesOf(subtype.unit);
    for (const { type: written } of bases) {
      for (const base of optionsOf(unit.type(written))) {
        const target = base.kind === 'instance' && base.type !== type ? base.type.parts[0] : undefined;
        if (!target?.unit.layout) continue;
        edgesOf(unit)?.dependOn(target.unit.path, 'use');
        const line =
          (subtype?.unit === unit && siteAt(unit, written)?.line) || subtype?.declaration.symbol.startLine;
        const relation = isInterface(target.type!) && !isInterface(type) ? 'IMPLEMENTS' : 'EXTENDS';
        edges?.add(relation, edges.keyOf(subtype!), target, line!, unit.binding(written).via);
      }
    }
  }
}

function isVirtual({ declaration }: Entity): boolean {
  const isMethod = declaration.role === 'function' || declaration.role === 'getter';
  return (isMethod || !!declaration.abstract) && !declaration.private;
}

/** Each method with the nearest one that it replaces along every line of bases. */
function* overridesIn(type: TypeDef): Generator<[Entity, Entity]> {
  const ancestors = ancestorsOf(type)
    .slice(1)
    .filter((ancestor) => ancestor.relation !== 'embedded' && ancestor.type.origin === 'repository');
  if (!ancestors.length) return;
  for (const [name, members] of type.members) {
    for (const method of members) {
      if (method.type || method.declaration.role === 'constructor' || method.declaration.private) continue;
      const covered = new Set<TypeDef>();
      for (const { type: base } of ancestors) {
        if (covered.has(base) || !isWrittenFor(method, base) || !mayReplace(method, base, type)) continue;
        const overridden = counterparts(method, base.members.get(name), type);
        for (const entity of overridden) yield [method, entity];
        if (overridden.length) for (const above of ancestorsOf(base)) covered.add(above.type);
      }
    }
  }
  // A class may meet an interface with a method that it inherits from a base that knows nothing of it.
  for (const { type: contract } of isInterface(type)
    ? []
    : ancestors.filter((ancestor) => isInterface(ancestor.type))) {
    for (const [name, required] of contract.members) {
      const provider =
        !type.members.has(name) &&
        ancestors.find((a) => !isInterface(a.type) && a.type.members.has(name))?.type;
      if (!provider || ancestorsOf(provider).some((above) => above.type === contract)) continue;
      for (const method of provider.members.get(name)!) {
        for (const entity of counterparts(method, required, type)) yield [method, entity];
      }
    }
  }
}

/** An explicit implementation answers to its interface alone, and takes it from its namesakes. */
function mayReplace(method: Entity, base: TypeDef, type: TypeDef): boolean {
  const names = ({ unit, declaration }: Entity) => {
    const contract = unit.type(declaration.implementsOnly);
    return contract.kind === 'instance' && contract.type === base;
  };
  if (method.declaration.implementsOnly !== undefined) return names(method);
  if (method.declaration.hides && !isInterface(base)) return false;
  return !method.namesakes.some((other) => names(other) && likeness(method, other, type) >= 0);
}

/** A method in `impl Trait for Type` answers to that trait alone. */
function isWrittenFor({ unit, declaration }: Entity, base: TypeDef): boolean {
  const { kind, bases = [] } = unit.facts.scopes[declaration.scope]!;
  if (kind !== 'extension' || !bases.length) return true;
  const named = bases.flatMap(({ type }) => optionsOf(unit.type(type)));
  return named.some(
    (value) => value.kind === 'instance' && ancestorsOf(value.type).some(({ type }) => type === base),
  );
}

function counterparts(method: Entity, namesakes: readonly Entity[] = [], type: TypeDef): Entity[] {
  const candidates = namesakes.filter(
    (base) =>
      isVirtual(base) &&
      (!method.unit.rules.separateMethods || isCallable(base) === isCallable(method)) &&
      (!base.declaration.static || base.declaration.abstract || !base.unit.rules.overloads),
  );
  if (!method.unit.rules.overloads) return candidates;
  const alike = candidates.filter((base) => likeness(method, base, type) >= 0);
  return best(alike, (base) => likeness(method, base, type));
}

/** How many parameters are surely of the same type; negative if one surely is not. */
function likeness(method: Entity, base: Entity, type: TypeDef): number {
  const [own, theirs] = [method.declaration.parameters ?? [], base.declaration.parameters ?? []];
  if (own.length !== theirs.length) return -1;
  const self = ownInstance(type);
  const typeIn = (entity: Entity, id?: number) =>
    substitute(entity.unit.type(id), receiverSubstitution(entity, self), self);
  return own.reduce((sum, parameter, i) => {
    const same =
      parameter.label === theirs[i]!.label &&
      sameness(typeIn(method, parameter.type), typeIn(base, theirs[i]!.type));
    return sum + (same === false ? -Infinity : Number(same === true));
  }, 0);
}

/** Undefined where too little is known to say. */
function sameness(a: Value, b: Value): boolean | undefined {
  const all = (xs: readonly Value[], ys: readonly Value[]) =>
    xs.every((x, i) => !ys[i] || sameness(x, ys[i]) !== false);
  if (a.kind === 'tuple' && b.kind === 'tuple')
    return a.items.length === b.items.length && all(a.items, b.items);
  if (a.kind === 'instance' && b.kind === 'instance')
    return isSameType(a.type, b.type) && all(a.args, b.args);
  const isDefinite = ({ kind }: Value) => kind === 'instance' || kind === 'tuple' || kind === 'signature';
  return isDefinite(a) && isDefinite(b) && a.kind !== b.kind ? false : undefined;
}

function methodsOf(type: TypeDef): Map<string, Entity> {
  const methods = new Map<string, Entity>();
  for (const { type: ancestor } of ancestorsOf(type)) {
    for (const [name, [member]] of ancestor.members)
      if (!methods.has(name) && isVirtual(member!)) methods.set(name, member!);
  }
  return methods;
}

function* structuralMatches(
  program: Program,
): Generator<{ type: TypeDef; contract: TypeDef; pairs: [Entity, Entity][] }> {
  const types = program.types.filter(({ origin }) => origin === 'repository');
  const contracts = types.filter(({ parts }) => parts[0]!.declaration.structural);
  if (!contracts.length) return;
  const providers = new Map<string, { type: TypeDef; methods: Map<string, Entity> }[]>();
  for (const type of types.filter((candidate) => !isInterface(candidate))) {
    const provider = { type, methods: methodsOf(type) };
    for (const name of provider.methods.keys()) append(providers, name, provider);
  }
  for (const contract of contracts) {
    const required = [...methodsOf(contract)];
    const [rarest] = best(
      required.map(([name]) => providers.get(name) ?? []),
      ({ length }) => -length,
    );
    for (const { type, methods } of rarest ?? []) {
      const pairs = required.map(([name, base]) => [methods.get(name), base] as [Entity, Entity]);
      const isDeclared = ancestorsOf(type).some(
        (base) => base.type === contract && base.relation !== 'embedded',
      );
      if (!isDeclared && pairs.every(([method, base]) => method && meets(method, base, type)))
        yield { type, contract, pairs };
    }
  }
}

function meets(method: Entity, base: Entity, type: TypeDef): boolean {
  const [own, theirs] = [method.declaration, base.declaration];
  if (own.shape !== undefined && theirs.shape !== undefined && own.shape !== theirs.shape) return false;
  return (
    likeness(method, base, type) >= 0 &&
    sameness(method.unit.type(own.type), base.unit.type(theirs.type)) !== false
  );
}
