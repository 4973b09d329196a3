import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import path from 'node:path';

/** By path. Null deletes the file. */
export type Files = Record<string, string | Buffer | null>;

const scratch = mkdtempSync(path.join(tmpdir(), 'seismo-test-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

export const temporaryFolder = (prefix = 'd') => mkdtempSync(path.join(scratch, prefix));

/** A real git repository. */
export class Repository {
  readonly path: string;

  constructor(name: string, files?: Files, branch = 'main') {
    this.path = path.join(temporaryFolder(), name);
    mkdirSync(this.path);
    this.git('init', '--quiet', `--initial-branch=${branch}`);
    if (files) this.commit(files);
  }

  git(...args: string[]): string {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_SYSTEM: devNull };
    return execFileSync('git', [...identity, ...args], {
      cwd: this.path,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  }

  write(files: Files): void {
    for (const [name, content] of Object.entries(files)) {
      const file = path.join(this.path, name);
      mkdirSync(path.dirname(file), { recursive: true });
      if (content === null) rmSync(file, { force: true });
      else writeFileSync(file, content);
    }
  }

  commit(files: Files = {}): string {
    this.write(files);
    this.git('add', '--all', '--force');
    this.git('commit', '--quiet', '--allow-empty', '--message', 'Change');
    return this.head;
  }

  get head(): string {
    return this.git('rev-parse', 'HEAD');
  }
}
