import type { CallExpr, ExprId } from '@seismo/facts/expression';
import type { Parameter } from '@seismo/facts/file-facts';
import { declaredType, selfOf } from './entities';
import { signatureOf } from './fit';
import { receiverSubstitution, upcast } from './hierarchy';
import { NOTHING_KNOWN, type Signature, type Target, type Value } from './model';
import type { Unit } from './unit';
import {
  asType,
  boundsOf,
  isNull,
  optionsOf,
  ownInstance,
  ownTypeParameters,
  substitute,
  substitutionOf,
  typeParametersOf,
  unionOf,
  type Substitution,
} from './values';

export interface CallSite {
  unit: Unit;
  call: CallExpr;
}

/** The parameter that each argument goes to; undefined where there is none. */
export function parametersFor(
  { entity: { unit, declaration }, receiver }: Target,
  call: CallExpr,
): (Parameter | undefined)[] {
  let parameters = declaration.parameters ?? [];
  // An extension function that is called through its class takes the receiver first.
  if (declaration.receiver !== undefined && declaration.static && (!receiver || receiver.kind === 'class')) {
    parameters = [{ name: '', type: declaration.receiver }, ...parameters];
  }
  let next = 0;
  return call.args.map((_, i) => {
    const label = call.labels?.[i];
    if (label === '$') return next < parameters.length ? parameters.at(-1) : undefined;
    if (label === '*') {
      const isRequired = ({ optional, variadic }: Parameter) => !optional && !variadic;
      // The last argument passes over optional functions while a required parameter is left.
      const isNeededLater = i === call.args.length - 1 && parameters.slice(next).some(isRequired);
      const takesFunction = (parameter: Parameter) =>
        isRequired(parameter) || (!isNeededLater && unit.type(parameter.type).kind === 'signature');
      while (next < parameters.length - 1 && !takesFunction(parameters[next]!)) next++;
      return parameters[next++];
    }
    if (label) {
      const position = parameters.findIndex((parameter) => (parameter.label ?? parameter.name) === label);
      // The library names no parameters.
      if (position < 0 && !unit.layout && parameters[next]?.variadic) return parameters[next];
      if (position >= 0) next = position + (parameters[position]!.variadic ? 0 : 1);
      return parameters[position];
    }

    // An argument without a label passes over optional parameters that need one.
    while (parameters[next]?.label && parameters[next]!.optional) next++;
    return parameters[next]?.variadic ? parameters[next] : parameters[next++];
  });
}

/** What the call returns, with type parameters taken from the receiver and the arguments. */
export function resultOf(target: Target, site?: CallSite): Value {
  const { entity, receiver } = target;
  const self = selfOf(receiver);
  let declared: Value;
  if (
    entity.declaration.role === 'constructor' &&
    (entity.unit.layout || entity.declaration.type === undefined)
  ) {
    if (self?.kind !== 'instance' || self.args.length || self.type !== entity.owner)
      return self ?? NOTHING_KNOWN;
    if (!typeParametersOf(self.type).length) return self;
    declared = ownInstance(self.type);
  } else declared = declaredType(entity);
  if (
    declared.kind === 'unknown' ||
    (declared.kind === 'instance' && !declared.args.length && !declared.isSelf)
  )
    return declared;
  return substitute(declared, infer(target, site, site?.call.args.length ?? 0), self);
}

/** Lambdas from `lambdaLimit` on are left out, because their parameters are what is being asked for. */
function infer(target: Target, site: CallSite | undefined, lambdaLimit: number): Substitution {
  const { entity, receiver, typeArguments = [] } = target;
  const { unit, declaration } = entity;
  const substitution = substitutionOf(
    ownTypeParameters(entity),
    typeArguments,
    receiverSubstitution(entity, receiver),
  );
  if (receiver && declaration.receiver !== undefined)
    unify(unit.type(declaration.receiver), receiver, substitution, unit);
  if (!site) return substitution;
  parametersFor(target, site.call).forEach((parameter, i) => {
    const argument = site.unit.value(site.call.args[i]);
    if (argument.kind !== 'lambda' || i < lambdaLimit)
      unify(unit.type(parameter?.type), argument, substitution, site.unit);
  });
  return substitution;
}

function unify(pattern: Value, actual: Value, into: Substitution, from: Unit, depth = 0): void {
  if (depth > 6 || actual.kind === 'unknown' || isNull(actual, from)) return;
  const inner = (p: Value, a: Value | undefined) => a && unify(p, a, into, from, depth + 1);
  if (pattern.kind === 'variable') {
    if (into.has(pattern.parameter)) return;
    into.set(pattern.parameter, actual);
    for (const bound of boundsOf(pattern)) inner(bound, actual);
  } else if (pattern.kind === 'union') {
    // A bare parameter in a union takes only what the other options leave.
    for (const option of pattern.options) if (option.kind !== 'variable') inner(option, actual);
    for (const option of pattern.options) if (option.kind === 'variable') inner(option, actual);
  } else if (actual.kind === 'union') {
    for (const option of actual.options) inner(pattern, option);
  } else if (pattern.kind === 'class') {
    inner(pattern.of, asType(actual, from));
  } else if (pattern.kind === 'tuple' && actual.kind === 'tuple') {
    pattern.items.forEach((item, i) => inner(item, actual.items[i]));
  } else if (pattern.kind === 'instance' && actual.kind === 'instance') {
    const args = pattern.args.length ? upcast(actual, pattern.type)?.args : undefined;
    pattern.args.forEach((arg, i) => inner(arg, args?.[i]));
  } else if (
    pattern.kind === 'instance' &&
    actual.kind === 'class' &&
    pattern.args.length === 1 &&
    !signatureOf(pattern)
  ) {
    inner(pattern.args[0]!, actual.of);
  } else {
    const returns = signatureOf(pattern)?.returns;
    if (returns && returns.kind !== 'unknown') inner(returns, returnedBy(actual));
  }
}

/** What calling a function value gives, whatever its arguments. */
export function returnedBy(value: Value): Value {
  switch (value.kind) {
    case 'lambda': {
      const lambda = value.unit.facts.expressions[value.id];
      return value.unit.value(lambda?.kind === 'lambda' ? lambda.result : undefined);
    }
    case 'functions':
      return resultOf({ entity: value.candidates[0]!, receiver: value.receiver });
    case 'class':
      return value.of;
    default:
      return signatureOf(value)?.returns ?? NOTHING_KNOWN;
  }
}

/** The type of an argument's parameter. The callee is not narrowed to one overload, which needs the argument. */
export function expectedType(unit: Unit, id: ExprId, position: number): Value {
  const call = unit.facts.expressions[id];
  if (call?.kind !== 'call') return NOTHING_KNOWN;
  const types = optionsOf(unit.value(call.callee)).flatMap((callee) =>
    parameterTypes(callee, call, position),
  );
  return unionOf(types, unit);
}

function parameterTypes(callee: Value, call: CallExpr, position: number): Value[] {
  if (callee.kind === 'signature') return callee.parameters.slice(position, position + 1);
  const constructors =
    callee.kind === 'class' && callee.of.kind === 'instance' ? callee.of.type.constructors : [];
  const receiver = callee.kind === 'functions' ? callee.receiver : callee;
  return (callee.kind === 'functions' ? callee.candidates : constructors).flatMap((entity) => {
    const given = parametersFor({ entity, receiver }, call);
    return given.includes(undefined)
      ? []
      : substitute(entity.unit.type(given[position]?.type), receiverSubstitution(entity, receiver));
  });
}

type Context = { call: ExprId; position: number } | { type: ExprId };
const contexts = new WeakMap<Unit, Map<ExprId, Context>>();

/** The function type that a lambda is passed or assigned as. */
export function expectedSignature(unit: Unit, lambda: ExprId): Signature | undefined {
  const context = contextsOf(unit).get(lambda);
  if (!context) return undefined;
  if ('type' in context) return signatureOf(unit.type(context.type));
  const call = unit.facts.expressions[context.call] as CallExpr;
  const [target] = unit.targets(context.call);
  if (!target) return signatureOf(asType(unit.value(call.callee), unit));
  const signature = signatureOf(target.entity.unit.type(parametersFor(target, call)[context.position]?.type));
  return (
    signature &&
    (substitute(
      signature,
      infer(target, { unit, call }, context.position),
      selfOf(target.receiver),
    ) as Signature)
  );
}

function contextsOf(unit: Unit): Map<ExprId, Context> {
  const known = contexts.get(unit);
  if (known) return known;
  const found = new Map<ExprId, Context>();
  const { expressions, scopes, declarations } = unit.facts;
  const note = (id: ExprId | undefined, context: Context) =>
    expressions[id ?? -1]?.kind === 'lambda' && found.set(id!, context);
  expressions.forEach((expression, call) => {
    if (expression.kind === 'call') expression.args.forEach((arg, position) => note(arg, { call, position }));
  });
  for (const { type, value } of scopes.flatMap(({ locals }) => locals ?? []))
    if (type !== undefined) note(value, { type });
  for (const { type, values = [] } of declarations)
    if (type !== undefined) for (const value of values) note(value, { type });
  contexts.set(unit, found);
  return found;
}
