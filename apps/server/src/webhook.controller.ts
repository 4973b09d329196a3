import { Controller, HttpCode, Inject, Param, Post, Req } from '@nestjs/common';
import type { Request } from 'express';
import { notFound } from '@seismo/common/errors';
import type { Services } from '@seismo/operations/operation';
import { SERVICES } from '@seismo/runtime/stores.module';
import { receiveWebhook } from '@seismo/sync/webhooks';

export const WEBHOOK_PATH = '/v1/webhooks';
/** GitHub sends no payload over 25 MB. */
export const MAX_WEBHOOK_BODY = '26mb';

@Controller(WEBHOOK_PATH)
export class WebhookController {
  constructor(@Inject(SERVICES) private readonly services: Services) {}

  @Post(':sender')
  @HttpCode(202)
  async receive(@Param('sender') sender: string, @Req() request: Request) {
    if (sender !== 'github' && sender !== 'gitlab')
      throw notFound('NOT_FOUND', 'Webhooks come from github or gitlab.');
    const delivery = { header: (name: string) => request.get(name), body: String(request.body ?? '') };
    return { queued: await receiveWebhook(this.services, this.services.config, sender, delivery) };
  }
}
