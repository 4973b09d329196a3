import { execFile, fork, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import neo4j from 'neo4j-driver';
import { temporaryFolder, type Repository } from './repository';

export type Mode = 'embedded' | 'cluster';

export const COMMAND = path.resolve('dist/seismo.js');
export const CLUSTER: Record<string, string> | undefined =
  JSON.parse(process.env.SEISMO_TEST_CLUSTER ?? 'null') ?? undefined;

export const onCluster = CLUSTER ? describe : describe.skip;

/** Runs one suite against both modes. */
export function inBothModes(suite: (mode: Mode) => void): void {
  describe('embedded', () => suite('embedded'));
  onCluster('cluster', () => suite('cluster'));
}

export async function until<T>(probe: () => Promise<T> | T, timeoutMs = 90_000): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(25)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${probe}`);
}

let isClusterClear = false;

/** Earlier test files' repositories are gone, and a worker would keep looking for them. */
async function clearCluster(): Promise<void> {
  isClusterClear = true;
  const driver = neo4j.driver(CLUSTER!.NEO4J_URL, neo4j.auth.basic('neo4j', CLUSTER!.NEO4J_PASSWORD));
  await driver.executeQuery(
    "MATCH (r:Source|Head|Build|Connection|Session) WHERE r.workspace <> 'default' DELETE r",
  );
  await driver.close();
}

/** The built product, with a data folder and a workspace of its own. */
export class Service {
  readonly home = temporaryFolder("it's [odd] ");
  readonly workspace = `w-${randomUUID().slice(0, 8)}`;
  readonly env: Record<string, string>;
  url = '';
  token = '';
  /** It may read and index. */
  key = '';
  log = '';
  child?: ChildProcess;

  constructor(
    readonly mode: Mode,
    env: Record<string, string> = {},
  ) {
    const stores = mode === 'cluster' ? { ...CLUSTER, SEISMO_NAMESPACE: 'test' } : {};
    this.env = { PATH: process.env.PATH!, SEISMO_HOME: this.home, SEISMO_PORT: '0', ...stores, ...env };
  }

  /** One service for the tests of the enclosing block. */
  static forSuite(mode: Mode, env?: Record<string, string>): Service {
    const service = new Service(mode, env);
    beforeAll(() => service.start());
    afterAll(() => service.stop());
    return service;
  }

  async start(): Promise<this> {
    if (this.mode === 'cluster' && !isClusterClear) await clearCluster();
    this.child = fork(COMMAND, ['serve'], { env: this.env, execArgv: [], silent: true });
    this.child.stderr!.on('data', (chunk) => (this.log += chunk));
    const [message] = await Promise.race([once(this.child, 'message'), once(this.child, 'close')]);
    if (message !== 'listening') throw new Error(message?.message ?? this.log);
    ({ url: this.url, token: this.token } = JSON.parse(
      readFileSync(path.join(this.home, 'service.json'), 'utf8'),
    ));
    if (!this.key) {
      await this.request('POST', '/v1/workspaces', { key: this.token, body: { name: this.workspace } });
      this.key = await this.createKey(['knowledge:read', 'index:write']);
    }
    return this;
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    const { child } = this;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    child.kill(signal);
    await once(child, 'exit');
  }

  async createKey(scopes: string[], org = this.workspace): Promise<string> {
    return (await this.operate('create_key', { scopes, org })).key;
  }

  async request(
    method: string,
    route: string,
    { key = this.key, body, headers }: { key?: string; body?: unknown; headers?: object } = {},
  ) {
    const response = await fetch(this.url + route, {
      method,
      headers: {
        'content-type': 'application/json',
        ...(key && { authorization: `Bearer ${key}` }),
        ...headers,
      },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    return { status: response.status, headers: response.headers, body: (await response.json()) as any };
  }

  /** An operation's answer or its error, as the suite's key gets it. */
  async ask(operation: string, input: object = {}, key = this.key): Promise<any> {
    return (await this.request('POST', `/v1/operations/${operation}`, { key, body: input })).body;
  }

  operate(operation: string, input: object = {}): Promise<any> {
    return this.ask(operation, { org: this.workspace, ...input }, this.token);
  }

  /** Indexes as the operator, and returns the repository's status once the run has ended. */
  async index(
    repository: Repository,
    input: { name?: string; branch?: string; rebuild?: boolean; org?: string } = {},
  ) {
    const added = await this.operate('add_repository', { location: repository.path, ...input });
    if (!added.repository) throw new Error(added.message);
    const branch = added.isDefaultBranch ? undefined : input.branch;
    return this.settled({ repositoryId: added.repository.id, branch, org: input.org ?? this.workspace });
  }

  settled(selector: object): Promise<any> {
    return until(async () => {
      const [status] = (await this.operate('list_repos', selector)).repositories ?? [];
      return ['succeeded', 'failed'].includes(status?.lastRun.state) && status;
    });
  }

  async exported(repo: string, input: object = {}): Promise<any[]> {
    return (await this.operate('export_graph', { repo, ...input })).lines.map((line: string) =>
      JSON.parse(line),
    );
  }

  /** Everything in the data folder. */
  storedText(): string {
    const files = readdirSync(this.home, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    return files.map((file) => readFileSync(path.join(file.parentPath, file.name), 'latin1')).join('');
  }

  cli(args: string[], { input = '', cwd = this.home, env = {} } = {}) {
    return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
      const options = { cwd, env: { ...this.env, ...env }, maxBuffer: 2 ** 28 };
      const done = (error: any, stdout: string, stderr: string) =>
        resolve({ code: error?.code ?? 0, stdout, stderr });
      execFile(process.execPath, [COMMAND, ...args], options, done).stdin!.end(input);
    });
  }
}
