import { Controller, Get, Inject } from '@nestjs/common';
import type { Services } from '@seismo/operations/operation';
import { SERVICES } from '@seismo/runtime/stores.module';

@Controller()
export class HealthController {
  constructor(@Inject(SERVICES) private readonly services: Services) {}

  @Get('healthz')
  health() {
    return { status: 'ok' };
  }

  @Get('readyz')
  async readiness() {
    const { records, search, jobs } = this.services;
    await Promise.all([records.find('Format'), search.check(), jobs.check()]);
    return { status: 'ready' };
  }
}
