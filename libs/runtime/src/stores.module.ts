import { Inject, Module, type DynamicModule, type OnApplicationShutdown } from '@nestjs/common';
import { DEFAULT_WORKSPACE } from '@seismo/access/principal';
import { prepareStore } from '@seismo/graph/format';
import { openGraph, type StoreAddress } from '@seismo/graph/open-graph';
import { Records } from '@seismo/graph/records';
import { JobQueue } from '@seismo/jobs/job-queue';
import { LocalQueue } from '@seismo/jobs/local-queue';
import type { Services } from '@seismo/operations/operation';
import { openSearch } from '@seismo/search/open-search';
import { Hosts } from '@seismo/sync/hosts/hosts';

export const SERVICES = Symbol('Services');

/** The three adapters of the configured mode, open and laid out. */
@Module({})
export class StoresModule implements OnApplicationShutdown {
  constructor(@Inject(SERVICES) private readonly services: Services) {}

  static async open(address: StoreAddress, graphStarted?: Promise<void>): Promise<DynamicModule> {
    const { cluster } = address.config;
    const queueModule: DynamicModule = cluster
      ? (await import('@seismo/jobs/bull-queue')).bullQueueModule(cluster)
      : {
          module: class LocalQueueModule {},
          providers: [{ provide: JobQueue, useClass: LocalQueue }],
          exports: [JobQueue],
        };
    const useFactory = async (jobs: JobQueue) => {
      await graphStarted;
      return openServices(address, jobs);
    };
    return {
      module: StoresModule,
      global: true,
      imports: [queueModule],
      providers: [{ provide: SERVICES, inject: [JobQueue], useFactory }],
      exports: [SERVICES],
    };
  }

  async onApplicationShutdown(): Promise<void> {
    const { jobs, search, graph } = this.services;
    await Promise.all([jobs.close(), search.close(), graph.close()]);
  }
}

async function openServices(address: StoreAddress, jobs: JobQueue): Promise<Services> {
  const { config } = address;
  const graph = await openGraph(address);
  await prepareStore(graph);
  const records = new Records(graph);
  await records.ensure('Workspace', { id: DEFAULT_WORKSPACE, createdAt: new Date().toISOString() });
  const search = await openSearch(config);
  await Promise.all([search.prepare(), jobs.check()]);
  return { config, graph, records, search, jobs, hosts: new Hosts(config, records) };
}
