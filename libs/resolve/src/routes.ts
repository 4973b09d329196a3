import { routeSymbol } from '@seismo/facts/route-names';
import type { Route } from '@seismo/facts/routes';
import type { Edges } from './edges';
import { declaredMember, externalNameOf } from './members';
import type { Entity } from './model';
import { Routers } from './routers';
import type { Program, Unit } from './unit';
import { optionsOf } from './values';

/** Gives each route its full path, and links its handler to it. */
export function addRoutes(program: Program, edgesOf: (unit: Unit) => Edges | undefined): void {
  // A test may make a route or mount a router anywhere, which says nothing of what the application serves.
  const units = program.units.filter(({ facts, rules }) => !facts.holdsTests || rules.inlineTests);
  if (!units.some(({ facts }) => facts.routes.length)) return;
  const routers = new Routers(units);
  for (const unit of units) {
    const edges = edgesOf(unit)!;
    const keys = new Set<string>();
    for (const route of unit.facts.routes.filter((candidate) => isOfFramework(candidate, unit))) {
      for (const path of routers.pathsOf(route, unit)) {
        for (const [verb, handlers] of handlersOf(route, unit)) {
          const symbol = routeSymbol(verb, path, route, keys);
          edges.routes.push(symbol);
          for (const handler of handlers) {
            const own = edgesOf(handler.unit);
            const line = handler.declaration.symbol.startLine;
            own?.references.push({
              type: 'HANDLES',
              from: own.keyOf(handler),
              to: { path: unit.path, key: symbol.key },
              line,
              via: 'framework',
            });
          }
        }
      }
    }
  }
}

function isOfFramework({ requires, router }: Route, unit: Unit): boolean {
  if (!requires) return true;
  return optionsOf(unit.value(router)).some((value) => {
    const name =
      value.kind === 'external' ? value.name : value.kind === 'instance' ? externalNameOf(value) : '';
    return requires.some((prefix) => name.startsWith(prefix));
  });
}

function handlersOf(
  { verb, handler, declaration, methods }: Route,
  unit: Unit,
): [string, readonly Entity[]][] {
  const declared = unit.entities[declaration ?? -1];
  const value = unit.value(handler);
  const byVerb = Object.entries(methods ?? {}).flatMap(
    ([methodVerb, name]): [string, readonly Entity[]][] => {
      const found = declaredMember(value.kind === 'class' ? value.of : value, name, 'call', unit)?.entities;
      return found?.[0]?.unit.layout && (verb === 'ANY' || methodVerb === verb || methodVerb === 'ANY')
        ? [[methodVerb === 'ANY' ? verb : methodVerb, found]]
        : [];
    },
  );
  if (byVerb.length) return byVerb;
  const named = value.kind === 'functions' ? value.candidates : namedBy(unit, handler);
  return [[verb, named.length ? named : declared ? [declared] : []]];
}

/** A handler that a call makes, `login(db)`, is the function called; one that a call wraps is the wrapped one. */
function namedBy(unit: Unit, id: number | undefined): readonly Entity[] {
  const expression = unit.facts.expressions[id ?? -1];
  if (expression?.kind !== 'call')
    return unit.binding(id ?? -1).entities.filter((entity) => entity.unit.layout);
  const wrapped = expression.args.flatMap((arg) => {
    const value = unit.value(arg);
    return value.kind === 'functions'
      ? value.candidates
      : unit.facts.expressions[arg]?.kind === 'call'
        ? namedBy(unit, arg)
        : [];
  });
  return wrapped.length ? wrapped.slice(-1) : namedBy(unit, expression.callee);
}
