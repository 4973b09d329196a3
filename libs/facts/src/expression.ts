/**
 * An index into `FileFacts.expressions`. Ids grow in the order that code runs, which is how a name finds the
 * local in force. Values and written types share the table, since `List<User>.of(x)` is both.
 */
export type ExprId = number;
/** An index into `FileFacts.scopes`. The file's own scope is 0. */
export type ScopeId = number;
/** An index into `FileFacts.declarations`. */
export type DeclarationId = number;

/** Stands for any expression that the table does not describe. */
export const UNKNOWN: ExprId = -1;

/**
 * How a name is used; absent for a read. `type` also limits the lookup to types and namespaces, and
 * `reference` names a function without calling it (`User::name`). `construct` is a call that only a type
 * can answer, whatever else has the name.
 */
export type Use = 'call' | 'write' | 'type' | 'reference' | 'construct';

/** With a `line` it is a reference site and yields an edge. Without, it only carries a type. */
interface Named {
  name: string;
  scope: ScopeId;
  line?: number;
  use?: Use;
}

export interface NameExpr extends Named {
  kind: 'name';
}

export interface MemberExpr extends Named {
  kind: 'member';
  of: ExprId;
  /** For a write, the value. It lets a router be followed through a field. */
  assigned?: ExprId;
}

export interface CallExpr {
  kind: 'call';
  callee: ExprId;
  args: ExprId[];
  /**
   * Beside `args`: the keyword or label of each, `''` for none. A trailing lambda has `'*'` if it goes to the
   * next parameter that takes a function, `'$'` if always to the last.
   */
  labels?: string[];
  /** An argument is unpacked (`*args`), so their number is unknown. */
  spread?: true;
  /** `new T()` or `T{}`: the callee is a type. */
  constructs?: true;
  /** Where a construction stands that names no type, `new()`. */
  site?: { line: number; scope: ScopeId };
  /** Stands where it could be awaited, which decides between an `async` overload and a plain one. */
  mayAwait?: true;
}

export interface LambdaExpr {
  kind: 'lambda';
  /** The number of parameters, or -1 where they are implicit (`it`, `$0`). */
  arity: number;
  result?: ExprId;
}

export type Expr =
  | NameExpr
  | MemberExpr
  | CallExpr
  | LambdaExpr
  /** `List<User>` or `parse::<T>`. */
  | { kind: 'generic'; of: ExprId; args: ExprId[] }
  /** A type of `Language.library` by name, which no declaration can shadow: arrays, maps, primitives. */
  | { kind: 'builtin'; name: string; args?: ExprId[] }
  /** A value of a library type: `'a'`, or `[user]` with the values that give its type arguments. */
  | { kind: 'literal'; type: string; args?: ExprId[]; text?: string }
  /** A value of the written type: a cast, a pattern or a caught exception. */
  | { kind: 'instance'; type: ExprId }
  /** The type of a value: `decltype(x)`, `type(x)`, `x.class`. */
  | { kind: 'typeOf'; of: ExprId }
  /** The type whose values are classes: `type[User]`. */
  | { kind: 'metatype'; of: ExprId }
  /** Any of several values or types: a conditional, a union, or a list of bounds. */
  | { kind: 'either'; options: ExprId[] }
  /** The first option whose value is known: `p->f` is `p.operator->()` if that exists, else `p`. */
  | { kind: 'first'; options: ExprId[] }
  /** Strings joined, for a route's path. It has the type of its first known part. */
  | { kind: 'concat'; parts: ExprId[] }
  /** The type of the parameter that an argument of `call` goes to, for `f(.member)`. */
  | { kind: 'expected'; call: ExprId; index: number }
  /** Several values, or their types. */
  | { kind: 'tuple'; items: ExprId[] }
  /** One of a tuple's items. Item 0 of anything else is the thing itself, unless `exact`. */
  | { kind: 'item'; of: ExprId; index: number; exact?: true }
  /** The type of a function. A lambda passed for one with a `receiver` has it as `this`. */
  | { kind: 'signature'; parameters: ExprId[]; returns?: ExprId; receiver?: ExprId }
  /** A lambda's parameter, typed by the function that the lambda is passed to. */
  | { kind: 'parameter'; lambda: ExprId; index: number }
  /** `this`; the enclosing type (as a return type, the receiver's); and `this` seen from its bases. */
  | { kind: 'self' | 'selfType' | 'super'; scope: ScopeId }
  /** The enclosing namespace, or the one `up` levels above it. */
  | { kind: 'module'; scope: ScopeId; up: number }
  /** The global namespace: `::std`, `\App`, `global::`. */
  | { kind: 'root' }
  /** What `FileFacts.imports[index]` names. */
  | { kind: 'import'; index: number };
