import { existsSync, mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import Database from 'libsql';
import type { FileWork } from './file-work';

/** Room for the branches' files besides the default branch's. */
const SPARE_SHARE = 0.25;

/** One repository's work on single files, by blob and path, kept between runs and restarts. It is disposable. */
export class WorkCache {
  private current = new Map<string, FileWork>();
  private unsaved = new Map<string, FileWork>();
  private database?: Database.Database;

  constructor(
    private readonly folder: string,
    private readonly version: string,
  ) {}

  /** Starts a run over these keys, and returns those that have no work yet. */
  begin(keys: readonly string[]): Set<string> {
    const earlier = this.current;
    this.current = new Map();
    const absent = keys.filter((key) => {
      const work = earlier.get(key);
      return !(work && this.current.set(key, work));
    });
    this.using((database) => {
      const rows = database.prepare(
        'SELECT key, work FROM work WHERE key IN (SELECT value FROM json_each(?))',
      );
      for (const { key, work } of rows.all([JSON.stringify(absent)]) as { key: string; work: string }[]) {
        this.current.set(key, JSON.parse(work) as FileWork);
      }
    });
    return new Set(absent.filter((key) => !this.current.has(key)));
  }

  get(key: string): FileWork {
    return this.current.get(key) as FileWork;
  }

  set(key: string, work: FileWork): void {
    this.current.set(key, work);
    this.unsaved.set(key, work);
  }

  /** Writes what is new, and forgets the oldest work that the last run did not use. */
  save(): void {
    if (this.unsaved.size === 0) return;
    this.using((database) =>
      database.transaction(() => {
        const insert = database.prepare('INSERT OR REPLACE INTO work VALUES (?, ?)');
        for (const [key, work] of this.unsaved) insert.run([key, JSON.stringify(work)]);
        const unused = 'SELECT rowid FROM work WHERE key NOT IN (SELECT value FROM json_each(?))';
        database
          .prepare(`DELETE FROM work WHERE rowid IN (${unused} ORDER BY rowid DESC LIMIT -1 OFFSET ?)`)
          .run([JSON.stringify([...this.current.keys()]), Math.ceil(this.current.size * SPARE_SHARE)]);
      })(),
    );
    this.unsaved = new Map();
  }

  close(): void {
    this.database?.close();
    this.database = undefined;
  }

  /** A cache that cannot be used is thrown away, and costs only time. */
  private using(use: (database: Database.Database) => void): void {
    try {
      use((this.database ??= this.open()));
    } catch {
      this.close();
      rmSync(this.folder, { recursive: true, force: true });
    }
  }

  private open(): Database.Database {
    const file = path.join(this.folder, `${this.version}.db`);
    if (!existsSync(file)) rmSync(this.folder, { recursive: true, force: true });
    mkdirSync(this.folder, { recursive: true });
    const database = new Database(file);
    database.exec(
      'PRAGMA busy_timeout = 10000; CREATE TABLE IF NOT EXISTS work (key TEXT PRIMARY KEY, work TEXT)',
    );
    return database;
  }
}
