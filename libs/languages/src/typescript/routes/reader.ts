import { isDeepStrictEqual } from 'node:util';
import type { BoundFile } from '../bound-file';
import type { Asking } from '../compiler/asking';
import type { Lookup } from '../lookup';
import type { Script } from '../script';
import type { RouteFacts } from './facts';
import { importsAny, type Framework } from './framework';
import { FRAMEWORKS } from './registry';
import { RouteFile } from './route-file';

/** Reads what the files of one snapshot say of routes. Routes that a test makes for itself are left out. */
export class RouteReader {
  private readonly frameworks = new Map<string, Framework[]>();

  constructor(private readonly lookup: Lookup) {
    const scripts = [...lookup.project.scripts.values()].filter(({ holdsTests }) => !holdsTests);
    for (const framework of FRAMEWORKS) {
      const isUsed = scripts.some((script) => importsAny(script, framework.packages));
      for (const script of scripts) {
        if (!framework.concerns(script, isUsed, lookup.project)) continue;
        this.frameworks.set(script.path, [...(this.frameworks.get(script.path) ?? []), framework]);
      }
    }
  }

  /** The files to read again, given those in which a name may have changed its meaning. */
  outdated(
    previous: RouteReader | undefined,
    files: ReadonlyMap<string, BoundFile>,
    stale: ReadonlySet<string>,
  ): string[] {
    const { scripts, imports } = this.lookup.project;
    const layoutChanged = previous?.lookup.project.imports.layout !== imports.layout;
    return [...new Set([...this.frameworks.keys(), ...(previous?.frameworks.keys() ?? [])])].filter(
      (path) =>
        !isDeepStrictEqual(this.frameworks.get(path), previous?.frameworks.get(path)) ||
        (layoutChanged && this.frameworks.get(path)?.some(({ readsLayout }) => readsLayout)) ||
        [...(files.get(path)?.routes?.filesRead ?? [])].some((read) => stale.has(read) || !scripts.has(read)),
    );
  }

  *read(script: Script): Asking<RouteFacts | undefined> {
    const frameworks = this.frameworks.get(script.path);
    const source = frameworks && this.lookup.project.source(script);
    if (!source) return undefined;
    const facts: RouteFacts = { routes: [], mounts: [], routers: new Set(), filesRead: new Set() };
    for (const framework of frameworks) {
      yield* framework.read(new RouteFile(this.lookup, framework.packages, facts, script, source));
    }
    return facts;
  }
}
