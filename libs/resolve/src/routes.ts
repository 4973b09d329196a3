import type { ExprId } from '@seismo/facts/expression';
import type { Mount, Route, RoutePath } from '@seismo/facts/routes';
import type { Edges } from './edges';
import { declaredMember, externalNameOf } from './members';
import { append, type Entity } from './model';
import { Origins, type Origin } from './origins';
import type { Program, Unit } from './unit';
import { optionsOf } from './values';

const MAX_PREFIXES = 32;

/** Gives each route its full path, and links its handler to it. */
export function addRoutes(program: Program, edgesOf: (unit: Unit) => Edges | undefined): void {
  if (!program.units.some(({ facts }) => facts.routes.length)) return;
  const routers = new Routers(program);
  for (const unit of program.units) {
    const edges = edgesOf(unit)!;
    const keys = new Set<string>();
    for (const route of unit.facts.routes.filter((candidate) => isOfFramework(candidate, unit))) {
      const { startLine, endLine } = route;
      for (const path of routers.pathsOf(route, unit)) {
        for (const [verb, handlers] of handlersOf(route, unit)) {
          const name = `${verb} ${path}`;
          let key = name;
          for (let count = 2; keys.has(key); count++) key = `${name}#${count}`;
          keys.add(key);
          edges.routes.push({
            key,
            name,
            qualifiedName: name,
            kind: 'route',
            startLine,
            endLine,
            exported: true,
          });
          for (const handler of handlers) {
            const own = edgesOf(handler.unit);
            const line = handler.declaration.symbol.startLine;
            own?.references.push({
              type: 'HANDLES',
              from: own.keyOf(handler),
              to: { path: unit.path, key },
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

class Routers {
  private readonly origins: Origins;
  private readonly ownPrefixes = new Map<Origin, string>();
  private readonly mounts = new Map<Origin, { mount: Mount; unit: Unit }[]>();
  private readonly known = new Map<Origin, string[]>();

  constructor(program: Program) {
    this.origins = new Origins(program);
    for (const unit of program.units) {
      for (const { router, prefix } of unit.facts.routers) {
        for (const origin of this.origins.of(unit, router))
          this.ownPrefixes.set(origin, this.textOf(prefix, unit));
      }
      for (const mount of unit.facts.mounts) {
        for (const origin of this.origins.of(unit, mount.child)) append(this.mounts, origin, { mount, unit });
      }
    }
  }

  pathsOf({ router, path, substitutions }: Route, unit: Unit): string[] {
    const text = this.textOf(path, unit);
    return [
      ...new Set(
        this.prefixesAt(unit, router).map((prefix) => replaced(join(prefix, text), substitutions) || '/'),
      ),
    ];
  }

  private prefixesAt(unit: Unit, router: number | undefined): string[] {
    const prefixes = this.origins.of(unit, router ?? -1).flatMap((origin) => this.prefixesOf(origin));
    return prefixes.length ? [...new Set(prefixes)].slice(0, MAX_PREFIXES) : [''];
  }

  private prefixesOf(origin: Origin): string[] {
    const known = this.known.get(origin);
    if (known) return known;
    // A router that is mounted on itself adds nothing.
    this.known.set(origin, []);
    const own = this.ownPrefixes.get(origin) ?? '';
    const mounted = this.mounts.get(origin)?.flatMap(({ mount, unit }) => {
      const below = join(this.textOf(mount.prefix, unit), mount.replacesPrefix ? '' : own);
      return this.prefixesAt(unit, mount.parent).map((above) =>
        replaced(join(above, below), mount.substitutions),
      );
    });
    this.known.set(origin, mounted ?? [own]);
    return mounted ?? [own];
  }

  private textOf(path: RoutePath, unit: Unit): string {
    return typeof path === 'string' ? path : textOf(unit, path);
  }
}

function replaced(path: string, substitutions: Record<string, string> = {}): string {
  return Object.entries(substitutions).reduce((done, [token, value]) => done.replaceAll(token, value), path);
}

function join(prefix: string, path: string): string {
  if (!path) return prefix;
  return `${prefix.replace(/\/$/, '')}/${path.replace(/^\//, '')}`;
}

/** The text of a string constant, wherever it is declared. */
function textOf(unit: Unit, id: ExprId | undefined, depth = 0): string {
  const expression = depth < 8 ? unit.facts.expressions[id ?? -1] : undefined;
  if (!expression) return '{?}';
  if (expression.kind === 'literal') return expression.text ?? '{?}';
  if (expression.kind === 'concat')
    return expression.parts
      .slice(0, 8)
      .map((part) => textOf(unit, part, depth + 2))
      .join('');
  const {
    entities: [constant],
    local,
  } = unit.binding(id!);
  const values = constant?.declaration.values;
  return values?.length === 1
    ? textOf(constant!.unit, values[0], depth + 1)
    : textOf(unit, local?.local.value, depth + 1);
}
