import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readConfig } from '@seismo/common/config';
import { serviceCardPath, type ServiceCard } from '@seismo/common/home';
import { packageRoot } from '@seismo/common/package-root';
import { openGraph } from '@seismo/graph/open-graph';
import { Records } from '@seismo/graph/records';
import { costOf, run, type Cost } from './measure';

export const COMMAND = path.join(packageRoot, 'dist/seismo.js');
export const REPO = 'bench/subject';

/** Seismo with a new data folder, driven through its command. */
export class Instance {
  readonly home = mkdtempSync(path.join(tmpdir(), 'seismo-bench-'));
  readonly env: Record<string, string>;

  /** `stores` is empty for embedded mode. */
  constructor(stores: Record<string, string>) {
    this.env = { PATH: process.env.PATH ?? '', SEISMO_HOME: this.home, SEISMO_PORT: '0', ...stores };
  }

  get card(): ServiceCard {
    return JSON.parse(readFileSync(serviceCardPath(this.home), 'utf8')) as ServiceCard;
  }

  cli(...args: string[]): Promise<string> {
    return run(process.execPath, [COMMAND, ...args], this.env);
  }

  /** On a new instance this includes starting the service. */
  index(checkout: string): Promise<Cost> {
    return costOf(process.execPath, [COMMAND, 'index', checkout, '--name', REPO], this.env);
  }

  async update(checkout: string, ...options: string[]): Promise<{ mode: string }> {
    return JSON.parse(await this.cli('index', checkout, '--name', REPO, '--json', ...options)) as {
      mode: string;
    };
  }

  async ask<Answer>(operation: string, input: object): Promise<Answer> {
    const { url, token } = this.card;
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const response = await fetch(`${url}/v1/operations/${operation}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(input),
    });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as Answer;
  }

  async dispose(): Promise<void> {
    if (this.env.NEO4J_URL) {
      await this.cli('remove', REPO);
      // The sweep belongs to this run, not to the next one's time.
      await untilSwept(this.env);
    }
    await this.cli('stop');
    rmSync(this.home, { recursive: true, force: true });
  }
}

async function untilSwept(env: Record<string, string>): Promise<void> {
  const graph = await openGraph({ config: readConfig(env) });
  while ((await new Records(graph).find('Build', { workspace: 'default' })).length > 0) await sleep(200);
  await graph.close();
}
