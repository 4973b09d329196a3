import type { SymbolRef } from '@seismo/facts/analysis';

export interface RouteFact {
  /** Upper case, or `ANY`. */
  verb: string;
  path: string;
  /** Absent when `path` is already whole. */
  router?: string;
  /** For the framework's own `Mount.finish`. */
  versions?: string[];
  handler?: { ref: SymbolRef; line: number };
  /** The text whose references belong to the route, unless a symbol that starts inside it holds them. */
  inline?: { start: number; end: number; owner?: string };
  startLine: number;
  endLine: number;
}

/** Serves the child's routes under the parent's path and `prefix`. It counts only if the parent is served. */
export interface Mount {
  child: string;
  /** Absent for the server's root. */
  parent?: string;
  prefix: string;
  /** Counts only if no other mount of the child does. */
  isFallback?: boolean;
  /** At the root: the paths at which the server finally serves a route. */
  finish?: (path: string, route: RouteFact) => string[];
}

/** What one file says of HTTP routes. A router is named by its framework and the place where it is made. */
export interface RouteFacts {
  routes: RouteFact[];
  mounts: Mount[];
  /** Those known to be routers, which are served at the root if nothing mounts them. */
  routers: Set<string>;
  /** The files that were read to learn this. */
  filesRead: Set<string>;
}
