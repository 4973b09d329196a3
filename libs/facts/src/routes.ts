import type { DeclarationId, ExprId } from './expression';

/**
 * A router is named by any expression. The resolver follows it through variables, fields, imports, returned
 * values and arguments to where it was made, so two files that mean one router agree. A module, class or
 * function can stand as a router too.
 */
export type RouterRef = ExprId;

/** Text, or an expression that leads to a `literal` with `text`. What cannot be read is shown as `{?}`. */
export type RoutePath = string | ExprId;

export interface Route {
  /** Upper case, or `ANY`. */
  verb: string;
  /** In the framework's own notation. Parts are joined with one slash. */
  path: RoutePath;
  /** Absent when `path` is already whole. */
  router?: RouterRef;
  /** Kept only if the router comes from an external name that starts with one of these. */
  requires?: string[];
  /** An expression that names the handler. */
  handler?: ExprId;
  /** The handler, or for an inline one the declaration around it. */
  declaration?: DeclarationId;
  /** If the handler is a class, the method that answers each verb. Each one that it has is a route. */
  methods?: Record<string, string>;
  /** Texts to replace in the full path: `{ '[controller]': 'Users' }`. */
  substitutions?: Record<string, string>;
  startLine: number;
  endLine: number;
}

/** A prefix that a router is made with. */
export interface Router {
  router: RouterRef;
  prefix: RoutePath;
}

/** Serves the child's routes under the parent's path and `prefix`. Two mounts give two routes. */
export interface Mount {
  parent?: RouterRef;
  child: RouterRef;
  prefix: RoutePath;
  /** `prefix` takes the place of the child's own. */
  replacesPrefix?: true;
  /** Texts to replace in the prefix that this mount gives. */
  substitutions?: Record<string, string>;
}
