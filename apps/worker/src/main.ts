import 'reflect-metadata';
import { NestFactory } from '@nestjs/core';
import { readConfig } from '@seismo/common/config';
import { SeismoError } from '@seismo/common/errors';
import { log } from '@seismo/common/log';
import { IndexThreads } from '@seismo/indexing/index-threads';
import { IndexingModule } from '@seismo/runtime/indexing.module';
import { exitOnSignal } from '@seismo/runtime/signals';
import { StoresModule } from '@seismo/runtime/stores.module';
import { tuneCompiler } from '@seismo/runtime/tuning';

/** A process that only indexes. Any number of them share a cluster's queue. */
export async function work(): Promise<void> {
  tuneCompiler();
  const config = readConfig();
  if (!config.cluster) {
    throw new SeismoError(
      500,
      'INVALID_CONFIGURATION',
      'A separate worker needs cluster mode. Set NEO4J_URL.',
    );
  }
  const imports = [await StoresModule.open({ config }), IndexingModule.using(new IndexThreads({ config }))];
  const app = await NestFactory.createApplicationContext(
    { module: class WorkerModule {}, imports },
    { logger: false, abortOnError: false },
  );
  exitOnSignal(() => app.close());
  log('info', 'The worker is waiting for jobs');
}
