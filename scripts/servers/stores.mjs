import { startContainers, dockerRuns } from './containers.mjs';
import { missingPrograms, startProcesses } from './processes.mjs';

/**
 * Starts Neo4j, Elasticsearch and Redis: in containers where Docker runs, else as local processes.
 * Returns `{ env, stop }`, or `{ unavailable }` with the reason when neither can be had.
 */
export async function startStores() {
  if (dockerRuns()) return startContainers();
  const missing = missingPrograms();
  if (missing.length === 0) return startProcesses();
  return { unavailable: `no Docker engine runs, and these programs are missing: ${missing.join(', ')}` };
}
