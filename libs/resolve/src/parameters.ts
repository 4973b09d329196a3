import type { Local } from '@seismo/facts/file-facts';
import { parametersFor } from './inference';
import { append, type Target, type Value } from './model';
import type { Program } from './unit';
import { instanceOf, isForeign, optionsOf, unionOf } from './values';

/** Each round carries a type one call further. */
const ROUNDS = 2;

/** Gives each parameter with no written type the types of the arguments that calls are seen to pass it. */
export function inferParameters(program: Program): void {
  const units = program.units.filter(({ rules }) => rules.infersParameters);
  for (let round = 0; units.length && round < ROUNDS; round++) {
    const given = new Map<Local, Value[]>();
    for (const unit of units) {
      unit.facts.expressions.forEach((call, id) => {
        if (call.kind !== 'call' || !call.args.length || call.spread) return;
        for (const target of unit.targets(id).map(shownTarget)) {
          const { unit: home, declaration } = target.entity;
          if (!home.layout) continue;
          parametersFor(target, call).forEach((parameter, i) => {
            if (!parameter || parameter.variadic) return;
            const local = home.scopes[declaration.body ?? -1]?.locals?.get(parameter.name)?.[0];
            if (local)
              for (const value of optionsOf(unit.value(call.args[i]))) append(given, local, asPassed(value));
          });
        }
      });
    }
    for (const [local, values] of given) {
      // Other callers may pass something of ours, so what is external says nothing.
      const ours = values.filter(
        (value) => (value.kind === 'instance' || value.kind === 'class') && !isForeign(value),
      );
      program.givenValues.set(local, unionOf(ours, units[0]!));
    }
    for (const unit of units) unit.forget();
  }
}

/** The caller's `this` is not the callee's. */
function asPassed(value: Value): Value {
  if (value.kind === 'class') return { kind: 'class', of: asPassed(value.of) };
  return value.kind === 'instance' ? instanceOf(value.type, value.args.map(asPassed)) : value;
}

function shownTarget(target: Target): Target {
  const { unit, declaration } = target.entity;
  return { ...target, entity: unit.entities[declaration.standsFor ?? -1] ?? target.entity };
}
