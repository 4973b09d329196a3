import path from 'node:path';
import { newSecret } from '@seismo/access/keys';
import { readConfig } from '@seismo/common/config';
import { log } from '@seismo/common/log';
import { VERSION } from '@seismo/common/version';
import { GraphHost } from '@seismo/graph/ladybug/supervisor';
import { IndexThreads } from '@seismo/indexing/index-threads';
import { exitOnSignal } from '@seismo/runtime/signals';
import { tuneCompiler } from '@seismo/runtime/tuning';
import { DataFolder } from './data-folder';

/** Runs the service until a signal stops it. */
export async function serve(): Promise<void> {
  const config = readConfig();
  // A cluster's server spends its time decoding the stores' answers, which gains from the full optimiser.
  if (!config.cluster) tuneCompiler();
  const folder = new DataFolder(config.home);

  // These start while the framework loads.
  const host = config.cluster ? undefined : new GraphHost(path.join(config.home, 'graph.db'));
  const graphStarted = host?.start();
  graphStarted?.catch(() => {});
  const address = { config, socketPath: host?.socketPath };
  const threads = config.workers > 0 ? new IndexThreads(address) : undefined;
  threads?.warm();

  let close: (() => Promise<void>) | undefined;
  const stop = async () => {
    await (close ? close() : threads?.close());
    await host?.stop();
    folder.release();
  };
  exitOnSignal(stop);
  try {
    const token = newSecret();
    const { listen } = await import('./application');
    const application = await listen({ address, graphStarted, threads, operatorToken: token });
    close = application.close;
    const { url } = application;
    folder.announce({ pid: process.pid, url, version: VERSION, token });
    log('info', 'Seismo is listening', { url, mode: config.cluster ? 'cluster' : 'embedded' });
    process.send?.('listening');
  } catch (error) {
    await stop();
    throw error;
  }
}
