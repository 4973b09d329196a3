import type { ExprId } from '@seismo/facts/expression';
import { joinPaths, UNKNOWN_PATH } from '@seismo/facts/route-names';
import type { Mount, Route, RoutePath } from '@seismo/facts/routes';
import { append } from './model';
import { Origins, type Origin } from './origins';
import type { Unit } from './unit';

const MAX_PREFIXES = 32;
const MAX_MOUNT_DEPTH = 200;

/** Where the given files mount each router. */
export class Routers {
  private readonly origins: Origins;
  private readonly ownPrefixes = new Map<Origin, string>();
  private readonly mounts = new Map<Origin, { mount: Mount; unit: Unit }[]>();
  private readonly known = new Map<Origin, string[]>();

  constructor(units: readonly Unit[]) {
    this.origins = new Origins(units);
    for (const unit of units) {
      for (const { router, prefix } of unit.facts.routers) {
        for (const origin of this.origins.of(unit, router))
          this.ownPrefixes.set(origin, textOf(unit, prefix));
      }
      for (const mount of unit.facts.mounts) {
        for (const origin of this.origins.of(unit, mount.child)) append(this.mounts, origin, { mount, unit });
      }
    }
  }

  pathsOf({ router, path, substitutions }: Route, unit: Unit): string[] {
    const text = textOf(unit, path);
    return [
      ...new Set(
        this.prefixesAt(unit, router).map(
          (prefix) => replaced(joinPaths(prefix, text), substitutions) || '/',
        ),
      ),
    ];
  }

  private prefixesAt(unit: Unit, router: ExprId | undefined, depth = 0): string[] {
    if (depth > MAX_MOUNT_DEPTH) return [`/${UNKNOWN_PATH}`];
    const prefixes = this.origins.of(unit, router ?? -1).flatMap((origin) => this.prefixesOf(origin, depth));
    return prefixes.length ? [...new Set(prefixes)].slice(0, MAX_PREFIXES) : [''];
  }

  private prefixesOf(origin: Origin, depth: number): string[] {
    const known = this.known.get(origin);
    if (known) return known;
    // A router that is mounted on itself adds nothing.
    this.known.set(origin, []);
    const own = this.ownPrefixes.get(origin) ?? '';
    const mounted = this.mounts.get(origin)?.flatMap(({ mount, unit }) => {
      const below = joinPaths(textOf(unit, mount.prefix), mount.replacesPrefix ? '' : own);
      return this.prefixesAt(unit, mount.parent, depth + 1).map((above) =>
        replaced(joinPaths(above, below), mount.substitutions),
      );
    });
    this.known.set(origin, mounted ?? [own]);
    return mounted ?? [own];
  }
}

function replaced(path: string, substitutions: Record<string, string> = {}): string {
  return Object.entries(substitutions).reduce((done, [token, value]) => done.replaceAll(token, value), path);
}

/** The text of a string constant, wherever it is declared. */
function textOf(unit: Unit, id: RoutePath | undefined, depth = 0): string {
  if (typeof id === 'string') return id;
  const expression = depth < 8 ? unit.facts.expressions[id ?? -1] : undefined;
  if (!expression) return UNKNOWN_PATH;
  if (expression.kind === 'literal') return expression.text ?? UNKNOWN_PATH;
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
