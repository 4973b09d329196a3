export const SYMBOL_KINDS = [
  'function',
  'method',
  'class',
  'interface',
  'type',
  'enum',
  'constant',
  'property',
  'route',
  'entity',
  'decorator',
] as const;
export type SymbolKind = (typeof SYMBOL_KINDS)[number];

export interface CodeSymbol {
  /** Unique in its file and stable when lines move: the qualified name, with a suffix for overloads. */
  key: string;
  /** The bare name. A route's is its verb and full path, `GET /users/:id`. */
  name: string;
  /** The name behind those of its enclosing symbols, `UploadController.create`. No package or file. */
  qualifiedName: string;
  kind: SymbolKind;
  /** The key of the enclosing symbol in the same file. */
  parent?: string;
  /** One line, without default values, initialisers or body. */
  signature?: string;
  /** The documentation comment without its markers. */
  doc?: string;
  /** From 1, inclusive, without the documentation comment. */
  startLine: number;
  endLine: number;
  exported: boolean;
}

export interface SymbolRef {
  path: string;
  key: string;
}

/**
 * Each points from the dependent to what it depends on: a subtype EXTENDS its base, a method OVERRIDES
 * the one it replaces or implements, a class INJECTS its dependency. A handler HANDLES its route.
 */
export const REFERENCE_TYPES = [
  'CALLS',
  'USES',
  'EXTENDS',
  'IMPLEMENTS',
  'OVERRIDES',
  'INJECTS',
  'HANDLES',
] as const;
export type ReferenceType = (typeof REFERENCE_TYPES)[number];

/** What a USES edge does with its target. `value` is a function or class passed without being called. */
export type Access = 'read' | 'write' | 'type' | 'value';

/** How a name was bound. A match of names alone is never one of them. */
export type Via = 'compiler' | 'scope' | 'import' | 'receiver' | 'inheritance' | 'structure' | 'framework';

/** One site in a file. Indexing merges the sites of one type, source and target into one edge. */
export interface Reference {
  type: ReferenceType;
  /** The key of the enclosing symbol; absent outside any symbol, where the edge starts at the file. */
  from?: string;
  to: SymbolRef;
  line: number;
  via: Via;
  access?: Access;
}

export interface FileImport {
  path: string;
  /** `use` when no import names the file: a neighbour's symbol, or one reached through its package. */
  via: 'import' | 'use';
}

/** A call whose target is unknown. Calls known to leave the repository are not among them. */
export interface UnboundCall {
  name: string;
  line: number;
}

/** Everything known about one code file once its names are bound. */
export interface FileAnalysis {
  path: string;
  language: string;
  /** The file's own documentation: a module docstring or leading comment that is not a licence. */
  doc?: string;
  /** Whether the file declares tests by its language's convention. */
  holdsTests: boolean;
  symbols: CodeSymbol[];
  imports: FileImport[];
  references: Reference[];
  unboundCalls: UnboundCall[];
  /** What could not be read, each a sentence naming the cause and the line. */
  warnings: string[];
}
