import { ancestorsOf, hasExternalPart, receiverSubstitution, upcast } from './hierarchy';
import {
  isCallable,
  NOTHING_KNOWN,
  type Entity,
  type Instance,
  type Signature,
  type Target,
  type Value,
} from './model';
import type { Unit } from './unit';
import { boundsOf, isNull, substitute, substitutionOf, typeParametersOf } from './values';

const EXACT = 5;
const SUBTYPE = 4;
const CONVERTED = 3;
export const GENERIC = 2;
export const UNDECIDED = 1;
const UNLIKELY = 0;
export const MISFIT = -100;

/** How well an argument suits a parameter's type. Only comparisons between scores mean anything. */
export function fit(argument: Value, parameter: Value, from: Unit, depth = 0): number {
  if (depth > 6 || !isTyped(argument)) return UNDECIDED;
  if (isNull(argument, from)) return isPrimitive(parameter, from) ? MISFIT : UNDECIDED;
  if (depth && isPrimitive(argument, from) && !isPrimitive(parameter, from) && isTyped(parameter))
    return MISFIT;
  const inner = (a: Value, p: Value) => fit(a, p, from, depth + 1);
  if (argument.kind === 'union')
    return Math.min(...argument.options.map((option) => inner(option, parameter)));
  if (parameter.kind === 'union')
    return Math.max(...parameter.options.map((option) => inner(argument, option)));
  if (parameter.kind === 'variable') {
    if (argument.kind === 'variable' && argument.parameter === parameter.parameter) return EXACT;
    const bounds = boundsOf(parameter).map((bound) => inner(argument, bound));
    return Math.min(GENERIC + (bounds.length ? 0.1 : 0), ...bounds);
  }
  if (!isTyped(parameter)) return UNDECIDED;
  if (parameter.kind === 'instance' && from.program.rootTypes.has(parameter.type.name)) {
    return (
      (argument.kind === 'instance' ? conversionFit(argument, parameter, from) : undefined) ?? GENERIC - 0.1
    );
  }
  switch (argument.kind) {
    case 'variable':
      return Math.max(UNLIKELY, ...boundsOf(argument).map((bound) => inner(bound, parameter)));
    case 'lambda':
    case 'functions':
    case 'signature':
      return functionFit(argument, parameter);
    case 'class':
      if (parameter.kind === 'class') return inner(argument.of, parameter.of);
      if (parameter.kind !== 'signature') return UNLIKELY;
      return takesAsMany(argument, parameter) ? CONVERTED : UNDECIDED;

    case 'instance':
      return parameter.kind === 'instance' ? instanceFit(argument, parameter, from, depth) : UNLIKELY;
    default:
      return argument.kind === parameter.kind ? SUBTYPE : UNLIKELY;
  }
}

/** How well a value suits an extension's receiver. `T` with a bound is as specific as that bound. */
export function receiverFit(receiver: Value, { unit, declaration }: Entity, from: Unit): number {
  const type = unit.type(declaration.receiver);
  const bounds = type.kind === 'variable' ? boundsOf(type) : [];
  return Math.min(...(bounds.length ? bounds : [type]).map((bound) => fit(receiver, bound, from)));
}

/** Above zero if the receiver meets the conditions of the extension that holds the member, below if it does not. */
export function conditionFit({ entity: { unit, declaration, owner }, receiver }: Target, from: Unit): number {
  const { conditions } = unit.facts.scopes[declaration.scope]!;
  const self = receiver?.kind === 'class' ? receiver.of : receiver;
  if (!conditions || !owner || self?.kind !== 'instance') return 0;
  const args = upcast(self, owner)?.args ?? [];
  return conditions.reduce((sum, { parameter, type }) => {
    const actual =
      parameter === 'Self' ? self : args[typeParametersOf(owner).findIndex(({ name }) => name === parameter)];
    return sum + (fit(actual ?? NOTHING_KNOWN, unit.type(type), from) - UNDECIDED) / 2;
  }, 0);
}

function isTyped({ kind }: Value): boolean {
  return kind !== 'unknown' && kind !== 'external';
}

function isPrimitive(value: Value, { rules }: Unit): boolean {
  return value.kind === 'instance' && !!rules.primitives?.includes(value.type.name);
}

function conversionFit(argument: Instance, parameter: Instance, { rules }: Unit): number | undefined {
  const conversions = rules.conversions?.[argument.type.name];
  const rank = Array.isArray(conversions) ? conversions.indexOf(parameter.type.name) : -1;
  return rank < 0 ? undefined : CONVERTED - rank / 20;
}

function instanceFit(argument: Instance, parameter: Instance, from: Unit, depth: number): number {
  const seen = upcast(argument, parameter.type);
  if (seen) {
    const inner = parameter.args.map((arg, i) => fit(seen.args[i] ?? NOTHING_KNOWN, arg, from, depth + 1));
    const worst = Math.min(EXACT, ...inner);
    if (worst <= UNLIKELY) return worst;
    return (seen.depth ? SUBTYPE - seen.depth / 20 : EXACT) - (EXACT - worst) / 10;
  }
  const converted = conversionFit(argument, parameter, from);
  const isFinal = from.rules.finalTypes?.includes(parameter.type.name);
  if (converted !== undefined && !depth) return converted;
  if (isFinal) return MISFIT;
  if (converted !== undefined) return UNLIKELY;
  if (parameter.type.parts[0]?.declaration.structural) return UNDECIDED;
  if (parameter.type.origin === 'repository' || !hasExternalPart(argument.type)) return MISFIT;
  // Both are external, and we know only some of the bases of external types.
  const isDescribed = ancestorsOf(argument.type).every(({ type }) => type.origin !== 'opaque');
  return from.rules.conversions?.[argument.type.name] || isDescribed ? UNLIKELY - 1 : UNLIKELY;
}

function functionFit(argument: Value, parameter: Value): number {
  const signature = signatureOf(parameter);
  if (!signature)
    return parameter.kind === 'instance' && parameter.type.origin === 'opaque' ? UNDECIDED : MISFIT;
  if (argument.kind !== 'lambda') return takesAsMany(argument, signature) ? SUBTYPE : UNDECIDED;
  const lambda = argument.unit.facts.expressions[argument.id];
  if (lambda?.kind !== 'lambda' || lambda.arity < 0) return SUBTYPE;
  return lambda.arity === signature.parameters.length ? SUBTYPE : MISFIT;
}

/** Whether a function, function type or class can be called with the signature's number of arguments. */
function takesAsMany(value: Value, { parameters, receiver }: Signature): boolean {
  const count = parameters.length + Number(!!receiver);
  if (value.kind === 'signature') return value.parameters.length + Number(!!value.receiver) === count;
  const constructors =
    value.kind === 'class' && value.of.kind === 'instance' ? value.of.type.constructors : [];
  const functions = value.kind === 'functions' ? value.candidates : constructors;
  if (!functions.length) return count === 0;
  return functions.some(({ declaration }) => {
    // `User::name` takes the user first.
    const takesReceiver =
      value.kind === 'functions' && value.receiver?.kind === 'class' && !declaration.static;
    return (declaration.parameters?.length ?? 0) + Number(takesReceiver) === count;
  });
}

/** How a value of this type is called: a function type, a named one, or an interface with one method. */
export function signatureOf(type: Value): Signature | undefined {
  if (type.kind === 'signature') return type;
  if (type.kind === 'union') return type.options.map(signatureOf).find((signature) => signature);
  if (type.kind === 'variable')
    return boundsOf(type)
      .map(signatureOf)
      .find((signature) => signature);
  if (type.kind !== 'instance') return undefined;
  const [part] = type.type.parts;
  const underlying = part?.unit.type(part.declaration.type);
  if (underlying?.kind === 'signature') {
    return substitute(underlying, substitutionOf(typeParametersOf(type.type), type.args)) as Signature;
  }
  const method = onlyMethodOf(type);
  if (!method) return undefined;
  const { unit, declaration } = method;
  const parameters = (declaration.parameters ?? []).map((parameter) => unit.type(parameter.type));
  const signature: Signature = { kind: 'signature', parameters, returns: unit.type(declaration.type) };
  return substitute(signature, receiverSubstitution(method, type)) as Signature;
}

/** The library cannot mark a method abstract, so there the type must have no other member. */
function onlyMethodOf({ type }: Instance): Entity | undefined {
  for (const { type: ancestor } of ancestorsOf(type)) {
    const isLibrary = ancestor.origin === 'library';
    if (isLibrary ? ancestor.members.size > 1 : ancestor.parts[0]?.declaration.symbol.kind !== 'interface')
      return undefined;
    const methods = [...ancestor.members.values()]
      .flat()
      .filter((member) => isCallable(member) && (isLibrary || member.declaration.abstract));
    if (methods.length) return methods.length === 1 ? methods[0] : undefined;
  }
  return undefined;
}
