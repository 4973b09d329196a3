import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import path from 'node:path';
import Database from 'libsql';

/** Keeps codegraph from reporting its use. */
export const CODEGRAPH_ENV = { ...process.env, DO_NOT_TRACK: '1' };

const indexFolder = (project: string): string => path.join(project, '.codegraph');

export interface CodegraphCall {
  from: string;
  path: string;
  name: string;
  qualifiedName: string;
}

/** The peer `@colbymchenry/codegraph`, run as its users run it. It writes `.codegraph` into the project. */
export class Codegraph {
  constructor(readonly command = 'codegraph') {}

  version(): string {
    return this.run('--version').trim();
  }

  /** The arguments of a cold index, for a caller that measures the process itself. */
  indexArguments(project: string): string[] {
    return ['init', '--yes', project];
  }

  index(project: string): void {
    this.removeIndex(project);
    this.run(...this.indexArguments(project));
  }

  removeIndex(project: string): void {
    rmSync(indexFolder(project), { recursive: true, force: true });
  }

  /** The calls and constructions in an indexed project. */
  calls(project: string): CodegraphCall[] {
    const database = new Database(path.join(indexFolder(project), 'codegraph.db'));
    try {
      const query = `
        SELECT DISTINCT caller.file_path AS "from", callee.file_path AS path, callee.name,
          callee.qualified_name AS qualifiedName
        FROM edges JOIN nodes caller ON caller.id = edges.source JOIN nodes callee ON callee.id = edges.target
        WHERE edges.kind IN ('calls', 'instantiates')`;
      return database.prepare(query).all() as CodegraphCall[];
    } finally {
      database.close();
    }
  }

  private run(...args: string[]): string {
    return execFileSync(this.command, args, {
      env: CODEGRAPH_ENV,
      encoding: 'utf8',
      maxBuffer: Infinity,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
  }
}
