import { groupBy } from '@seismo/common/collections';
import type { CodeSymbol, FileAnalysis, Reference } from '@seismo/facts/analysis';
import { joinPaths, routeSymbol } from '@seismo/facts/route-names';
import type { BoundFile } from '../bound-file';
import type { Mount, RouteFact } from './facts';

/** A route under each of its full paths. */
export interface Served {
  symbols: CodeSymbol[];
  inline: RouteFact['inline'];
}

type Prefix = { text: string } & Pick<Mount, 'finish'>;

const MAX_PREFIXES = 32;
const MAX_DEPTH = 200;
const ROOT: Prefix[] = [{ text: '' }];

/** Gives each route its full paths, and links its handler to it. Both results are by file. */
export function joinRoutes(files: readonly BoundFile[]) {
  const prefixesOf = mountedPrefixes(files);
  const routes = new Map<string, Served[]>();
  const handlers: [path: string, edge: Reference][] = [];
  for (const { path, routes: facts } of files) {
    const keys = new Set<string>();
    const served = (facts?.routes ?? []).flatMap((route) => {
      const paths = prefixesOf(route.router).flatMap(({ text, finish }) => {
        const whole = joinPaths(text, route.path);
        return (finish?.(whole, route) ?? [whole]).map((each) => each.replace(/(?<=.)\/$/, '') || '/');
      });
      const symbols = [...new Set(paths)].map((each) => routeSymbol(route.verb, each, route, keys));
      for (const { key } of route.handler ? symbols : []) {
        const { ref, line } = route.handler!;
        handlers.push([
          ref.path,
          { type: 'HANDLES', from: ref.key, to: { path, key }, line, via: 'framework' },
        ]);
      }
      return symbols.length > 0 ? [{ symbols, inline: route.inline }] : [];
    });
    if (served.length > 0) routes.set(path, served);
  }
  return { routes, handlers };
}

/** No prefix at all means that the value is not known to be a router. */
function mountedPrefixes(files: readonly BoundFile[]): (router: string | undefined) => Prefix[] {
  const mounts = groupBy(
    files.flatMap(({ routes }) => routes?.mounts ?? []),
    ({ child }) => child,
  );
  const routers = new Set(files.flatMap(({ routes }) => [...(routes?.routers ?? [])]));
  const known = new Map<string, Prefix[]>();

  function prefixesOf(router: string | undefined, depth = 0): Prefix[] {
    if (router === undefined) return ROOT;
    if (known.has(router) || depth > MAX_DEPTH) return known.get(router) ?? [];
    // A router that is mounted on itself adds nothing.
    known.set(router, []);
    const through = (fallbacks: boolean) =>
      (mounts.get(router) ?? [])
        .filter(({ isFallback = false }) => isFallback === fallbacks)
        .flatMap(({ parent, prefix, finish }) =>
          prefixesOf(parent, depth + 1).map((above) => ({
            text: joinPaths(above.text, prefix),
            finish: finish ?? above.finish,
          })),
        );
    let prefixes: Prefix[] = through(false);
    if (prefixes.length === 0) prefixes = through(true);
    if (prefixes.length === 0 && routers.has(router)) prefixes = ROOT;
    const distinct = [...groupBy(prefixes, ({ finish }) => finish).values()].flatMap((same) => [
      ...new Map(same.map((prefix) => [prefix.text, prefix])).values(),
    ]);
    known.set(router, distinct.slice(0, MAX_PREFIXES));
    return known.get(router)!;
  }
  return prefixesOf;
}

/** The file with its routes as symbols, each the source of the references in its inline handlers. */
export function withRoutes({ analysis, ends }: BoundFile, routes: readonly Served[]): FileAnalysis {
  const inline = routes.filter((route) => route.inline).sort((a, b) => b.inline!.start - a.inline!.start);
  // References are in text order, so one sweep keeps the open handlers, innermost last.
  const open: Served[] = [];
  const references = analysis.references.flatMap((reference, index) => {
    const at = ends[index]!;
    while (inline.length > 0 && inline.at(-1)!.inline!.start < at) open.push(inline.pop()!);
    while (open.length > 0 && open.at(-1)!.inline!.end < at) open.pop();
    const innermost = open.at(-1)?.inline;
    if (!innermost || innermost.owner !== reference.from) return reference;
    const holders = open.filter((route) => route.inline!.start === innermost.start);
    return holders.flatMap(({ symbols }) => symbols.map(({ key }) => ({ ...reference, from: key })));
  });
  return {
    ...analysis,
    symbols: [...analysis.symbols, ...routes.flatMap(({ symbols }) => symbols)],
    references,
  };
}
