import {
  Inject,
  Module,
  type DynamicModule,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { IndexJobs } from '@seismo/indexing/index-jobs';
import { IndexThreads } from '@seismo/indexing/index-threads';
import type { Services } from '@seismo/operations/operation';
import { SERVICES } from './stores.module';

/** Makes a process take indexing jobs. */
@Module({})
export class IndexingModule implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly jobs: IndexJobs;

  constructor(
    @Inject(SERVICES) private readonly services: Services,
    @Inject(IndexThreads) threads: IndexThreads,
  ) {
    this.jobs = new IndexJobs(services.records, services.jobs, threads);
  }

  static using(threads: IndexThreads): DynamicModule {
    return { module: IndexingModule, providers: [{ provide: IndexThreads, useValue: threads }] };
  }

  onApplicationBootstrap(): void {
    this.jobs.start(Math.max(this.services.config.workers, 1));
  }

  onModuleDestroy(): Promise<void> {
    return this.jobs.stop();
  }
}
