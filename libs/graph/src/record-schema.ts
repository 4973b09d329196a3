/**
 * Records are what Seismo keeps about itself and its users. They have no scope and no edges,
 * so no traversal can reach them.
 */
export interface RecordTypes {
  Format: { id: string; version: number; layout: string };
  Workspace: { id: string; createdAt: string };
  /** `id` is the SHA-256 of the key. */
  ApiKey: { id: string; workspace: string; name: string | null; scopes: string[]; createdAt: string };
  Source: Source;
  Head: Head;
  /** Noted before its first node is written, so that what a crash leaves behind can be found. */
  Build: { id: string; workspace: string; sourceId: string };
}

/** A repository that a workspace has added. */
export interface Source {
  id: string;
  workspace: string;
  name: string;
  address: string;
}

/** The pointer from one branch of a source to the build that serves it. */
export interface Head {
  id: string;
  workspace: string;
  sourceId: string;
  /** Whether it answers calls that name no branch. */
  isDefault: boolean;
  /** Null to follow the remote's default branch, or what is checked out. */
  branch: string | null;
  /** One value, because Neo4j can show a reader part of a commit. */
  published: Publication | null;
  /** Odd while a difference is being committed. */
  stamp: number;
  stampedAt: number | null;
  /** An index is due while these two differ. */
  requested: string;
  completed: string | null;
  /** Whether the next run must write a new build, even for the same commit. */
  rebuild: boolean;
  lastRun: Run | null;
}

export interface Publication {
  /** The scope of its nodes. */
  build: string;
  generation: number;
  commit: string;
  branch: string | null;
  /** Everything besides the commit that the graph depends on. */
  recipe: string;
  syncedAt: string;
  files: number;
  symbols: number;
  languages: Record<string, number>;
  warningCount: number;
  firstWarnings: string[];
}

export interface Run {
  /** The request that it answers. */
  request: string;
  state: 'running' | 'succeeded' | 'failed';
  phase: string;
  /** From 0 to 1. */
  progress: number;
  startedAt: string;
  finishedAt?: string;
  error?: string;
  mode?: 'full' | 'incremental';
  filesParsed?: number;
}

export type RecordLabel = keyof RecordTypes;
export type FieldType = 'string' | 'integer' | 'boolean' | 'json';

export const RECORD_FIELDS: { [Label in RecordLabel]: Record<keyof RecordTypes[Label], FieldType> } = {
  Format: { id: 'string', version: 'integer', layout: 'string' },
  Workspace: { id: 'string', createdAt: 'string' },
  ApiKey: { id: 'string', workspace: 'string', name: 'string', scopes: 'json', createdAt: 'string' },
  Source: { id: 'string', workspace: 'string', name: 'string', address: 'string' },
  Head: {
    id: 'string',
    workspace: 'string',
    sourceId: 'string',
    isDefault: 'boolean',
    branch: 'string',
    published: 'json',
    stamp: 'integer',
    stampedAt: 'integer',
    requested: 'string',
    completed: 'string',
    rebuild: 'boolean',
    lastRun: 'json',
  },
  Build: { id: 'string', workspace: 'string', sourceId: 'string' },
};

export const RECORD_LABELS = Object.keys(RECORD_FIELDS) as RecordLabel[];
