import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import * as settings from './settings.mjs';

export const dockerRuns = () =>
  spawnSync('docker', ['info'], { stdio: 'ignore', timeout: 20_000 }).status === 0;

export async function startContainers() {
  const { GenericContainer, Wait } = await import('testcontainers');
  const password = randomUUID();
  const neo4jVariables = Object.entries(settings.NEO4J_SETTINGS).map(([name, value]) => [
    `NEO4J_${name.replaceAll('_', '__').replaceAll('.', '_')}`,
    value,
  ]);
  const plans = [
    new GenericContainer(`neo4j:${settings.NEO4J_VERSION}-community`)
      .withEnvironment({ ...Object.fromEntries(neo4jVariables), NEO4J_AUTH: `neo4j/${password}` })
      .withExposedPorts(7687)
      .withWaitStrategy(Wait.forLogMessage('Started.')),
    new GenericContainer(`elasticsearch:${settings.ELASTICSEARCH_VERSION}`)
      .withEnvironment({ ...settings.ELASTICSEARCH_SETTINGS, ES_JAVA_OPTS: settings.ELASTICSEARCH_HEAP })
      .withExposedPorts(9200)
      .withWaitStrategy(Wait.forHttp('/_cluster/health', 9200)),
    new GenericContainer('redis:7')
      .withCommand(['redis-server', ...settings.REDIS_ARGUMENTS])
      .withExposedPorts(6379),
  ];
  const containers = await Promise.all(plans.map((plan) => plan.withStartupTimeout(180_000).start()));
  const [neo4j, elasticsearch, redis] = containers.map((c) => `${c.getHost()}:${c.getFirstMappedPort()}`);
  return {
    env: settings.clusterEnvironment({ neo4j, elasticsearch, redis }, password),
    stop: () => Promise.all(containers.map((container) => container.stop())),
  };
}
