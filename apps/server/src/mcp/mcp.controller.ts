import { All, Controller, Inject, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { SeismoError } from '@seismo/common/errors';
import { Gateway } from '../gateway';

/** MCP over Streamable HTTP, with no sessions, so that any API process can answer any request. */
@Controller('mcp')
export class McpController {
  constructor(@Inject(Gateway) private readonly gateway: Gateway) {}

  @All()
  async handle(@Req() request: Request, @Res() response: Response): Promise<void> {
    const caller = await this.gateway.admit(request);
    if (request.method !== 'POST') {
      response.set('Allow', 'POST');
      throw new SeismoError(
        405,
        'METHOD_NOT_ALLOWED',
        'This endpoint keeps no sessions or streams. Use POST.',
      );
    }
    // Loaded at first use, to keep the service's start short.
    const { answerMcp } = await import('./mcp-server');
    await answerMcp(caller, request, response);
  }
}
