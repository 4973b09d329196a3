import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { elasticsearchZip, neo4jJars } from './downloads.mjs';
import * as settings from './settings.mjs';

const LOOPBACK = '127.0.0.1';
const NOBODY = { uid: 65534, gid: 65534 };
const START_TIMEOUT_MS = 240_000;

export const missingPrograms = () =>
  ['java', 'mvn', 'unzip', 'redis-server'].filter((program) => spawnSync(program, ['-v']).error);

export async function freePort() {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export async function startProcesses() {
  const root = mkdtempSync(path.join(tmpdir(), 'seismo-servers-'));
  chmodSync(root, 0o755);
  const password = randomUUID();
  const plans = {
    neo4j: await neo4j(root, password),
    elasticsearch: await elasticsearch(root),
    redis: await redis(root),
  };
  const start = (name) => launch(plans[name], path.join(root, `${name}.log`));
  const running = new Map(Object.keys(plans).map((name) => [name, start(name)]));
  const restart = async (name) => {
    await running.get(name).stop();
    await running.set(name, start(name)).get(name).ready;
  };
  const stop = async () => {
    await Promise.all([...running.values()].map((server) => server.stop()));
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  };
  await Promise.all([...running.values()].map((server) => server.ready)).catch(async (error) => {
    await stop();
    throw error;
  });
  const addresses = Object.entries(plans).map(([name, { port }]) => [name, `${LOOPBACK}:${port}`]);
  return { env: settings.clusterEnvironment(Object.fromEntries(addresses), password), stop, restart };
}

function launch({ command, args, options, started }, logFile) {
  const output = openSync(logFile, 'w');
  // Its own process group, because Elasticsearch's launcher starts the server as a child.
  const child = spawn(command, args, { ...options, detached: true, stdio: ['ignore', output, output] });
  const exited = once(child, 'exit');
  const isAlive = () => child.exitCode === null && child.signalCode === null;
  async function waitUntilStarted() {
    for (
      const deadline = Date.now() + START_TIMEOUT_MS;
      isAlive() && Date.now() < deadline;
      await sleep(200)
    ) {
      if (started.test(readFileSync(logFile, 'utf8'))) return;
    }
    throw new Error(`${command} did not start:\n${readFileSync(logFile, 'utf8').slice(-3000)}`);
  }
  async function stop() {
    if (isAlive()) process.kill(-child.pid, 'SIGKILL');
    await exited;
  }
  return { ready: waitUntilStarted(), stop };
}

const lines = (values, separator) =>
  Object.entries(values)
    .map((entry) => `${entry.join(separator)}\n`)
    .join('');

async function neo4j(root, password) {
  const home = path.join(root, 'neo4j');
  const conf = path.join(home, 'conf');
  const port = await freePort();
  mkdirSync(conf, { recursive: true });
  const own = { 'server.bolt.listen_address': `${LOOPBACK}:${port}`, 'server.http.enabled': 'false' };
  writeFileSync(path.join(conf, 'neo4j.conf'), lines({ ...settings.NEO4J_SETTINGS, ...own }, '='));
  const opens = ['java.nio', 'java.io', 'sun.nio.ch'].map(
    (name) => `--add-opens=java.base/${name}=ALL-UNNAMED`,
  );
  const java = [...opens, '-cp', path.join(neo4jJars(), '*')];
  const options = { env: { ...process.env, NEO4J_HOME: home, NEO4J_CONF: conf } };
  execFileSync(
    'java',
    [...java, 'org.neo4j.cli.AdminTool', 'dbms', 'set-initial-password', password],
    options,
  );
  const server = ['org.neo4j.server.CommunityEntryPoint', `--home-dir=${home}`, `--config-dir=${conf}`];
  return {
    command: 'java',
    args: [...java, '-Xmx1500m', ...server, '--console-mode'],
    options,
    port,
    started: /Started\./,
  };
}

async function elasticsearch(root) {
  execFileSync('unzip', ['-q', elasticsearchZip(), '-d', root]);
  const home = path.join(root, `elasticsearch-${settings.ELASTICSEARCH_VERSION}`);
  const port = await freePort();
  const own = { 'network.host': LOOPBACK, 'http.port': port, 'transport.port': await freePort() };
  writeFileSync(
    path.join(home, 'config/elasticsearch.yml'),
    lines({ ...settings.ELASTICSEARCH_SETTINGS, ...own }, ': '),
  );
  // Elasticsearch refuses to run as root.
  const user = process.getuid?.() === 0 ? NOBODY : undefined;
  if (user) execFileSync('chown', ['-R', `${user.uid}:${user.gid}`, home]);
  const properties = spawnSync('java', ['-XshowSettings:properties', '-version'], {
    encoding: 'utf8',
  }).stderr;
  const env = {
    PATH: process.env.PATH,
    ES_JAVA_HOME: /java\.home = (.*)/.exec(properties)[1],
    ES_JAVA_OPTS: settings.ELASTICSEARCH_HEAP,
  };
  const command = path.join(home, 'bin/elasticsearch');
  return { command, args: [], options: { ...user, env, cwd: home }, port, started: /\] started/ };
}

async function redis(root) {
  const port = await freePort();
  const args = ['--bind', LOOPBACK, '--port', String(port), '--dir', root, ...settings.REDIS_ARGUMENTS];
  return { command: 'redis-server', args, port, started: /Ready to accept connections/ };
}
