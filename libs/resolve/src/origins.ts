import type { ExprId } from '@seismo/facts/expression';
import { parametersFor } from './inference';
import { append, isCallable, type Entity, type ScopeRef } from './model';
import { imports } from './scopes';
import type { Unit } from './unit';

/** Where a value was made: an expression, a declaration, a local, a namespace or a type. Compared by identity. */
export type Origin = object;

type Place = readonly [Unit, ExprId];

/** Follows values back through variables, fields, imports, results and arguments. */
export class Origins {
  private flows?: Map<object, Place[]>;

  constructor(private readonly units: readonly Unit[]) {}

  of(unit: Unit, id: ExprId, seen = new Set<object>()): Origin[] {
    const expression = unit.facts.expressions[id];
    if (!expression || seen.has(expression) || seen.size > 400) return [];
    seen.add(expression);
    const follow = (places: readonly Place[]) => places.flatMap(([at, value]) => this.of(at, value, seen));
    const own = (ids: readonly ExprId[]) => follow(ids.map((value) => [unit, value]));
    const ofEntity = (entity: Entity): Origin[] => {
      const assigned = isCallable(entity) ? [] : [...valuesOf(entity), ...this.flowsInto(entity)];
      return orElse(follow(assigned), entity.type ?? entity);
    };
    const value = unit.value(id);
    if (value.kind === 'namespace') return [value.namespace];

    switch (expression.kind) {
      case 'name':
      case 'member': {
        const { entities, local } = unit.binding(id);
        if (!local) return entities.flatMap(ofEntity);
        const { value: assigned, parameter } = local.local;
        if (assigned !== undefined && (parameter === undefined || isLambda(local)))
          return orElse(own([assigned]), local.local);
        const owner = unit.facts.declarations[unit.facts.scopes[local.scope]!.owner ?? -1];
        const declared = parameter === -1 ? owner : owner?.parameters?.[parameter ?? -1];
        // A function that is only handed to a framework stands for its first parameter, as a lambda does.
        const fallback =
          parameter === 0 ? unit.entities[unit.facts.scopes[local.scope]!.owner ?? -1] : undefined;
        return orElse(declared ? follow(this.flowsInto(declared)) : [], fallback ?? local.local);
      }
      case 'import':
        return imports.binding({ unit, index: expression.index }, 'any')?.entities.flatMap(ofEntity) ?? [];
      case 'call': {
        const functions = unit.targets(id).filter(({ entity }) => entity.declaration.role === 'function');
        return orElse(follow(functions.flatMap(({ entity }) => valuesOf(entity))), expression);
      }
      case 'either':
      case 'first':
        return own(expression.options);
      case 'item':
        return expression.index === 0 ? own([expression.of]) : [expression];
      case 'tuple':
        return own(expression.items.slice(0, 1));
      case 'parameter':
        if (expression.index === 0) return [unit.facts.expressions[expression.lambda]!];
        // Every mention of one lambda parameter must agree, whichever expression names it.
        return [
          unit.facts.expressions.find(
            (other) =>
              other.kind === 'parameter' &&
              other.lambda === expression.lambda &&
              other.index === expression.index,
          )!,
        ];
      case 'self':
      case 'selfType': {
        const type = unit.outwards(expression.scope).find((index) => index.type)?.type;
        return type ? [type] : [];
      }
      default:
        return [expression];
    }
  }

  /** The arguments given for a parameter, and the values assigned to a field from outside its declaration. */
  private flowsInto(destination: object): readonly Place[] {
    if (!this.flows) {
      const flows = (this.flows = new Map<object, Place[]>());
      for (const unit of this.units) {
        unit.facts.expressions.forEach((call, id) => {
          if (call.kind === 'member' && call.assigned !== undefined) {
            for (const entity of unit.binding(id).entities) append(flows, entity, [unit, call.assigned]);
          }
          if (call.kind !== 'call') return;
          const callee = unit.facts.expressions[call.callee];
          for (const target of unit.targets(id)) {
            const { declaration } = target.entity;
            if (declaration.receiver !== undefined && callee?.kind === 'member')
              append(flows, declaration, [unit, callee.of]);
            parametersFor(target, call).forEach(
              (parameter, i) => parameter && append(flows, parameter, [unit, call.args[i]!]),
            );
          }
        });
      }
    }
    return this.flows.get(destination) ?? [];
  }
}

function valuesOf({ unit, declaration }: Entity): Place[] {
  return (declaration.values ?? []).map((value) => [unit, value]);
}

function isLambda({ unit, scope }: ScopeRef): boolean {
  return unit.facts.scopes[scope]!.lambda !== undefined;
}

function orElse(origins: Origin[], fallback: Origin): Origin[] {
  return origins.length ? [...new Set(origins)] : [fallback];
}
