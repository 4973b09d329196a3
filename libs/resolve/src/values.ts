import type { TypeParameter } from '@seismo/facts/file-facts';
import { NOTHING_KNOWN, type Entity, type Instance, type ScopeRef, type TypeDef, type Value } from './model';
import type { Unit } from './unit';

const MAX_UNION = 8;
const MAX_NESTING = 8;

export function instanceOf(type: TypeDef, args: readonly Value[] = []): Instance {
  return { kind: 'instance', type, args };
}

export function optionsOf(value: Value): readonly Value[] {
  return value.kind === 'union' ? value.options : [value];
}

export function isNull(value: Value, unit: Unit): boolean {
  return value.kind === 'instance' && value.type.name === unit.rules.nullType;
}

export function isKnown(value: Value): boolean {
  return value.kind !== 'unknown' && (value.kind !== 'external' || value.certainty === 'named');
}

/** What is known of the options. Null adds nothing, and too many options say nothing. */
export function unionOf(values: readonly Value[], unit: Unit): Value {
  if (values.length === 1) return values[0]!;
  const options: Value[] = [];
  let isOpen = false;
  for (const value of values.flatMap(optionsOf)) {
    if (value.kind === 'unknown') isOpen = true;
    else if (!isNull(value, unit) && !options.some((option) => isSame(option, value))) options.push(value);
    if (options.length > MAX_UNION) return NOTHING_KNOWN;
  }
  // With an unknown option, the rest being external does not make the whole external.
  if (isOpen && options.every((option) => isForeign(option))) return NOTHING_KNOWN;
  return options.length > 1 ? { kind: 'union', options } : (options[0] ?? NOTHING_KNOWN);
}

function isSame(a: Value, b: Value, depth = 0): boolean {
  if (a === b || depth > MAX_NESTING) return true;
  if (a.kind === 'class' && b.kind === 'class') return isSame(a.of, b.of, depth + 1);
  if (a.kind === 'external' && b.kind === 'external') return a.name === b.name && a.certainty === b.certainty;
  if (a.kind === 'variable' && b.kind === 'variable') return a.parameter === b.parameter;
  if (a.kind === 'namespace' && b.kind === 'namespace') return a.namespace === b.namespace;
  if (a.kind !== 'instance' || b.kind !== 'instance') return false;
  return (
    a.type === b.type &&
    a.args.length === b.args.length &&
    a.args.every((arg, i) => isSame(arg, b.args[i]!, depth + 1))
  );
}

/** Whether the value surely holds nothing of the repository's. */
export function isForeign(value: Value, depth = 0): boolean {
  if (value.kind === 'external') return value.certainty === 'named' || value.certainty === 'derived';
  if (depth > MAX_NESTING) return false;
  const allForeign = (values: readonly Value[]) => values.every((item) => isForeign(item, depth + 1));
  if (value.kind === 'class') return isForeign(value.of, depth + 1);
  if (value.kind === 'tuple') return allForeign(value.items);
  if (value.kind === 'union') return allForeign(value.options);
  if (value.kind !== 'instance' || value.type.origin === 'repository') return false;
  return value.args.length >= typeParametersOf(value.type).length && allForeign(value.args);
}

/** A value of the type that `value` names. */
export function asType(value: Value, unit: Unit): Value {
  switch (value.kind) {
    case 'class':
      return value.of;
    case 'external':
      return value.certainty === 'named' ? instanceOf(unit.program.externalType(value.name)) : value;
    case 'union':
      return unionOf(
        value.options.map((option) => asType(option, unit)),
        unit,
      );
    case 'functions': {
      // The library may describe a name as both a function and a type.
      const type = value.candidates[0]?.namesakes.find((entity) => entity.type)?.type;
      return type ? instanceOf(type) : NOTHING_KNOWN;
    }
    default:
      return NOTHING_KNOWN;
  }
}

export function boundsOf({ parameter, unit }: Extract<Value, { kind: 'variable' }>): Value[] {
  return (parameter.bounds ?? [])
    .flatMap((bound) => optionsOf(unit.type(bound)))
    .filter(({ kind }) => kind !== 'variable');
}

export function ownTypeParameters({ unit, declaration }: Entity): readonly TypeParameter[] {
  return unit.facts.scopes[declaration.body ?? -1]?.typeParameters ?? [];
}

export function typeParametersOf({ parts: [first] }: TypeDef): readonly TypeParameter[] {
  return first ? ownTypeParameters(first) : [];
}

/** The type as code inside one of its bodies or extensions sees it: with that scope's type parameters. */
export function selfIn({ unit, scope }: ScopeRef): Value {
  const index = unit.scopes[scope]!;
  if (!index.type) return NOTHING_KNOWN;
  if (index.scope.kind === 'type')
    return instanceOf(index.type, variablesOf(index.scope.typeParameters, unit));
  const target = unit.type(index.scope.target);
  return target.kind === 'instance' && target.args.length ? target : ownInstance(index.type);
}

export function ownInstance(type: TypeDef): Instance {
  return instanceOf(type, type.parts[0] && variablesOf(typeParametersOf(type), type.parts[0].unit));
}

function variablesOf(parameters: readonly TypeParameter[] = [], unit: Unit): Value[] {
  return parameters.map((parameter) => ({ kind: 'variable', parameter, unit }));
}

export type Substitution = Map<TypeParameter, Value>;

export function substitutionOf(
  parameters: readonly TypeParameter[],
  args: readonly Value[],
  into: Substitution = new Map(),
): Substitution {
  parameters.forEach((parameter, i) => args[i] && args[i].kind !== 'unknown' && into.set(parameter, args[i]));
  return into;
}

/** Replaces type parameters, and `Self` with the receiver. */
export function substitute(value: Value, substitution: Substitution, self?: Value, depth = 0): Value {
  if (depth > MAX_NESTING) return NOTHING_KNOWN;
  const inner = (item: Value) => substitute(item, substitution, self, depth + 1);
  switch (value.kind) {
    case 'variable':
      return substitution.get(value.parameter) ?? value;
    case 'instance':
      if (value.isSelf && self) return self;
      return value.args.length ? instanceOf(value.type, value.args.map(inner)) : value;
    case 'class':
      return { kind: 'class', of: inner(value.of) };
    case 'tuple':
      return { kind: 'tuple', items: value.items.map(inner) };
    case 'union':
      return { kind: 'union', options: value.options.map(inner).flatMap(optionsOf).slice(0, MAX_UNION) };
    case 'signature': {
      const { parameters, returns, receiver } = value;
      return {
        kind: 'signature',
        parameters: parameters.map(inner),
        returns: inner(returns),
        receiver: receiver && inner(receiver),
      };
    }
    default:
      return value;
  }
}
