import type { Access } from '@seismo/facts/analysis';
import type { CallExpr, ExprId, MemberExpr, NameExpr } from '@seismo/facts/expression';
import { calleeOf, isConversion } from './calls';
import type { Edges } from './edges';
import { definitionsOf } from './entities';
import { isCallable, type Entity, type TypeDef, type Value } from './model';
import { imports, isLocal } from './scopes';
import type { Program, Unit } from './unit';
import { optionsOf } from './values';

type Site = (NameExpr | MemberExpr) & { line: number };

/** Adds the file's imports, calls and uses. */
export function addReferences(edges: Edges): void {
  const { unit } = edges;
  const { expressions, scopes } = unit.facts;
  addImports(edges);
  addInjections(edges);
  const bases = new Set(scopes.flatMap((scope) => scope.bases ?? []).map(({ type }) => siteAt(unit, type)));
  expressions.forEach((expression, id) => {
    if (expression.kind === 'call') addCall(edges, expression, id);
    else if ((expression.kind === 'name' || expression.kind === 'member') && expression.line !== undefined) {
      const isCallee = expression.use === 'call' || expression.use === 'construct';
      if (!isCallee && !bases.has(expression as Site)) addUses(edges, expression as Site, id);
    }
  });
}

export function siteAt(unit: Unit, id: ExprId): Site | undefined {
  const expression = unit.facts.expressions[id];
  if (expression?.kind === 'generic') return siteAt(unit, expression.of);
  const isNamed = expression?.kind === 'name' || expression?.kind === 'member';
  return isNamed && expression.line !== undefined ? (expression as Site) : undefined;
}

function addImports(edges: Edges): void {
  const { unit } = edges;
  unit.facts.imports.forEach((_, index) => {
    const target = unit.importTarget(index);
    const files = 'files' in target ? target.files : undefined;
    for (const path of files ?? []) edges.dependOn(path, 'import');
    for (const entity of imports.binding({ unit, index }, 'any')?.entities ?? []) {
      if (entity.unit.layout) edges.dependOn(entity.unit.path, 'import');
    }
  });
}

function addInjections(edges: Edges): void {
  const { unit } = edges;
  for (const entity of unit.entities) {
    if (entity.declaration.injectsIfRegistered && !isRegistered(entity)) continue;
    for (const written of entity.declaration.injects ?? []) {
      const line = siteAt(unit, written)?.line ?? entity.declaration.symbol.startLine;
      for (const dependency of unit.binding(written).entities)
        edges.add('INJECTS', edges.keyOf(entity), dependency, line, 'framework');
    }
  }
}

const registeredTypes = new WeakMap<Program, Set<TypeDef | undefined>>();

function isRegistered({ unit: { program }, type }: Entity): boolean {
  if (!registeredTypes.has(program)) {
    const named = program.units.flatMap((unit) =>
      (unit.facts.registered ?? []).flatMap((id) => unit.binding(id).entities),
    );
    registeredTypes.set(program, new Set(named.map((entity) => entity.type)));
  }
  return registeredTypes.get(program)!.has(type);
}

/** Most sites can be passed over without typing their receivers. */
function mayNameSymbol({ program, rules }: Unit, { name, use }: Site): boolean {
  if (program.declaredNames.has(name) || program.importedNames.has(name)) return true;
  const accessor = rules.accessorName?.(name, use);
  return accessor !== undefined && program.declaredNames.has(accessor);
}

function addUses(edges: Edges, site: Site, id: ExprId): void {
  if (
    !mayNameSymbol(edges.unit, site) ||
    (site.kind === 'name' && site.use !== 'type' && isLocal(edges.unit, site, id))
  )
    return;
  const { entities, via, callsAccessor } = edges.unit.binding(id);
  for (const entity of entities) {
    for (const definition of definitionsOf(entity, edges.unit)) {
      if (callsAccessor) edges.add('CALLS', edges.keyAt(site.scope), definition, site.line, via);
      else edges.add('USES', edges.keyAt(site.scope), definition, site.line, via, accessOf(site, entity));
    }
  }
}

function accessOf({ use }: Site, entity: Entity): Access {
  if (use === 'type' || use === 'write') return use;
  const { role } = entity.declaration;
  return role === 'variable' || role === 'getter' ? 'read' : 'value';
}

function addCall(edges: Edges, call: CallExpr, id: ExprId): void {
  const { unit } = edges;
  const site: Site | undefined = call.site
    ? { kind: 'name', name: 'new', ...call.site }
    : siteAt(unit, call.callee);
  if (!site || (site.kind === 'member' && !mayNameSymbol(unit, site))) return;
  const { line, name } = site;
  const from = edges.keyAt(site.scope);
  const { entities, via, local } = unit.binding(call.callee);
  const callees = optionsOf(calleeOf(unit, call));
  const converts = isConversion({ unit, call });

  const called = new Set<Entity>();
  for (const callee of callees) {
    const type =
      callee.kind === 'class' && callee.of.kind === 'instance' ? callee.of.type.parts[0] : undefined;
    if (type && (converts || type.declaration.inert)) edges.add('USES', from, type, line, via, 'type');
    else if (type) called.add(type);
  }
  for (const { entity } of unit.targets(id))
    for (const definition of definitionsOf(entity, unit)) called.add(definition);
  for (const entity of entities) {
    if (isCallable(entity) || entity.type) continue;
    if (callees.some(({ kind }) => kind === 'lambda')) called.add(entity);
    else edges.add('USES', from, entity, line, via, entity.declaration.role === 'alias' ? 'type' : 'read');
  }
  for (const entity of called) edges.add('CALLS', from, entity, line, via);

  // A name that nothing in the repository has cannot be a call into it.
  const isRefused = entities.length > 0 && entities.every(({ declaration }) => declaration.oneOfMany);
  const isExplained =
    called.size || (entities.length && !isRefused) || local || !unit.program.declaredNames.has(name);
  const mayBeOurs = isRefused || callees.some(isUnknown) || mayExtend(unit, site);
  if (!isExplained && mayBeOurs) edges.unboundCalls.push({ name, line });
}

/** What external code returns is of a type that we do not know, and the repository may have added to it. */
function mayExtend(unit: Unit, site: Site): boolean {
  if (site.kind !== 'member' || !unit.program.addedToExternalTypes.has(site.name)) return false;
  const receiver = unit.value(site.of);
  // The bases of an external type are unknown too.
  if (receiver.kind === 'instance')
    return receiver.type.origin === 'opaque' && !receiver.type.members.has(site.name);
  return receiver.kind === 'external' && receiver.certainty !== 'named';
}

function isUnknown(callee: Value): boolean {
  return callee.kind === 'unknown' || (callee.kind === 'external' && callee.certainty === 'unsure');
}
