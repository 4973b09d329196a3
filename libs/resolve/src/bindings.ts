import type { ExprId, MemberExpr, NameExpr } from '@seismo/facts/expression';
import { acrossLanguages } from './accessors';
import { best, bindingOf, mergeBindings, prefer } from './entities';
import { MISFIT, receiverFit, UNDECIDED } from './fit';
import { ancestorsOf } from './hierarchy';
import { resultOf } from './inference';
import { declaredMember, extendedClass, externalBinding, undeclaredMember } from './members';
import {
  bindingTo,
  isCallable,
  UNBOUND,
  type Binding,
  type Entity,
  type External,
  type ScopeRef,
  type Value,
  type Want,
} from './model';
import { imports, lookUp, openScopes, receiverOf } from './scopes';
import type { Unit } from './unit';
import { instanceOf, isKnown } from './values';

const MAX_FORWARDS = 4;

/** What a name or a member access refers to. */
export function bind(unit: Unit, expression: NameExpr | MemberExpr, id: ExprId): Binding {
  const found = bindName(unit, expression, id);
  const isInstance = found.entities[0]?.declaration.singleton && wantFor(expression, unit) !== 'type';
  return isInstance && found.value.kind === 'class' ? { ...found, value: found.value.of } : found;
}

function bindName(unit: Unit, expression: NameExpr | MemberExpr, id: ExprId): Binding {
  const { name, scope, use } = expression;
  const at = { unit, scope };
  const want = wantFor(expression, unit);
  const mayBeValue = use === 'type' && unit.rules.typesAreValues;
  if (expression.kind === 'name') {
    const found = lookUp(at, name, want, id) ?? (mayBeValue ? lookUp(at, name, 'any', id) : undefined);
    const isPlain = found && found.entities[0]?.declaration.receiver === undefined;
    if (isPlain && found.value.kind !== 'functions') return found;
    const extension = implicitExtension(at, name, want);
    if (isPlain && extension?.value.kind === 'functions' && found.value.kind === 'functions') {
      return mergeOverloads(found, extension, found.value.receiver ?? extension.value.receiver!);
    }
    return (isPlain ? found : extension) ?? found ?? undeclaredName(unit, name, want);
  }
  const receiver = unit.value(expression.of);
  let found = memberOf(receiver, name, want, at);
  if (found === UNBOUND && mayBeValue) found = memberOf(receiver, name, 'any', at);
  found = acrossLanguages(found, receiver, expression, unit) ?? found;
  const isQualifier =
    receiver.kind === 'namespace' || (receiver.kind === 'class' && found.via === 'receiver');
  return isQualifier && found.entities.length ? { ...found, via: unit.binding(expression.of).via } : found;
}

function wantFor({ use }: NameExpr | MemberExpr, unit: Unit): Want {
  if (use === 'type' || use === 'call') return use;
  if (use === 'reference') return 'call';
  if (use === 'construct') return 'type';
  return unit.rules.separateMethods ? 'value' : 'any';
}

/** A name that nothing in sight declares is external, unless we may have failed to find its declaration. */
function undeclaredName(unit: Unit, name: string, want: Want): Binding {
  const isTopLevel = unit.program.declaredNames.get(name);
  const mayBeOurs = isTopLevel || (isTopLevel === false && unit.rules.implicitThis && want !== 'type');
  return mayBeOurs && !unit.program.libraryEntities(name) ? UNBOUND : externalBinding(name, want, unit);
}

export function memberOf(receiver: Value, name: string, want: Want, at: ScopeRef, forwards = 0): Binding {
  const { unit } = at;
  if (receiver.kind === 'signature' && name === unit.rules.callOperator) return bindingTo(receiver);
  switch (receiver.kind) {
    case 'unknown':
      return extensionOfAnything(receiver, name, at) ?? UNBOUND;
    case 'union':
      return mergeBindings(
        receiver.options.map((option) => memberOf(option, name, want, at, forwards)),
        unit,
      );
    case 'namespace': {
      const { namespace } = receiver;
      const found = imports.inNamespace(namespace, name, want, unit);
      return found ?? (namespace.units.length ? UNBOUND : externalBinding(name, want, unit));
    }
    case 'external':
      return externalMember(receiver, name, want, at);
    default: {
      const declared = declaredMember(receiver, name, want, unit);
      const mayYield =
        declared?.value.kind === 'functions' || (want === 'call' && declared?.value.kind !== 'signature');
      const isSettled = declared && !mayYield && declared.entities[0]?.unit.layout;
      const extension = isSettled ? undefined : extensionFunction(receiver, name, at);
      const found =
        declared ??
        extension ??
        ofUnderlying(receiver, name, want, unit) ??
        (forwards < MAX_FORWARDS ? forwarded(receiver, name, want, at, forwards) : undefined);
      // An extension may take arguments that no member does, or be named after a property.
      return declared && extension
        ? mergeOverloads(declared, extension, receiver)
        : (found ?? undeclaredMember(receiver, unit));
    }
  }
}

function mergeOverloads(declared: Binding, extension: Binding, receiver: Value): Binding {
  return bindingOf([...declared.entities, ...extension.entities], extension.via, receiver);
}

function externalMember(receiver: External, name: string, want: Want, at: ScopeRef): Binding {
  const extension = receiver.certainty === 'named' ? undefined : extensionOfAnything(receiver, name, at);
  if (extension) return extension;
  if (receiver.certainty === 'derived') return bindingTo(receiver);
  if (receiver.certainty !== 'named') return bindingTo({ ...receiver, certainty: 'unsure' });
  const added = declaredMember(extendedClass(receiver.name, at.unit), name, want, at.unit);
  return added?.entities[0]?.unit.layout ? added : externalBinding(`${receiver.name}.${name}`, want, at.unit);
}

/** A type that is defined as another has that one's fields and built-in operations, but not its methods. */
function ofUnderlying(receiver: Value, name: string, want: Want, from: Unit): Binding | undefined {
  const [part] = receiver.kind === 'instance' ? receiver.type.parts : [];
  const found = part && declaredMember(part.unit.type(part.declaration.type), name, want, from);
  const isLeftBehind = (entity: Entity) =>
    isCallable(entity) && entity.unit.layout && found?.via === 'receiver';
  return found?.entities.some(isLeftBehind) ? undefined : found;
}

function forwarded(
  receiver: Value,
  name: string,
  want: Want,
  at: ScopeRef,
  forwards: number,
): Binding | undefined {
  const { forwardsThrough } = at.unit.rules;
  if (!forwardsThrough || receiver.kind === 'class' || name === forwardsThrough) return undefined;
  const entity = declaredMember(receiver, forwardsThrough, 'call', at.unit)?.entities[0];
  if (!entity) return undefined;
  const inner = resultOf({ entity, receiver });
  return isKnown(inner) ? memberOf(inner, name, want, at, forwards + 1) : UNBOUND;
}

function extensionFunction(receiver: Value, name: string, at: ScopeRef): Binding | undefined {
  const all = at.unit.program.extensionFunctions.get(name);
  if (!all) return undefined;
  if (receiver.kind === 'class') {
    const ancestors = receiver.of.kind === 'instance' ? ancestorsOf(receiver.of.type) : [];
    const companion = ancestors.find(({ type }) => type.parts[0]?.declaration.singleton);
    return companion && extensionFunction(instanceOf(companion.type), name, at);
  }
  const open = openScopes(at);
  // From the namespace, since a property of this name may be the very thing being typed.
  let { scope } = at;
  while (!at.unit.scopes[scope]!.namespace) scope = at.unit.facts.scopes[scope]!.parent!;
  const imported = lookUp({ unit: at.unit, scope }, name, 'any', -1)?.entities ?? [];
  const fitOf = (entity: Entity) => receiverFit(receiver, entity, at.unit);
  const fitting = all.filter(
    (entity) => (imported.includes(entity) || isInSight(entity, open, at.unit)) && fitOf(entity) > MISFIT,
  );
  if (!fitting.length) return undefined;
  const visible = prefer(fitting, ({ unit }) => at.unit.layout?.sees?.(at.unit.path, unit.path) ?? true);
  const likely = prefer(visible, (entity) => fitOf(entity) >= UNDECIDED);
  // Among functions the arguments decide first, and the receiver breaks ties.
  const closest = likely.every(isCallable) ? likely : best(likely, fitOf);
  return bindingOf(closest, 'receiver', receiver);
}

/**
 * For a value of unknown type. An extension in sight that takes any receiver is the answer, unless a member
 * somewhere has its name. One for some types only may be, so the call is not known to leave the repository.
 */
function extensionOfAnything(receiver: Value, name: string, at: ScopeRef): Binding | undefined {
  const found = extensionFunction(receiver, name, at);
  if (!found) return undefined;
  const { program, rules } = at.unit;
  const takesAnything = ({ unit, declaration }: Entity): boolean => {
    const type = unit.type(declaration.receiver);
    return type.kind === 'variable'
      ? !type.parameter.bounds?.length
      : type.kind === 'instance' && type.type.name === rules.rootType;
  };
  const isCertain = !program.memberNames.has(name) && found.entities.every(takesAnything);
  return isCertain ? found : UNBOUND;
}

/** A static extension is in sight with its namespace; one that is a member, only inside its type. */
function isInSight({ unit, declaration, owner }: Entity, open: ReadonlySet<object>, from: Unit): boolean {
  if (declaration.fileLocal && unit !== from) return false;
  const home = unit.scopes[declaration.scope]!;
  if (!owner) return open.has(home.namespace ?? home);
  if (open.has(owner)) return true;
  if (declaration.static)
    return open.has(unit.outwards(declaration.scope).find((index) => index.namespace)!.namespace!);
  return from.scopes.some(
    ({ type }) => type && open.has(type) && ancestorsOf(type).some((base) => base.type === owner),
  );
}

function implicitExtension(at: ScopeRef, name: string, want: Want): Binding | undefined {
  const { unit } = at;
  if (want === 'type' || !unit.rules.implicitThis || !unit.program.extensionFunctions.has(name))
    return undefined;
  for (
    let scope: number | undefined = at.scope;
    scope !== undefined;
    scope = unit.facts.scopes[scope]!.parent
  ) {
    const receiver = receiverOf({ unit, scope });
    const found = receiver && extensionFunction(receiver, name, at);
    if (found) return found;
  }
  return undefined;
}
