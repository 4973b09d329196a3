import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Database from 'libsql';
import { SeismoError } from '@seismo/common/errors';
import { serviceCardPath, type ServiceCard } from '@seismo/common/home';

/** A data folder that this process owns. The lock is SQLite's, so the system frees it however the process ends. */
export class DataFolder {
  private readonly lock: Database.Database;

  constructor(private readonly home: string) {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    this.lock = new Database(path.join(home, 'owner.lock'));
    try {
      this.lock.exec('PRAGMA busy_timeout = 200; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    } catch {
      throw new SeismoError(409, 'ALREADY_RUNNING', `Another Seismo owns ${home}. Run "seismo stop" first.`);
    }
    rmSync(serviceCardPath(home), { force: true });
  }

  announce(card: ServiceCard): void {
    const draft = `${serviceCardPath(this.home)}.${process.pid}`;
    writeFileSync(draft, JSON.stringify(card), { mode: 0o600 });
    renameSync(draft, serviceCardPath(this.home));
  }

  release(): void {
    rmSync(serviceCardPath(this.home), { force: true });
    this.lock.close();
  }
}
