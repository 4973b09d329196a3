import { Inject, Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { Authenticator } from '@seismo/access/keys';
import type { Principal } from '@seismo/access/principal';
import type { Operation, Services } from '@seismo/operations/operation';
import { perform } from '@seismo/operations/perform';
import { SERVICES } from '@seismo/runtime/stores.module';

export const OPERATOR_TOKEN = Symbol('OperatorToken');

export interface Caller {
  principal: Principal;
  perform(operation: Operation, input: unknown, budgetBytes?: number): Promise<Record<string, unknown>>;
}

/** All that an interface can do: admit a request, then perform operations as its caller. */
@Injectable()
export class Gateway {
  private readonly authenticator: Authenticator;

  constructor(
    @Inject(SERVICES) private readonly services: Services,
    @Inject(OPERATOR_TOKEN) operatorToken: string,
  ) {
    this.authenticator = new Authenticator(services.records, operatorToken);
  }

  async admit(request: Request): Promise<Caller> {
    const principal = await this.authenticator.authenticate(request.headers.authorization);
    return {
      principal,
      perform: (operation, input, budgetBytes) =>
        perform(operation, input, principal, this.services, budgetBytes),
    };
  }
}
