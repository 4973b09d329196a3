import * as z from 'zod';
import type { Operation } from '@seismo/operations/operation';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

const made = new WeakMap<z.ZodObject, JsonSchema>();

function jsonSchemaOf(schema: z.ZodObject): JsonSchema {
  let json = made.get(schema);
  if (!json) {
    // As input, an output schema allows more fields, so that adding one breaks no client.
    json = z.toJSONSchema(schema, {
      io: 'input',
      override({ jsonSchema }) {
        if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
        if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      },
    });
    delete json.$schema;
    made.set(schema, json);
  }
  return json;
}

export const inputSchemaOf = ({ input }: Operation): JsonSchema => jsonSchemaOf(input);
export const outputSchemaOf = ({ output }: Operation): JsonSchema => jsonSchemaOf(output);

export const fieldsOf = ({ properties = {}, required = [] }: JsonSchema) =>
  Object.entries(properties as Record<string, JsonSchema>).map(([name, schema]) => ({
    name,
    schema,
    required: required.includes(name),
  }));
