// Runs the cluster's three servers until interrupted. Their data is thrown away.
import { startStores } from './stores.mjs';

const { env, stop, unavailable } = await startStores();
if (unavailable) {
  console.error(`Cannot start the servers: ${unavailable}.`);
  process.exit(1);
}
for (const [name, value] of Object.entries(env)) console.log(`export ${name}=${value}`);
console.error('Set these to run Seismo in cluster mode. Ctrl-C stops the servers.');

setInterval(() => {}, 2 ** 30);
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
  process.once(signal, () => stop().then(() => process.exit()));
