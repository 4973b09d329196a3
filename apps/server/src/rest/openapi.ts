import { groupBy } from '@seismo/common/collections';
import { VERSION } from '@seismo/common/version';
import type { Operation } from '@seismo/operations/operation';
import { fieldsOf, inputSchemaOf, outputSchemaOf } from '../json-schemas';

const ERROR = {
  type: 'object',
  required: ['statusCode', 'code', 'message', 'details'],
  properties: {
    statusCode: { type: 'integer' },
    code: { type: 'string' },
    message: { type: 'string' },
    details: { type: 'object' },
  },
};

const json = (schema: object) => ({ 'application/json': { schema } });

export function openApiDocument(operations: readonly Operation[]) {
  const paths = [...groupBy(operations, ({ http }) => `/v1${http.path.replace(/:(\w+)/g, '{$1}')}`)].map(
    ([path, group]) => [
      path,
      Object.fromEntries(group.map((operation) => [operation.http.method, describe(operation)])),
    ],
  );
  return {
    openapi: '3.1.0',
    info: { title: 'Seismo', version: VERSION },
    security: [{ key: [] }],
    paths: Object.fromEntries(paths) as object,
    components: { securitySchemes: { key: { type: 'http', scheme: 'bearer' } }, schemas: { Error: ERROR } },
  };
}

function describe(operation: Operation) {
  const { name, description, scope, http } = operation;
  const input = inputSchemaOf(operation);
  const parameters = fieldsOf(input).map((field) => ({
    ...field,
    in: http.path.includes(`:${field.name}`) ? 'path' : 'query',
  }));
  return {
    operationId: name,
    description: `${description} Needs ${scope === 'operator' ? "the operator's token" : `the scope ${scope}`}.`,
    ...(http.method === 'post' ? { requestBody: { required: true, content: json(input) } } : { parameters }),
    responses: {
      200: { description: 'The answer.', content: json(outputSchemaOf(operation)) },
      default: {
        description: 'The cause of a failure, and its fix.',
        content: json({ $ref: '#/components/schemas/Error' }),
      },
    },
  };
}
