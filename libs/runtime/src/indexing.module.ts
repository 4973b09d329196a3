import {
  Inject,
  Module,
  type DynamicModule,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { IndexThreads } from '@seismo/indexing/index-threads';
import { ThreadedIndexer } from '@seismo/indexing/threaded-indexer';
import type { Services } from '@seismo/operations/operation';
import { Scheduler } from '@seismo/sync/scheduler';
import { SERVICES } from './stores.module';

/** Makes a process take indexing jobs. */
@Module({})
export class IndexingModule implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly scheduler: Scheduler;

  constructor(
    @Inject(SERVICES) services: Services,
    @Inject(IndexThreads) private readonly threads: IndexThreads,
  ) {
    const { config, hosts, records } = services;
    this.scheduler = new Scheduler(services, config, hosts, new ThreadedIndexer(records, threads));
  }

  static using(threads: IndexThreads): DynamicModule {
    return { module: IndexingModule, providers: [{ provide: IndexThreads, useValue: threads }] };
  }

  onApplicationBootstrap(): void {
    this.scheduler.start();
  }

  onModuleDestroy(): Promise<void> {
    this.scheduler.stop();
    return this.threads.close();
  }
}
