import type { Via } from '@seismo/facts/analysis';
import { receiverSubstitution } from './hierarchy';
import { isCallable, type Binding, type Entity, type Value, type Want } from './model';
import type { Unit } from './unit';
import { instanceOf, substitute, unionOf } from './values';

/** Of the declarations of one name, those that `from` means. */
export function choose(
  all: readonly Entity[] | undefined,
  want: Want,
  from: Unit,
): readonly Entity[] | undefined {
  if (!all) return undefined;
  let chosen = all.filter((entity) => accepts(entity, want) && isReachable(entity, from));
  if (chosen.length > 1) {
    if (want === 'call') chosen = prefer(chosen, isCallable);
    chosen = prefer(chosen, (entity) => isCallable(entity) || !entity.declaration.prototype);
    if (chosen.every(({ unit }) => unit === chosen[0]!.unit)) return chosen;
    chosen = prefer(
      chosen,
      ({ unit }) => unit === from || (from.layout?.sees?.(from.path, unit.path) ?? true),
    );
    if (!from.rules.overloads || !chosen.every(isCallable)) chosen = nearest(chosen, from);
  }
  return chosen.length ? chosen : undefined;
}

export function isReachable({ unit, declaration }: Entity, from: Unit): boolean {
  if (!declaration.fileLocal || unit === from) return true;
  return !declaration.private && !!from.layout?.sees?.(from.path, unit.path);
}

function accepts(entity: Entity, want: Want): boolean {
  const { role, implementsOnly } = entity.declaration;
  if (implementsOnly !== undefined) return false;
  if (want === 'type') return role === 'type' || role === 'alias';
  return want !== 'value' || !isCallable(entity);
}

/** The items that pass, or all if none does. */
export function prefer<T>(items: T[], test: (item: T) => boolean): T[] {
  const passing = items.filter(test);
  return passing.length ? passing : items;
}

/** Those with the highest score. */
export function best<T>(items: readonly T[], score: (item: T) => number): T[] {
  const scores = items.map(score);
  const top = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  return items.filter((_, i) => scores[i]! >= top - 1e-9);
}

/** One full name may be declared once in each of several programs, and each program means its own. */
export function nearest(entities: readonly Entity[], from: Unit): Entity[] {
  const folders = from.path.split('/');
  return best(entities, ({ unit }) => {
    const parted = unit.path.split('/').findIndex((part, i) => part !== folders[i]);
    return parted < 0 ? Infinity : parted;
  });
}

/** Where a prototype is defined; anything else is its own definition. */
export function definitionsOf(entity: Entity, from: Unit): readonly Entity[] {
  const { prototype, shape, parameters = [] } = entity.declaration;
  if (!prototype || !isCallable(entity)) return [entity];
  let definitions = entity.namesakes.filter(
    (other) => isCallable(other) && !other.declaration.prototype && isReachable(other, from),
  );
  if (entity.unit.rules.overloads) {
    definitions = definitions.filter(
      ({ declaration }) => (declaration.parameters?.length ?? 0) === parameters.length,
    );
    definitions = prefer(definitions, ({ declaration }) => declaration.shape === shape);
  }
  return definitions.length ? nearest(definitions, from) : [entity];
}

export function bindingOf(entities: readonly Entity[], via: Via, receiver?: Value): Binding {
  const functions = entities.filter(isCallable);
  if (functions.length)
    return { value: { kind: 'functions', candidates: functions, receiver }, entities: functions, via };
  // The parts of one type are one target.
  const distinct =
    entities.length > 1 ? [...new Set(entities.map((entity) => entity.type?.parts[0] ?? entity))] : entities;
  const value = unionOf(
    distinct.map((entity) => valueOfEntity(entity, receiver)),
    entities[0]!.unit,
  );
  return { value, entities: distinct, via };
}

function valueOfEntity(entity: Entity, receiver: Value | undefined): Value {
  if (entity.type) return { kind: 'class', of: instanceOf(entity.type) };
  const declared = substitute(declaredType(entity), receiverSubstitution(entity, receiver), selfOf(receiver));
  return entity.declaration.role === 'alias' ? { kind: 'class', of: declared } : declared;
}

/** A variable's type or a function's result: as written, or else from what it is given. */
export function declaredType({ unit, declaration: { type, values = [] } }: Entity): Value {
  return type === undefined
    ? unionOf(
        values.map((value) => unit.value(value)),
        unit,
      )
    : unit.type(type);
}

/** What `Self` means for a member found on this receiver. */
export function selfOf(receiver: Value | undefined): Value | undefined {
  const self = receiver?.kind === 'class' ? receiver.of : receiver;
  return self?.kind === 'instance' && self.isSuper ? { ...self, isSuper: undefined } : self;
}

export function mergeBindings(bindings: readonly Binding[], unit: Unit): Binding {
  if (bindings.length === 1) return bindings[0]!;
  const entities = [...new Set(bindings.flatMap((binding) => binding.entities))];
  const via = (bindings.find((binding) => binding.entities.length) ?? bindings[0]!).via;
  const areOverloads = bindings.every(
    ({ value }) => value.kind === 'functions' && value.receiver?.kind !== 'instance',
  );
  if (areOverloads && unit.rules.overloads) return bindingOf(entities, via);
  return {
    value: unionOf(
      bindings.map(({ value }) => value),
      unit,
    ),
    entities,
    via,
  };
}
