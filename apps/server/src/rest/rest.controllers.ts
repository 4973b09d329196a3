import { Controller, Delete, Get, HttpCode, Inject, Param, Post, Req, type Type } from '@nestjs/common';
import type { Request } from 'express';
import { notFound } from '@seismo/common/errors';
import type { Operation } from '@seismo/operations/operation';
import { OPERATIONS, OPERATIONS_BY_NAME } from '@seismo/operations/registry';
import { Gateway } from '../gateway';
import { fieldsOf, inputSchemaOf } from '../json-schemas';
import { openApiDocument } from './openapi';

const ROUTES = { get: Get, post: Post, delete: Delete };

export const restControllers = (): Type[] => OPERATIONS.map(controllerFor);

function controllerFor(operation: Operation): Type {
  const { method, path } = operation.http;
  const Route = ROUTES[method];

  @Controller('v1')
  class OperationController {
    constructor(@Inject(Gateway) private readonly gateway: Gateway) {}

    @Route(path)
    @HttpCode(200)
    async handle(@Req() request: Request) {
      const caller = await this.gateway.admit(request);
      const given =
        method === 'post' ? (request.body as object | undefined) : typed(request.query, operation);
      const input = { ...given, ...request.params };
      return caller.perform(operation, input);
    }
  }
  return OperationController;
}

/** A query string holds only text. What is not a number or a boolean stays text, for validation to name. */
function typed(query: Record<string, unknown>, operation: Operation): Record<string, unknown> {
  const values = { ...query };
  for (const { name, schema } of fieldsOf(inputSchemaOf(operation))) {
    const value = String(values[name]);
    if (schema.type === 'integer' && /^-?\d+$/.test(value)) values[name] = Number(value);
    if (schema.type === 'boolean' && /^(?:true|false)$/.test(value)) values[name] = value === 'true';
  }
  return values;
}

/** Any operation by its name, with its input as the body. The CLI uses it, and so needs no table of routes. */
@Controller('v1/operations')
export class CallController {
  constructor(@Inject(Gateway) private readonly gateway: Gateway) {}

  @Post(':name')
  @HttpCode(200)
  async call(@Param('name') name: string, @Req() request: Request) {
    const caller = await this.gateway.admit(request);
    const operation = OPERATIONS_BY_NAME.get(name);
    if (!operation) {
      throw notFound(
        'UNKNOWN_OPERATION',
        `There is no operation ${name}. Use one of ${[...OPERATIONS_BY_NAME.keys()].join(', ')}.`,
      );
    }
    return caller.perform(operation, request.body);
  }
}

@Controller()
export class OpenApiController {
  @Get('openapi.json')
  document() {
    return openApiDocument(OPERATIONS);
  }
}
