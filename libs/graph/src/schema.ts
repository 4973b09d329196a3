import { posix } from 'node:path';
import { stableId } from '@seismo/common/ids';
import { SYMBOL_KINDS, type SymbolKind } from '@seismo/facts/analysis';

/** Raised whenever stored data needs a migration. */
export const FORMAT_VERSION = 1;

export type PropertyType = 'string' | 'integer' | 'boolean' | 'integers' | 'words';

interface ValueOf {
  string: string;
  integer: number;
  boolean: boolean;
  integers: number[];
  /** A list drawn from a fixed vocabulary. */
  words: string[];
}

export const NODE_PROPERTIES = {
  id: 'string',
  name: 'string',
  repo: 'string',
  filePath: 'string',
  startLine: 'integer',
  endLine: 'integer',
  kind: 'string',
  qualifiedName: 'string',
  signature: 'string',
  summary: 'string',
  exported: 'boolean',
  language: 'string',
  isTest: 'boolean',
  holdsTests: 'boolean',
  modulePath: 'string',
  unboundCalls: 'integer',
  importedBy: 'integer',
  overrides: 'boolean',
  mapsTables: 'boolean',
  sites: 'string',
  dataType: 'string',
  nullable: 'boolean',
  primaryKey: 'boolean',
  /** A table's whole description, as JSON. */
  definition: 'string',
} as const satisfies Record<string, PropertyType>;

/** Kept for the stores' own use, and never shown. */
export const STORAGE_PROPERTIES = {
  /** The scope and the id together. */
  uid: 'string',
  scope: 'string',
  digest: 'string',
  /** See dependency-list.ts. */
  dependencies: 'string',
} as const;

export const EDGE_PROPERTIES = {
  via: 'string',
  lines: 'integers',
  access: 'words',
  relations: 'words',
  calls: 'boolean',
} as const satisfies Record<string, PropertyType>;

/** Neo4j cannot index a very long name, and one such value would fail the whole write. */
export const MAX_NAME_LENGTH = 1024;

export const NODE_LABELS = [
  'Repository',
  'Module',
  'File',
  'Symbol',
  'Table',
  'Column',
  'Unbound',
  'Warning',
] as const;
export type NodeLabel = (typeof NODE_LABELS)[number];

export const EDGE_TYPES = {
  CONTAINS: [],
  DEFINES: [],
  IMPORTS: ['via', 'relations', 'calls'],
  CALLS: ['via', 'lines'],
  USES: ['via', 'lines', 'access'],
  EXTENDS: ['via'],
  IMPLEMENTS: ['via'],
  OVERRIDES: ['via'],
  INJECTS: ['via'],
  HANDLES: ['via'],
  MAPS_TO: ['via'],
  QUERIES: ['via', 'lines'],
  REFERENCES: [],
} as const satisfies Record<string, readonly (keyof typeof EDGE_PROPERTIES)[]>;
export type EdgeType = keyof typeof EDGE_TYPES;

type Values<Types extends Record<string, PropertyType>> = {
  -readonly [Name in keyof Types]?: ValueOf[Types[Name]];
};

export interface NodeRef {
  label: NodeLabel;
  id: string;
}

export type NodeProperties = Values<typeof NODE_PROPERTIES> & { dependencies?: string };
export type EdgeProperties = Values<typeof EDGE_PROPERTIES>;

export interface GraphEdge extends EdgeProperties {
  type: EdgeType;
  to: NodeRef;
}

/** A node with the edges that start at it. `digest` covers both, so that a difference is found node by node. */
export interface GraphNode extends NodeRef {
  properties: NodeProperties;
  edges: GraphEdge[];
  digest: string;
}

export const nodeId = (repositoryId: string, label: NodeLabel, path: string, name = ''): string =>
  stableId(repositoryId, label, path, name);

export const moduleName = (folder: string, repositoryName: string): string =>
  posix.basename(folder === '.' ? repositoryName : folder);

export const uidOf = (scope: string, id: string): string => `${scope}/${id}`;

const capitalised = (kind: SymbolKind) => kind.charAt(0).toUpperCase() + kind.slice(1);

/** A symbol's kind is its second label. */
export const KIND_LABELS: ReadonlyMap<string, string> = new Map(
  SYMBOL_KINDS.map((kind) => [kind, capitalised(kind)]),
);
