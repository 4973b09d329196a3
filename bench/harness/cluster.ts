import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Option } from 'commander';
import { packageRoot } from '@seismo/common/package-root';

/** The stores of one mode. `env` is empty for embedded mode. */
export interface Stores {
  mode: string;
  env: Record<string, string>;
  /** Kills a server and starts it again on its data. Only for servers that were started as local processes. */
  restart?(server: string): Promise<void>;
}

type Started = Omit<Stores, 'mode'> & { stop(): Promise<unknown> };

export const modesOption = () =>
  new Option('--modes <modes...>').choices(['embedded', 'cluster']).default(['embedded', 'cluster']);

export async function inEachMode(modes: string[], work: (stores: Stores) => Promise<void>): Promise<void> {
  for (const mode of modes) {
    const cluster = mode === 'cluster' ? await startCluster() : undefined;
    try {
      await work({ env: {}, ...cluster, mode });
    } finally {
      await cluster?.stop();
    }
  }
}

/** The throwaway servers that the tests use. */
async function startCluster(): Promise<Started> {
  const { SEISMO_TEST_CLUSTER: running } = process.env;
  if (running) return { env: JSON.parse(running) as Started['env'], stop: async () => {} };
  const script = pathToFileURL(path.join(packageRoot, 'scripts/servers/stores.mjs')).href;
  const { startStores } = (await import(script)) as {
    startStores(): Promise<Started | { unavailable: string }>;
  };
  const started = await startStores();
  if ('unavailable' in started) throw new Error(`Cluster mode cannot be measured: ${started.unavailable}.`);
  return started;
}
