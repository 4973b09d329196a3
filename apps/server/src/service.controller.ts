import { Controller, Get, Inject, Req } from '@nestjs/common';
import type { Request } from 'express';
import { requireScope } from '@seismo/access/principal';
import { Gateway } from './gateway';

@Controller('v1/service')
export class ServiceController {
  constructor(@Inject(Gateway) private readonly gateway: Gateway) {}

  /** Lets the CLI make sure that a process id is the service's before it trusts or signals it. */
  @Get()
  async identity(@Req() request: Request) {
    requireScope((await this.gateway.admit(request)).principal, 'operator');
    return { pid: process.pid };
  }
}
