import type { ScopeId } from '@seismo/facts/expression';
import type { FileFacts } from '@seismo/facts/file-facts';
import type { Language } from '@seismo/facts/language';
import type { SourceTree } from '@seismo/facts/source-tree';
import { evaluator } from './evaluate';
import { ancestorsOf } from './hierarchy';
import { libraryFacts } from './library';
import { append, TypeDef, type Entity, type Namespace, type ScopeRef } from './model';
import { Program, Unit } from './unit';
import { boundsOf } from './values';

/** Enters every declaration of one language family in its namespace or type. `files` are sorted by path. */
export function buildProgram(
  files: readonly FileFacts[],
  tree: SourceTree,
  family: readonly Language[],
): Program {
  const program = new Program(evaluator);
  const extensions: ScopeRef[] = [];
  const units: Unit[] = [];
  const layouts = new Map<Language['layout'], ReturnType<Language['layout']>>();
  const libraries = new Set<Language['library']>();
  for (const { id, library, rules, layout } of family) {
    program.rootTypes.add(rules.rootType);
    if (!layouts.has(layout)) layouts.set(layout, layout(files, tree));
    if (!library || libraries.has(library)) continue;
    libraries.add(library);
    units.push(new Unit(program, libraryFacts(id, library), rules));
    enterUnit(units.at(-1)!, program.library, extensions);
  }
  for (const facts of files) {
    const language = family.find(({ id }) => id === facts.language)!;
    const layout = layouts.get(language.layout)!;
    const unit = new Unit(program, facts, language.rules, layout);
    program.units.push(unit);
    enterUnit(unit, program.root.descend(layout.moduleOf(facts)), extensions);
  }
  attachExtensions(program, extensions, [...units, ...program.units]);
  // A base's name is looked up from inside its subtype, so meeting it first would leave the bases unknown.
  for (const type of program.types) ancestorsOf(type);
  return program;
}

function enterUnit(unit: Unit, module: Namespace, extensions: ScopeRef[]): void {
  unit.scopes.forEach((index, scope) => {
    const { kind, name, parent } = index.scope;
    if (kind === 'extension') extensions.push({ unit, scope });
    if (kind !== 'file' && kind !== 'namespace') return;
    const outer = parent === undefined ? module : unit.outwards(parent).find((s) => s.namespace)!.namespace!;
    index.namespace = outer.descend(name ?? []);
    // A file that declares its package is not a part of the global namespace.
    if (kind === 'namespace' || module.parent) index.namespace.units.push(unit);
  });
  unit.facts.imports.forEach(({ scope, as, wildcard, exported }, position) => {
    const index = unit.scopes[scope]!;
    const namespace = exported && index.namespace;
    if (as !== undefined) append((index.imports ??= new Map()), as, position);
    if (as !== undefined) unit.program.importedNames.add(as);
    if (wildcard) (index.wildcards ??= []).push(position);
    if (namespace && as !== undefined) append(namespace.reexports, as, { unit, index: position });
    if (namespace && wildcard) namespace.wildcardReexports.push({ unit, index: position });
  });
  for (const entity of unit.entities) enter(entity);
  unit.program.hasReceiverLambdas ||= unit.facts.expressions.some(
    (e) => e.kind === 'signature' && e.receiver !== undefined,
  );
}

/** Enters a declaration, or keeps it waiting if its scope is an extension whose target is not known yet. */
function enter(entity: Entity): void {
  const { unit, declaration } = entity;
  const { program } = unit;
  const index = unit.scopes[declaration.scope]!;
  const { kind } = index.scope;
  const table = (index.namespace ?? index.type)?.members;
  if (!table && (kind === 'extension' || kind === 'type'))
    return void append((index.members ??= new Map()), '', entity);

  const name = declaration.binds ?? declaration.symbol.name;
  entity.owner = index.type;
  if (unit.layout && index.type && index.type.origin !== 'repository') program.addedToExternalTypes.add(name);
  if (declaration.role === 'constructor') index.type?.constructors.push(entity);
  entity.namesakes =
    declaration.role === 'constructor' && name === index.type?.name
      ? index.type.constructors
      : append(table ?? (index.members ??= new Map()), name, entity);
  if (declaration.receiver !== undefined) append(program.extensionFunctions, name, entity);
  else if (entity.owner) program.memberNames.add(name);
  if (unit.layout && !program.declaredNames.get(name)) program.declaredNames.set(name, !!index.namespace);
  if (declaration.role !== 'type') return;

  const whole = declaration.partial && entity.namesakes.find((part) => part.type && isSameType(part, entity));
  entity.type = whole
    ? whole.type!
    : new TypeDef(declaration.symbol.name, unit.layout ? 'repository' : 'library');
  if (!whole) program.types.push(entity.type);
  const { parts } = entity.type;
  if (parts[0] && standing(entity) > standing(parts[0])) parts.unshift(entity);
  else parts.push(entity);
  if (declaration.body !== undefined) attach({ unit, scope: declaration.body }, entity.type);
}

/** The first part stands for the whole type. */
function standing({ declaration: { hidden, reopens } }: Entity): number {
  return hidden ? 0 : reopens ? 1 : 2;
}

function isSameType(part: Entity, other: Entity): boolean {
  const arity = ({ unit, declaration }: Entity) =>
    unit.facts.scopes[declaration.body ?? -1]?.typeParameters?.length;
  const sees = (from: Entity, to: Entity) => from.unit.layout?.sees?.(from.unit.path, to.unit.path) ?? true;
  return (
    !!part.declaration.partial && arity(part) === arity(other) && (sees(part, other) || sees(other, part))
  );
}

function attach(ref: ScopeRef, target: TypeDef | Namespace): void {
  const index = ref.unit.scopes[ref.scope]!;
  if (target instanceof TypeDef) (index.type = target).scopes.push(ref);
  else index.namespace = target;
  const waiting = index.members?.get('') ?? [];
  index.members = undefined;
  for (const entity of waiting) enter(entity);
}

/** An extension may extend a type that another extension declares, so those that fail get a second round. */
function attachExtensions(program: Program, extensions: readonly ScopeRef[], units: readonly Unit[]): void {
  let pending = extensions;
  for (const isLastRound of [false, true]) {
    if (!pending.length) return;
    pending = pending.filter((ref) => {
      const target = targetOf(ref.unit, ref.scope);
      if (!target && !isLastRound) return true;
      const type = target ?? new TypeDef('', 'opaque');
      if (type instanceof TypeDef && type.origin === 'opaque' && !type.scopes.length)
        program.types.push(type);
      attach(ref, type);
      return false;
    });
    for (const unit of units) unit.forget();
    for (const type of program.types) type.ancestors = undefined;
  }
}

function targetOf(unit: Unit, scope: ScopeId): TypeDef | Namespace | undefined {
  const { target } = unit.facts.scopes[scope]!;
  const named = unit.value(target);
  if (named.kind === 'namespace') return named.namespace;
  let type = unit.type(target);
  if (type.kind === 'variable') type = boundsOf(type)[0] ?? type;
  if (type.kind === 'union') type = type.options[0]!;
  return type.kind === 'instance' ? type.type : undefined;
}
