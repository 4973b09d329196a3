import type { Use } from './expression';
import type { FileFacts, Import } from './file-facts';
import type { SourceTree } from './source-tree';

/** What the resolver needs of a language. */
export interface Language {
  id: string;
  /** With the dot. */
  extensions: readonly string[];
  /** Languages of one family see each other's names (C and C++). Defaults to `id`. */
  family?: string;
  /** Whether `layout` reads this file. */
  isManifest?(path: string): boolean;
  /** Reads the manifests once for each resolution. `files` are those of this language's family. */
  layout(files: readonly FileFacts[], tree: SourceTree): Layout;
  rules: Rules;
  library?: Library;
}

/** Places files in their family's tree of namespaces. */
export interface Layout {
  /** The namespace of the file's own scope: `[]` where packages are declared, else a crate, folder or path. */
  moduleOf(file: FileFacts): readonly string[];
  resolveImport(imported: Import, file: FileFacts): ImportTarget;
  /** Names in sight without an import, tried last: a prelude, other crates, global usings. */
  implicitImports?(file: FileFacts): readonly ImplicitImport[];
  /** Whether `from` can see `to`. Asked only to choose among declarations of one full name. */
  sees?(from: string, to: string): boolean;
}

export type ImportTarget =
  /** Followed from the global namespace. A path that leaves the repository's namespaces is external. */
  | { kind: 'absolute'; path: readonly string[]; files?: readonly string[] }
  /** The first name is looked up where the import stands. */
  | { kind: 'relative'; path: readonly string[]; files?: readonly string[] }
  /** Binds nothing, and depends on the files: `#include`, `require`, `mod a;`. */
  | { kind: 'files'; files: readonly string[] }
  | { kind: 'external'; name: string }
  | { kind: 'unknown' };

/** Without `as`, a wildcard. */
export interface ImplicitImport {
  as?: string;
  target: ImportTarget;
}

export interface Rules {
  /** A bare name may be a member of an enclosing type. */
  implicitThis?: boolean;
  /** Functions of one name are told apart by their arguments, also across base types. */
  overloads?: boolean;
  /** A method and a variable may share a name: `a.size` is never the method, `a.size()` is by preference. */
  separateMethods?: boolean;
  /** Code in `A.B` sees the members of `A`. */
  seesOuterNamespaces?: boolean;
  /** A function that is not in sight is looked for in the namespaces of its arguments' types. */
  looksBesideArguments?: boolean;
  /** A local is in force in its whole scope, even before it is assigned. */
  hoistsLocals?: boolean;
  /** A written type may be any variable that holds a class. */
  typesAreValues?: boolean;
  /** `T(x)` is a conversion. Only a call marked `constructs` is a call of the type. */
  callingTypeConverts?: boolean;
  /** A type and its instances have separate members (`static` or not). */
  separateStatics?: boolean;
  /** When a value lacks a member, this method's result is tried: `deref`. */
  forwardsThrough?: string;
  /** The method that runs when an instance is called: `__call__`, `operator()`, `invoke`. */
  callOperator?: string;
  /** The name of a property as an accessor method, or the reverse, for members that another language declares. */
  accessorName?(name: string, use: Use | undefined): string | undefined;
  /** A parameter with no written type takes the types of the arguments that are passed to it. */
  infersParameters?: boolean;
  /** Tests stand beside the code they test, so a file that holds tests may hold the application too. */
  inlineTests?: boolean;
  /** The library type that every type inherits from. */
  rootType?: string;
  /** Library types that an argument of a library type converts to, best first: `{ int: ['long'] }`. */
  conversions?: Readonly<Record<string, readonly string[]>>;
  /** Library types that are never null, and that no type parameter stands for. */
  primitives?: readonly string[];
  /** Library types with no subtypes, which only themselves and `conversions` fit. */
  finalTypes?: readonly string[];
  /** The `literal` type that fits any parameter and adds nothing to a union. */
  nullType?: string;
}

/**
 * The few standard types and functions that chains pass through. A name that the repository does not declare
 * is looked up here by its full name and then by its last part.
 *
 *     types: {
 *       'List<E>: Collection<E>': { get: '(int) => E', size: '() => int', of: '<T>(...T) => List<T>' },
 *       'Stream<T>': { map: '<R>((T) => R) => Stream<R>', filter: '((T) => _) => Self' },
 *       'Entry<K, V>': { key: 'K', pair: '[K, V]' },
 *     },
 *     functions: { make_unique: '<T>(..._) => unique_ptr<T>', cast: '<T>(type T, _) => T' }
 *
 * `_` is unknown, `Self` the receiver, `[A, B]` a tuple, `type T` the class itself, and `T.() => R` a lambda
 * with a receiver. An array gives overloads. A member named `new` also serves as the constructor.
 */
export interface Library {
  types?: Readonly<Record<string, LibraryMembers>>;
  functions?: LibraryMembers;
}

export type LibraryMembers = Readonly<Record<string, string | readonly string[]>>;
