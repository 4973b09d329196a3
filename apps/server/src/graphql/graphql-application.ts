import {
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { ApolloDriver, type ApolloDriverConfig } from '@nestjs/apollo';
import { NestFactory } from '@nestjs/core';
import { GraphQLModule } from '@nestjs/graphql';
import { ExpressAdapter } from '@nestjs/platform-express';
import express, { type Request, type RequestHandler } from 'express';
import { OPERATIONS } from '@seismo/operations/registry';
import type { Caller } from '../gateway';
import { graphqlSchema, type Context } from './schema';

const MAX_TOKENS = 5000;

/** Serves requests that have been admitted and whose bodies have been read. */
export async function graphqlApplication(): Promise<RequestHandler> {
  const graphql = GraphQLModule.forRoot<ApolloDriverConfig>({
    driver: ApolloDriver,
    schema: graphqlSchema(OPERATIONS),
    context: ({ req }: { req: Request }): Context => ({
      caller: req.res?.locals.caller as Caller,
      operations: 0,
    }),
    graphiql: false,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    parseOptions: { maxTokens: MAX_TOKENS },
    // An APOLLO_KEY in the environment would otherwise send reports off the machine.
    plugins: [
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
    ],
  });
  const handler = express().disable('x-powered-by').disable('etag');
  const root = { module: class GraphqlApplicationModule {}, imports: [graphql] };
  const app = await NestFactory.create(root, new ExpressAdapter(handler), {
    logger: false,
    abortOnError: false,
    bodyParser: false,
  });
  await app.init();
  return handler;
}
