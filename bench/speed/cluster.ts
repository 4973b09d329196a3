import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageRoot } from '@seismo/common/package-root';

interface Cluster {
  env: Record<string, string>;
  stop(): Promise<unknown>;
}

/** The throwaway servers that the tests use. */
export async function startCluster(): Promise<Cluster> {
  const { SEISMO_TEST_CLUSTER: running } = process.env;
  if (running) return { env: JSON.parse(running) as Cluster['env'], stop: async () => {} };
  const script = pathToFileURL(path.join(packageRoot, 'scripts/servers/stores.mjs')).href;
  const { startStores } = (await import(script)) as {
    startStores(): Promise<Cluster | { unavailable: string }>;
  };
  const started = await startStores();
  if ('unavailable' in started) throw new Error(`Cluster mode cannot be timed: ${started.unavailable}.`);
  return started;
}
