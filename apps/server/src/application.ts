import 'reflect-metadata';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { NestFactory } from '@nestjs/core';
import { ExpressAdapter, type NestExpressApplication } from '@nestjs/platform-express';
import { text } from 'express';
import type { Config } from '@seismo/common/config';
import { SeismoError } from '@seismo/common/errors';
import type { StoreAddress } from '@seismo/graph/open-graph';
import type { IndexThreads } from '@seismo/indexing/index-threads';
import { IndexingModule } from '@seismo/runtime/indexing.module';
import { StoresModule } from '@seismo/runtime/stores.module';
import { ErrorFilter } from './error.filter';
import { Gateway, OPERATOR_TOKEN } from './gateway';
import { GraphqlController } from './graphql/graphql.controller';
import { HealthController } from './health.controller';
import { McpController } from './mcp/mcp.controller';
import { originCheck } from './origin-check';
import { CallController, OpenApiController, restControllers } from './rest/rest.controllers';
import { ServiceController } from './service.controller';
import { MAX_WEBHOOK_BODY, WEBHOOK_PATH, WebhookController } from './webhook.controller';

const DEFAULT_PORT = 7411;
const MAX_BODY = '1mb';

export interface ApplicationOptions {
  address: StoreAddress;
  graphStarted?: Promise<void>;
  /** Absent in a process that only answers. */
  threads?: IndexThreads;
  operatorToken: string;
}

export async function listen({ address, graphStarted, threads, operatorToken }: ApplicationOptions) {
  const { config } = address;
  const app = await NestFactory.create<NestExpressApplication>(
    {
      module: class ServerModule {},
      imports: [
        await StoresModule.open(address, graphStarted),
        ...(threads ? [IndexingModule.using(threads)] : []),
      ],
      controllers: [
        HealthController,
        ServiceController,
        WebhookController,
        McpController,
        GraphqlController,
        OpenApiController,
        CallController,
        ...restControllers(),
      ],
      providers: [Gateway, { provide: OPERATOR_TOKEN, useValue: operatorToken }],
    },
    new ExpressAdapter(),
    { logger: false, abortOnError: false, bodyParser: false, forceCloseConnections: true },
  );
  app.disable('x-powered-by').disable('etag').use(originCheck(config));
  // A signature covers the very bytes that were sent.
  app.use(WEBHOOK_PATH, text({ type: () => true, limit: MAX_WEBHOOK_BODY }));
  app.useBodyParser('json', { limit: MAX_BODY }).useGlobalFilters(new ErrorFilter());
  await app.init();

  const server = app.getHttpServer() as Server;
  await bind(server, config).catch(async (error: unknown) => {
    await app.close();
    throw error;
  });
  const { address: bound, port } = server.address() as AddressInfo;
  const host = ['0.0.0.0', '::'].includes(bound) ? '127.0.0.1' : bound.includes(':') ? `[${bound}]` : bound;
  return { url: `http://${host}:${port}`, close: () => app.close() };
}

/** With no port set, a second data folder on one machine takes any free port. */
async function bind(server: Server, { host, port }: Config): Promise<void> {
  const attempt = (number: number) =>
    new Promise<void>((resolve, reject) => server.once('error', reject).listen(number, host, resolve));
  await attempt(port ?? DEFAULT_PORT).catch((error: Error) => {
    if (port === undefined) return attempt(0);
    throw new SeismoError(
      500,
      'PORT_UNAVAILABLE',
      `Cannot listen on ${host}:${port} (${error.message}). Change SEISMO_PORT.`,
    );
  });
}
