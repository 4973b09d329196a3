import type { CallExpr, ExprId } from '@seismo/facts/expression';
import { best, choose, prefer } from './entities';
import { conditionFit, fit, GENERIC, receiverFit, UNDECIDED } from './fit';
import { ancestorsOf, hasExternalPart, receiverSubstitution } from './hierarchy';
import { parametersFor, resultOf, returnedBy, type CallSite } from './inference';
import { declaredMember, extendedClass } from './members';
import {
  isCallable,
  NOTHING_KNOWN,
  UNBOUND,
  type External,
  type Instance,
  type Target,
  type Value,
} from './model';
import type { Unit } from './unit';
import { asType, isForeign, optionsOf, ownTypeParameters, substitute, unionOf } from './values';

/** The functions and constructors that a call runs. Several mean that the arguments could not tell them apart. */
export function targetsOf(unit: Unit, call: CallExpr): Target[] {
  return optionsOf(calleeOf(unit, call)).flatMap((callee) => targetsFor(callee, { unit, call }));
}

export function calleeOf(unit: Unit, call: CallExpr): Value {
  if (!call.constructs) {
    const callee = unit.value(call.callee);
    return (
      (callee.kind === 'unknown' && unit.rules.looksBesideArguments && besideArguments(unit, call)) || callee
    );
  }
  // Overloads that disagree on the type leave a construction without a name unknown.
  if (call.site && unit.type(call.callee).kind === 'union') return NOTHING_KNOWN;
  const options = optionsOf(unit.type(call.callee)).map((of): Value =>
    of.kind === 'unknown' ? of : { kind: 'class', of },
  );
  return unionOf(options, unit);
}

function besideArguments(unit: Unit, call: CallExpr): Value | undefined {
  const callee = unit.facts.expressions[call.callee];
  if (callee?.kind !== 'name' || unit.binding(call.callee) !== UNBOUND) return undefined;
  const functions = call.args.flatMap((arg) => {
    const value = unit.value(arg);
    const [part] = value.kind === 'instance' && value.type.origin === 'repository' ? value.type.parts : [];
    const home = part?.unit.outwards(part.declaration.scope).find((index) => index.namespace)?.namespace;
    return choose(home?.members.get(callee.name), 'call', unit)?.filter(isCallable) ?? [];
  });
  return functions.length ? { kind: 'functions', candidates: [...new Set(functions)] } : undefined;
}

function targetsFor(callee: Value, site: CallSite): Target[] {
  const { rules } = site.unit;
  if (callee.kind === 'class') {
    return callee.of.kind === 'instance' && !isConversion(site) ? constructorsOf(callee.of, site) : [];
  }
  if (callee.kind === 'external') {
    // An extension may have given an external type a constructor.
    const isExtended = callee.certainty === 'named' && site.unit.program.addedToExternalTypes.size;
    return isExtended ? targetsFor(extendedClass(callee.name, site.unit), site) : [];
  }
  const { callOperator } = rules;
  const isObject = callee.kind === 'instance' && callOperator;
  const functions = isObject ? declaredMember(callee, callOperator, 'call', site.unit)?.value : callee;
  if (functions?.kind !== 'functions') return [];
  const { candidates, receiver, typeArguments } = functions;
  const targets = candidates
    .map((entity) => ({ entity, receiver, typeArguments }))
    .filter((target) => isLikely(target, site));
  if (!targets.length) return targets;
  if (targets.length === 1 && !rules.overloads) return targets;
  const applicable = targets.filter((target) => accepts(target, site.call));
  if (applicable.length) return mostSpecific(applicable, site);
  // An extension that does not take these arguments leaves the call to a member or function that we cannot see.
  if (
    receiver &&
    receiver.kind !== 'class' &&
    targets.every(({ entity }) => entity.declaration.receiver !== undefined)
  )
    return [];
  // No overload takes these arguments, so it is one that an external base declares, if there is such a base.
  const instance = receiver?.kind === 'class' ? receiver.of : receiver;
  const inherits =
    instance?.kind === 'instance' && hasExternalPart(instance.type) && targets[0]!.entity.unit.layout;
  return inherits && rules.overloads ? [] : targets;
}

/** An external type has overloads of its own, so there the arguments must be known to fit. */
function isLikely(target: Target, site: CallSite): boolean {
  if (!target.entity.declaration.oneOfMany) return true;
  const least = target.entity.owner?.origin === 'repository' ? UNDECIDED : GENERIC;
  return scoreOf(target, site) >= least * site.call.args.length;
}

export function isConversion({ unit, call }: CallSite): boolean {
  return !!unit.rules.callingTypeConverts && !call.constructs;
}

function constructorsOf(instance: Instance, site: CallSite): Target[] {
  const declaring = ancestorsOf(instance.type).find(
    ({ type, relation }) => type.constructors.length && relation !== 'embedded',
  );
  const receiver: Value = { kind: 'class', of: instance };
  const targets = (declaring?.type.constructors ?? []).map((entity) => ({ entity, receiver }));
  if (targets.length === 1 && !site.unit.rules.overloads) return targets;
  return mostSpecific(
    targets.filter((target) => accepts(target, site.call) && isLikely(target, site)),
    site,
  );
}

function accepts(target: Target, call: CallExpr): boolean {
  if (call.spread) return true;
  const given = parametersFor(target, call);
  const { parameters = [] } = target.entity.declaration;
  const missing = parameters.filter(
    (parameter) => !parameter.optional && !parameter.variadic && !given.includes(parameter),
  );

  const lacksLabel = given.some(
    (parameter, i) => parameter?.label && !parameter.variadic && !call.labels?.[i],
  );
  return !given.includes(undefined) && !missing.length && !lacksLabel;
}

function mostSpecific(targets: Target[], site: CallSite): Target[] {
  if (targets.length < 2) return targets;
  let chosen = best(targets, (target) => scoreOf(target, site));
  // What is declared lower in the hierarchy overrides its equals above, and a type's own method a trait's.
  const { owner } = chosen[0]!.entity;
  if (owner) chosen = chosen.filter(({ entity }) => entity.owner === owner);
  return prefer(
    chosen,
    ({ entity: { unit, declaration } }) => !unit.facts.scopes[declaration.scope]!.bases?.length,
  );
}

function scoreOf(target: Target, { unit, call }: CallSite): number {
  const { entity, receiver } = target;
  const { parameters = [] } = entity.declaration;
  const substitution = receiverSubstitution(entity, receiver);
  // Every language takes an overload that needs no variadic or default argument first.
  let score = parameters.some(({ variadic }) => variadic)
    ? -0.6 + parameters.length / 1000
    : -Math.max(0, parameters.length - call.args.length) / 100;
  // A member comes before an extension, and another file's private overload is out of reach.
  if (entity.declaration.receiver !== undefined) {
    score +=
      (receiver && receiver.kind !== 'class' ? Math.max(0, receiverFit(receiver, entity, unit)) / 10 : 0) -
      1.2;
  }
  if (entity.declaration.private && entity.unit !== unit && !entity.owner?.parts[0]?.declaration.partial)
    score -= 10;
  // Inside a generic function, its own type parameters are not those of a new call to it.
  for (const parameter of ownTypeParameters(entity))
    substitution.set(parameter, { kind: 'variable', parameter: { ...parameter }, unit: entity.unit });
  const spare = ownTypeParameters(entity).length - (target.typeArguments?.length ?? 0);
  if (target.typeArguments && spare) score -= spare < 0 ? 10 : 0.01;
  // Between equals, the one that is not generic.
  if (ownTypeParameters(entity).length) score -= 0.001;
  if (entity.declaration.async) score += call.mayAwait ? 0.5 : -10;
  score += conditionFit(target, unit);
  parametersFor(target, call).forEach((parameter, i) => {
    const argument = unit.value(call.args[i]);
    const type = substitute(entity.unit.type(parameter?.type), substitution);
    const asWhole =
      parameter?.variadic && i === call.args.length - 1 && argument.kind === 'instance' && argument.args[0];
    score += Math.max(fit(argument, type, unit), asWhole ? fit(asWhole, type, unit) : -Infinity);
  });
  return score;
}

export function callResult(unit: Unit, call: CallExpr, id: ExprId): Value {
  const site = { unit, call };
  const targets = unit.targets(id);
  const results = targets.map((target) => resultOf(target, site));
  if (!targets.length)
    results.push(...optionsOf(calleeOf(unit, call)).map((callee) => resultWithoutTarget(callee, site)));
  return unionOf(results, unit);
}

function resultWithoutTarget(callee: Value, site: CallSite): Value {
  if (callee.kind === 'external') return externalResult(callee, site);
  if (callee.kind === 'functions') return NOTHING_KNOWN;
  return returnedBy(callee);
}

function externalResult(callee: External, { unit, call }: CallSite): Value {
  const { name, certainty } = callee;
  // Where classes are called like functions, only the capital tells an external one from a function.
  const isClass =
    certainty === 'named' && !unit.rules.callingTypeConverts && /(^|\.)[A-Z]\w*[a-z]\w*$/.test(name);
  if (isClass) return asType(callee, unit);
  const staysOutside = isForeign(callee) && call.args.every((arg) => isForeign(unit.value(arg)));
  return { kind: 'external', name, certainty: staysOutside ? 'derived' : 'unsure' };
}
