import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { run } from './measure';

/** A clone to commit to, and for the peer to write its index into. */
export class Copy {
  readonly path = mkdtempSync(path.join(tmpdir(), 'seismo-bench-checkout-'));

  static async of(checkout: string): Promise<Copy> {
    const copy = new Copy();
    await copy.git('clone', '--quiet', '--shared', path.resolve(process.env.INIT_CWD ?? '', checkout), '.');
    return copy;
  }

  async git(...args: string[]): Promise<string> {
    const identity = ['-c', 'user.name=Benchmark', '-c', 'user.email=benchmark@example.com'];
    return (await run('git', [...identity, ...args], process.env, this.path)).trim();
  }

  /** Commits one more function at the end of a TypeScript or JavaScript file, and returns the commit. */
  addFunction(file: string, name: string): Promise<string> {
    appendFileSync(path.join(this.path, file), `\nexport function ${name}() {}\n`);
    return this.commit(file);
  }

  async commit(file: string): Promise<string> {
    await this.git('add', '--', file);
    await this.git('commit', '--quiet', '--no-verify', '--message', 'Edit');
    return this.git('rev-parse', 'HEAD');
  }

  dispose(): void {
    rmSync(this.path, { recursive: true, force: true });
  }
}
