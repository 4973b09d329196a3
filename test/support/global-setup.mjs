import { startStores } from '../../scripts/servers/stores.mjs';

/** Tests find the cluster's variables in SEISMO_TEST_CLUSTER, as JSON. Set it beforehand to reuse throwaway servers. */
export default async function startCluster() {
  if (process.env.SEISMO_TEST_CLUSTER) return;
  const { env, stop, unavailable } = await startStores();
  if (unavailable) {
    if (process.env.SEISMO_TEST_NO_SKIPS) throw new Error(`The cluster tests cannot run: ${unavailable}.`);
    console.warn(`\nSKIPPED: the contract tests in cluster mode, because ${unavailable}.\n`);
    return;
  }
  process.env.SEISMO_TEST_CLUSTER = JSON.stringify(env);
  globalThis.stopCluster = stop;
}
