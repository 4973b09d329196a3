/**
 * Records are what Seismo keeps about itself and its users. They have no scope and no edges,
 * so no traversal can reach them.
 */
export interface RecordTypes {
  Format: { id: string; version: number; layout: string };
  Workspace: { id: string; createdAt: string };
  /** `id` is the SHA-256 of the key. */
  ApiKey: { id: string; workspace: string; name: string | null; scopes: string[]; createdAt: string };
  Connection: Connection;
  Source: Source;
  Head: Head;
  /** A source's recent commits. It has the source's id, and `mark` tells which branch tips it was read from. */
  Activity: { id: string; workspace: string; mark: string; history: History };
  Session: Session;
  /** Noted before its first node is written, so that what a crash leaves behind can be found. */
  Build: { id: string; workspace: string; sourceId: string };
}

/** A repository that a workspace has added. */
export interface Source {
  id: string;
  workspace: string;
  name: string;
  address: string;
  /** Whether the operator added it, and so whether the operator's credentials may be used for it. */
  trusted: boolean;
  connectionId: string | null;
  externalId: string | null;
  checkRequested: string | null;
  lastCheck: Check | null;
  /** When it was last re-indexed by hand. */
  reindexedAt: string | null;
}

export const CONNECTION_KINDS = ['github-app', 'github', 'gitlab'] as const;

/** An account on a code host whose repositories a workspace follows. */
export interface Connection {
  id: string;
  workspace: string;
  kind: (typeof CONNECTION_KINDS)[number];
  account: string;
  accountId: number | null;
  installationId: number | null;
  state: 'active' | 'suspended' | 'removed';
  checkRequested: string | null;
  lastCheck: Check | null;
}

/** A look at the host for changes. */
export interface Check {
  /** The request that it answers. */
  request: string | null;
  at: string;
  error: string | null;
}

export interface History {
  commit: string;
  since: string;
  coversAllBranches: boolean;
  commits: {
    sha: string;
    author: string;
    date: string;
    subject: string;
    paths: string[];
    branch: string | null;
    merged: boolean;
  }[];
}

/** Work that a caller has announced. */
export interface Session {
  id: string;
  workspace: string;
  sourceId: string;
  callerId: string;
  who: string;
  branch: string | null;
  paths: string[];
  startedAt: string;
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
  requestedAt: string;
  /** In a row. */
  failures: number;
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
  Connection: {
    id: 'string',
    workspace: 'string',
    kind: 'string',
    account: 'string',
    accountId: 'integer',
    installationId: 'integer',
    state: 'string',
    checkRequested: 'string',
    lastCheck: 'json',
  },
  Source: {
    id: 'string',
    workspace: 'string',
    name: 'string',
    address: 'string',
    trusted: 'boolean',
    connectionId: 'string',
    externalId: 'string',
    checkRequested: 'string',
    lastCheck: 'json',
    reindexedAt: 'string',
  },
  Activity: { id: 'string', workspace: 'string', mark: 'string', history: 'json' },
  Session: {
    id: 'string',
    workspace: 'string',
    sourceId: 'string',
    callerId: 'string',
    who: 'string',
    branch: 'string',
    paths: 'json',
    startedAt: 'string',
  },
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
    requestedAt: 'string',
    failures: 'integer',
    rebuild: 'boolean',
    lastRun: 'json',
  },
  Build: { id: 'string', workspace: 'string', sourceId: 'string' },
};

export const RECORD_LABELS = Object.keys(RECORD_FIELDS) as RecordLabel[];
