import { All, Controller, Inject, Next, Req, Res } from '@nestjs/common';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { Gateway } from '../gateway';

@Controller('graphql')
export class GraphqlController {
  private endpoint?: Promise<RequestHandler>;

  constructor(@Inject(Gateway) private readonly gateway: Gateway) {}

  @All()
  async handle(
    @Req() request: Request,
    @Res() response: Response,
    @Next() next: NextFunction,
  ): Promise<void> {
    response.locals.caller = await this.gateway.admit(request);
    // Apollo takes as long to load as the rest of the service, so it waits for its first request.
    this.endpoint ??= import('./graphql-application').then(({ graphqlApplication }) => graphqlApplication());
    await (
      await this.endpoint
    )(request, response, next);
  }
}
