import type { CodeSymbol } from './analysis';
import type { DeclarationId, Expr, ExprId, ScopeId } from './expression';
import type { Mount, Route, Router } from './routes';

/** What one file says, with no name bound yet. Plain JSON, and a function of the path and text alone. */
export interface FileFacts {
  path: string;
  language: string;
  doc?: string;
  holdsTests: boolean;
  scopes: Scope[];
  declarations: Declaration[];
  imports: Import[];
  expressions: Expr[];
  routes: Route[];
  routers: Router[];
  mounts: Mount[];
  /** The types that it hands to a dependency container. */
  registered?: ExprId[];
  /** The names that a wildcard import of this file brings, where it lists them. */
  exports?: string[];
  /** Whatever the language's own `layout` needs to know of the file, such as its package clause. */
  notes?: Record<string, string[]>;
  warnings: string[];
}

/**
 * - `file`: its declarations join the namespace that `Layout.moduleOf` gives.
 * - `namespace`: a package clause, namespace or inline module. All scopes of one full name share members.
 * - `type`: a type's body.
 * - `extension`: members written outside their type (`impl`, a Go receiver, `A::f`, `extension`).
 * - `function`: a function's or lambda's parameters and body; `block`: any inner scope.
 */
export type ScopeKind = 'file' | 'namespace' | 'type' | 'extension' | 'function' | 'block';

export interface Scope {
  kind: ScopeKind;
  parent?: ScopeId;
  /** The declaration whose body this is. Edges start at the nearest one that is not hidden. */
  owner?: DeclarationId;
  locals?: Local[];
  typeParameters?: TypeParameter[];
  /** namespace: its name inside the enclosing namespace. */
  name?: string[];
  /** Names outside this scope are out of sight, as in a Rust `mod`. */
  closed?: true;
  /** extension: the type (or namespace) that gains the members. */
  target?: ExprId;
  /** type and extension: in the order that members are looked up. */
  bases?: Base[];
  /** extension: what the target's type parameters, or `Self`, must be for its members to apply. */
  conditions?: { parameter: string; type: ExprId }[];
  /** block: the type that `this` is known to have here. */
  self?: ExprId;
  /** function: the lambda whose body this is. */
  lambda?: ExprId;
}

export interface Local {
  name: string;
  /** In force for expressions with this id or a later one, until the name is bound again. */
  from: ExprId;
  /** The written type, which wins over `value`. */
  type?: ExprId;
  value?: ExprId;
  /** Assigned in a branch, so the earlier value may survive. */
  conditional?: true;
  /** Its place among the parameters of the scope's function; -1 for an extension's receiver. */
  parameter?: number;
}

export interface TypeParameter {
  name: string;
  bounds?: ExprId[];
}

export interface Base {
  type: ExprId;
  /**
   * Absent for plain inheritance, which is EXTENDS or IMPLEMENTS by what the base turns out to be. An
   * `embedded` base lends its members but is never overridden. A name in two `trait` bases binds to neither.
   * The instance members of a `static` base are members of the type itself.
   */
  relation?: 'embedded' | 'trait' | 'static';
}

export interface Parameter {
  name: string;
  /** For a variadic parameter, the type of one argument. */
  type?: ExprId;
  /** The label that a call must give, `''` for none. Absent where arguments go by position or `name`. */
  label?: string;
  optional?: true;
  variadic?: true;
}

/** A `getter` is a function that is used like a field. An `alias` is another name for its `type`. */
export type Role = 'type' | 'alias' | 'function' | 'constructor' | 'getter' | 'variable';

export interface Declaration {
  symbol: CodeSymbol;
  role: Role;
  /** Where the name is declared. */
  scope: ScopeId;
  /** The scope that holds its members, or its parameters and locals. */
  body?: ScopeId;
  /** The name that code finds it by, if not the symbol's: `$count` beside a method `count`. */
  binds?: string;
  /** A variable's written type, a function's return type, or what an alias or named function type stands for. */
  type?: ExprId;
  /** What a variable is assigned, or a function returns. They type it when `type` is absent. */
  values?: ExprId[];
  /** Without the receiver (`self`). */
  parameters?: Parameter[];
  /** The type that an extension function is called on. It is found only where it is in scope. */
  receiver?: ExprId;
  /** The written types of the dependencies that a framework hands to this type or function. */
  injects?: ExprId[];
  /** `injects` holds only if some file lists this type as `registered`. */
  injectsIfRegistered?: true;
  /** Called without an instance, and overrides nothing. */
  static?: true;
  /** Has no body: a member of an interface, or an abstract one. */
  abstract?: true;
  /** Set only where a function may be overloaded on being asynchronous. */
  async?: true;
  /** Overrides no member of a base class, though it may implement an interface's. */
  hides?: true;
  /** The one interface whose member it implements. Code cannot reach it by its own name. */
  implementsOnly?: ExprId;
  /** A type whose name, as a value, is its only instance. */
  singleton?: true;
  /** Neither inherited nor overridden. */
  private?: true;
  /** In sight only in its own file and, unless `private`, where `Layout.sees` says so, as C's `static`. */
  fileLocal?: true;
  /** One part of a type that others of the same full name add to. */
  partial?: true;
  /** A part that is not the type's home. Edges go to it only if the type has no other. */
  reopens?: true;
  /** Announces a function, variable or type that is defined elsewhere. Uses go to the definition. */
  prototype?: true;
  /** Making a value of this type runs no code, so it is a use and not a call. */
  inert?: true;
  /** Has overloads that are out of sight, so a call is bound to it only if no argument speaks against it. */
  oneOfMany?: true;
  /** An interface that any type with its methods implements. */
  structural?: true;
  /** A function's parameter and result types as one text, where matching them exactly matters. */
  shape?: string;
  /** Takes part in resolution but is no symbol: an anonymous class, or a generated accessor. */
  hidden?: true;
  /** For a hidden declaration, the one that its edges go to instead. */
  standsFor?: DeclarationId;
}

export interface Import {
  scope: ScopeId;
  line: number;
  /** The text that the language's `Layout.resolveImport` reads: a file, a URL or a dotted module. */
  from?: string;
  /** The names to follow from there, or from the global namespace. */
  path: string[];
  /** The name that it binds. Absent for a wildcard, and for an include or an import for its effects. */
  as?: string;
  /** Brings in every member of a namespace or type. */
  wildcard?: true;
  /** Others can reach what it binds through this file's namespace. */
  exported?: true;
}

export function emptyFacts(path: string, language: string): FileFacts {
  return {
    path,
    language,
    holdsTests: false,
    scopes: [{ kind: 'file' }],
    declarations: [],
    imports: [],
    expressions: [],
    routes: [],
    routers: [],
    mounts: [],
    warnings: [],
  };
}
