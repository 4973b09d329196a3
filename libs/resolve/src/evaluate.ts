import type { Expr, ExprId } from '@seismo/facts/expression';
import { bind } from './bindings';
import { callResult, targetsOf } from './calls';
import { prefer } from './entities';
import { expectedSignature, expectedType } from './inference';
import { NOTHING_KNOWN, type Entity, type Value } from './model';
import { imports, receiverOf } from './scopes';
import type { Evaluator, Unit } from './unit';
import {
  asType,
  instanceOf,
  isKnown,
  optionsOf,
  ownTypeParameters,
  substitute,
  substitutionOf,
  typeParametersOf,
  unionOf,
} from './values';

export const evaluator: Evaluator = { value: valueOf, type: typeOf, binding: bind, targets: targetsOf };

function valueOf(unit: Unit, id: ExprId): Value {
  const expression = unit.facts.expressions[id]!;
  const values = (ids: readonly ExprId[] = []) => ids.map((item) => unit.value(item));
  switch (expression.kind) {
    case 'name':
    case 'member':
      return unit.binding(id).value;
    case 'call':
      return callResult(unit, expression, id);
    case 'literal':
      return instanceOf(unit.program.externalType(expression.type), values(expression.args));
    case 'instance':
      return unit.type(expression.type);
    case 'either':
      return unionOf(values(expression.options), unit);
    case 'first':
      return unit.value(
        expression.options.find((option) => isKnown(unit.value(option))) ?? expression.options.at(-1),
      );
    case 'tuple':
      return { kind: 'tuple', items: values(expression.items) };
    case 'item':
      return unionOf(
        optionsOf(unit.value(expression.of)).map((option) => itemOf(option, expression)),
        unit,
      );
    case 'concat':
      return values(expression.parts).find(isKnown) ?? NOTHING_KNOWN;
    case 'lambda':
      return { kind: 'lambda', unit, id };
    case 'parameter':
      return expectedSignature(unit, expression.lambda)?.parameters[expression.index] ?? NOTHING_KNOWN;
    case 'self':
    case 'super':
      return selfAt(unit, expression.scope, expression.kind);
    case 'module': {
      let namespace = unit.outwards(expression.scope).find((index) => index.namespace)?.namespace;
      for (let up = expression.up; up > 0; up--) namespace = namespace?.parent;
      return namespace ? { kind: 'namespace', namespace } : NOTHING_KNOWN;
    }
    case 'root':
      return { kind: 'namespace', namespace: unit.program.root };
    case 'import':
      return imports.binding({ unit, index: expression.index }, 'any')?.value ?? NOTHING_KNOWN;
    case 'generic': {
      const of = unit.value(expression.of);
      if (of.kind === 'functions')
        return { ...of, typeArguments: expression.args.map((arg) => unit.type(arg)) };
      const member = unit.facts.expressions[expression.of];
      // What an external function returns for a type argument may well be of that type.
      if (of.kind === 'external' && member && 'use' in member && member.use === 'call')
        return { ...of, certainty: 'carrier' };
      return classOf(unit.type(id));
    }
    default:
      return classOf(unit.type(id));
  }
}

function classOf(of: Value): Value {
  if (of.kind === 'union') return { kind: 'union', options: of.options.map(classOf) };
  return of.kind === 'unknown' ? of : { kind: 'class', of };
}

function itemOf(value: Value, { index, exact }: Extract<Expr, { kind: 'item' }>): Value {
  if (value.kind === 'tuple') return value.items[index] ?? NOTHING_KNOWN;
  return (index === 0 && !exact) || value.kind === 'external' ? value : NOTHING_KNOWN;
}

function selfAt(unit: Unit, start: number, kind: 'self' | 'super' | 'selfType'): Value {
  for (let scope: number | undefined = start; scope !== undefined; scope = unit.facts.scopes[scope]!.parent) {
    const self = kind === 'self' || unit.scopes[scope]!.type ? receiverOf({ unit, scope }) : undefined;
    if (self?.kind === 'instance' && unit.scopes[scope]!.type)
      return { ...self, isSelf: true, isSuper: kind === 'super' || undefined };
    if (self) return self;
  }
  return NOTHING_KNOWN;
}

function typeOf(unit: Unit, id: ExprId): Value {
  const expression = unit.facts.expressions[id]!;
  const types = (ids: readonly ExprId[] = []) => ids.map((item) => unit.type(item));
  switch (expression.kind) {
    case 'builtin':
      return instanceOf(unit.program.externalType(expression.name), types(expression.args));
    case 'generic':
      return applied(unit, expression);
    case 'typeOf':
      return unit.value(expression.of);
    case 'metatype':
      return unionOf(optionsOf(unit.type(expression.of)).map(classOf), unit);
    case 'either':
      return unionOf(types(expression.options), unit);
    case 'first':
      return types(expression.options).find(isKnown) ?? NOTHING_KNOWN;
    case 'tuple':
      return { kind: 'tuple', items: types(expression.items) };
    case 'signature': {
      const receiver = expression.receiver === undefined ? undefined : unit.type(expression.receiver);
      return {
        kind: 'signature',
        parameters: types(expression.parameters),
        returns: unit.type(expression.returns),
        receiver,
      };
    }
    case 'expected':
      return expectedType(unit, expression.call, expression.index);
    case 'selfType':
      return selfAt(unit, expression.scope, 'selfType');
    default:
      return ofArity(asType(unit.value(id), unit), 0, unit);
  }
}

function applied(unit: Unit, { of, args }: Extract<Expr, { kind: 'generic' }>): Value {
  const typeArguments = args.map((arg) => unit.type(arg));
  const alias: Entity | undefined = unit
    .binding(of)
    .entities.find(({ declaration }) => declaration.role === 'alias');
  const base = ofArity(asType(unit.value(of), unit), args.length, unit);
  if (alias && ownTypeParameters(alias).length)
    return substitute(base, substitutionOf(ownTypeParameters(alias), typeArguments));
  const options = optionsOf(base.kind === 'unknown' ? unit.type(of) : base);
  return unionOf(
    options.map((option) => (option.kind === 'instance' ? instanceOf(option.type, typeArguments) : option)),
    unit,
  );
}

/** `Task` and `Task<T>` may be two types of one name. */
function ofArity(type: Value, arity: number, unit: Unit): Value {
  if (type.kind !== 'union') return type;
  const [first] = type.options;
  const areNamesakes = type.options.every(
    (o) => o.kind === 'instance' && first?.kind === 'instance' && o.type.name === first.type.name,
  );
  if (!areNamesakes) return type;
  return unionOf(
    prefer([...type.options], (o) => o.kind === 'instance' && typeParametersOf(o.type).length === arity),
    unit,
  );
}
