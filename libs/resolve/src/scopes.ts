import type { ExprId, NameExpr } from '@seismo/facts/expression';
import type { Local } from '@seismo/facts/file-facts';
import type { ImplicitImport } from '@seismo/facts/language';
import { bindingOf, choose } from './entities';
import { Imports } from './imports';
import { expectedSignature } from './inference';
import { declaredMember } from './members';
import { bindingTo, UNBOUND, type Binding, type ScopeRef, type Value, type Want } from './model';
import type { ScopeIndex, Unit } from './unit';
import { optionsOf, selfIn, unionOf } from './values';

export const imports = new Imports((at, name, want) => lookUp(at, name, want, Infinity));

/** What a bare name means at a place in the code. Undefined if nothing in sight declares it. */
export function lookUp(
  { unit, scope: start }: ScopeRef,
  name: string,
  want: Want,
  position: ExprId,
): Binding | undefined {
  const { implicitThis } = unit.rules;
  let inFunction = false;
  let initialised: number | undefined;
  for (let id: number | undefined = start; id !== undefined;) {
    const index: ScopeIndex = unit.scopes[id]!;
    const { scope } = index;
    const locals = want !== 'type' && index.locals?.get(name);
    const local = locals && localBinding({ unit, scope: id }, locals, position, want);
    if (local) return local;
    const parameter = scope.typeParameters?.find((candidate) => candidate.name === name);
    if (parameter) return bindingTo({ kind: 'class', of: { kind: 'variable', parameter, unit } });

    let found: Binding | undefined;
    if (index.namespace) found = inNamespaceScope(unit, index, name, want);
    else {
      const declared = choose(index.members?.get(name), want, unit);
      found = declared && bindingOf(declared, 'scope');
      if (implicitThis) found ??= inImplicitReceiver({ unit, scope: id }, name, want);
      else if (scope.kind === 'type' && (!inFunction || want === 'type')) {
        const members = choose(index.type?.members.get(name), want, unit);
        const others = members?.filter((member) => member !== unit.entities[initialised ?? -1]);
        if (others?.length) found = bindingOf(others, 'scope');
      }
      found ??= namedImport(unit, index, name, want) ?? inOwnWildcards(unit, index, name, want);
    }
    if (found) return found;
    if (scope.kind === 'function') {
      if (unit.facts.declarations[scope.owner ?? -1]?.role === 'variable') initialised = scope.owner;
      else inFunction = true;
    }
    id = scope.closed ? undefined : scope.parent;
  }
  return inImplicitImports(unit, name, want);
}

/** Whether a name is plainly a local of its own function, which is quicker to say than what it holds. */
export function isLocal(unit: Unit, { name, scope }: NameExpr, position: ExprId): boolean {
  for (let index = unit.scopes[scope]; index; index = unit.scopes[index.scope.parent ?? -1]) {
    if ((index.locals?.get(name)?.[0]!.from ?? Infinity) <= position) return true;
    if (index.scope.kind !== 'block' || index.members || index.imports || index.wildcards) break;
  }
  return false;
}

function localBinding(
  at: ScopeRef,
  locals: readonly Local[],
  position: ExprId,
  want: Want,
): Binding | undefined {
  const { unit } = at;
  let i = lastBefore(locals, position);
  if (i < 0 && !unit.rules.hoistsLocals) return undefined;
  const local = locals[(i = Math.max(i, 0))]!;
  const values = [valueOfLocal(unit, local)];
  while (locals[i]!.conditional && i > 0 && values.length < 8) values.push(valueOfLocal(unit, locals[--i]!));
  const value = unionOf(values, unit);
  // Where methods have names of their own, `size()` passes over a variable `size` that cannot be called.
  if (want === 'call' && unit.rules.separateMethods && !mayBeCalled(value, unit)) return undefined;
  return { value, entities: UNBOUND.entities, via: 'scope', local: { ...at, local } };
}

function lastBefore(locals: readonly Local[], position: ExprId): number {
  let low = 0;
  let high = locals.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (locals[middle]!.from <= position) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function mayBeCalled(value: Value, unit: Unit): boolean {
  if (value.kind !== 'instance')
    return value.kind !== 'unknown' && value.kind !== 'external' && value.kind !== 'variable';
  const { callOperator } = unit.rules;
  return (
    value.type.parts[0]?.declaration.type !== undefined ||
    (!!callOperator && value.type.members.has(callOperator))
  );
}

function valueOfLocal(unit: Unit, local: Local): Value {
  const written = unit.type(local.type);
  return written.kind === 'unknown'
    ? (unit.program.givenValues.get(local) ?? unit.value(local.value))
    : written;
}

/** What `this` is by virtue of this scope alone. */
export function receiverOf({ unit, scope: id }: ScopeRef): Value | undefined {
  const { scope, type } = unit.scopes[id]!;
  if (type) return selfIn({ unit, scope: id });
  if (scope.self !== undefined) return unit.type(scope.self);
  if (scope.lambda !== undefined)
    return unit.program.hasReceiverLambdas ? expectedSignature(unit, scope.lambda)?.receiver : undefined;
  const owner = unit.facts.declarations[scope.owner ?? -1];
  return owner?.receiver === undefined || owner.static ? undefined : unit.type(owner.receiver);
}

function inImplicitReceiver(at: ScopeRef, name: string, want: Want): Binding | undefined {
  const { unit } = at;
  // A function's receiver is named from inside it, and must not be needed to find itself.
  if (want === 'type' && !unit.scopes[at.scope]!.type) return undefined;
  const receiver = receiverOf(at);
  if (!receiver) return undefined;
  const found =
    declaredMember(receiver, name, want, unit) ??
    (unit.rules.separateStatics
      ? declaredMember({ kind: 'class', of: receiver }, name, want, unit)
      : undefined);
  const isPassedOver =
    want === 'call' && unit.rules.separateMethods && found && !mayBeCalled(found.value, unit);
  if (isPassedOver) return undefined;
  return found?.via === 'receiver' ? { ...found, via: 'scope' } : found;
}

function inNamespaceScope(unit: Unit, index: ScopeIndex, name: string, want: Want): Binding | undefined {
  const key = `${want} ${name}`;
  if (index.cache?.has(key)) return index.cache.get(key);
  const namespace = index.namespace!;
  const declaredHere = namespace.members.get(name)?.some((entity) => entity.unit === unit);
  let found = declaredHere ? undefined : namedImport(unit, index, name, want);
  if (!found) {
    found = imports.inNamespace(namespace, name, want, unit) ?? namedImport(unit, index, name, want);
  }
  found ??= inOwnWildcards(unit, index, name, want);
  if (unit.rules.seesOuterNamespaces) {
    const enclosing = unit.scopes[index.scope.parent ?? -1]?.namespace;
    for (let outer = namespace.parent; !found && outer && outer !== enclosing; outer = outer.parent) {
      found = imports.inNamespace(outer, name, want, unit);
    }
  }
  // An answer found halfway through an import, or a value halfway through its own evaluation, is provisional.
  if (!unit.program.openImports && found?.value.kind !== 'unknown')
    (index.cache ??= new Map()).set(key, found);
  return found;
}

function namedImport(unit: Unit, index: ScopeIndex, name: string, want: Want): Binding | undefined {
  const positions = index.imports?.get(name);
  return (
    positions &&
    imports.bindings(
      positions.map((position) => ({ unit, index: position })),
      want,
      unit,
    )
  );
}

function ownWildcards(unit: Unit, { wildcards = [] }: ScopeIndex): Value[] {
  return imports.sourcesOf(wildcards.map((index) => ({ unit, index })));
}

function inOwnWildcards(unit: Unit, index: ScopeIndex, name: string, want: Want): Binding | undefined {
  return index.wildcards && imports.inWildcards(ownWildcards(unit, index), name, want, unit);
}

const implicitImports = new WeakMap<Unit, { named: Map<string, ImplicitImport>; sources: Value[] }>();

function implicitImportsOf(unit: Unit): { named: Map<string, ImplicitImport>; sources: Value[] } {
  let implicit = implicitImports.get(unit);
  if (implicit) return implicit;
  implicitImports.set(unit, (implicit = { named: new Map(), sources: [] }));
  for (const imported of unit.layout?.implicitImports?.(unit.facts) ?? []) {
    if (imported.as !== undefined) implicit.named.set(imported.as, imported);
    else
      implicit.sources.push(
        ...optionsOf((imports.follow(imported.target, { unit, scope: 0 }, 'type') ?? UNBOUND).value),
      );
  }
  return implicit;
}

function inImplicitImports(unit: Unit, name: string, want: Want): Binding | undefined {
  const { named, sources } = implicitImportsOf(unit);
  const target = named.get(name)?.target;
  const found = target && imports.follow(target, { unit, scope: 0 }, want);
  if (found) return { ...found, via: 'import' };
  return sources.length ? imports.inWildcards(sources, name, want, unit) : undefined;
}

/** Every namespace and type whose members are in sight without a qualifier. */
export function openScopes({ unit, scope }: ScopeRef): Set<object> {
  const open = new Set<object>();
  const sources = [...implicitImportsOf(unit).sources];
  for (const index of unit.outwards(scope)) {
    open.add(index.type ?? index);
    for (
      let outer = index.namespace;
      outer;
      outer = unit.rules.seesOuterNamespaces ? outer.parent : undefined
    )
      open.add(outer);
    sources.push(...ownWildcards(unit, index));
  }
  for (const source of sources) {
    if (source.kind === 'namespace') open.add(source.namespace);
    else if (source.kind === 'class' && source.of.kind === 'instance') open.add(source.of.type);
  }
  return open;
}
