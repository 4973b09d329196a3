import { camelCase, pascalCase } from 'change-case';
import {
  GraphQLBoolean,
  GraphQLError,
  GraphQLFloat,
  GraphQLInt,
  GraphQLList,
  GraphQLNonNull,
  GraphQLObjectType,
  GraphQLScalarType,
  GraphQLSchema,
  GraphQLString,
  type GraphQLFieldConfig,
  type GraphQLInputType,
  type GraphQLNullableType,
  type GraphQLOutputType,
} from 'graphql';
import { invalidInput } from '@seismo/common/errors';
import type { Operation } from '@seismo/operations/operation';
import { publicError } from '@seismo/operations/perform';
import type { Caller } from '../gateway';
import { fieldsOf, inputSchemaOf, outputSchemaOf, type JsonSchema } from '../json-schemas';

export interface Context {
  caller: Caller;
  /** How many this request has started. */
  operations: number;
}

const MAX_OPERATIONS = 20;
const JSON_VALUE = new GraphQLScalarType({ name: 'JSON', description: 'Any JSON value.' });
const SCALARS: Record<string, GraphQLScalarType> = {
  string: GraphQLString,
  integer: GraphQLInt,
  number: GraphQLFloat,
  boolean: GraphQLBoolean,
};

/** One field for each operation, typed from its schemas. An object's `title` names its type. */
export function graphqlSchema(operations: readonly Operation[]): GraphQLSchema {
  const objects = new Map<string, GraphQLObjectType>();

  function typeOf(given: JsonSchema, required: boolean): GraphQLOutputType {
    // Of "a list or one value" the list is enough, since GraphQL wraps a lone value in one.
    const choices = given.anyOf ?? [given.type].flat().map((type) => ({ ...given, type }));
    const type = nullableTypeOf(choices[0] ?? given) as GraphQLNullableType & GraphQLOutputType;
    return required && !choices.some((choice) => choice.type === 'null') ? new GraphQLNonNull(type) : type;
  }

  function nullableTypeOf(schema: JsonSchema): GraphQLOutputType {
    if (schema.type === 'array') return new GraphQLList(typeOf(schema.items as JsonSchema, true));
    const { title: name } = schema;
    if (!name) return SCALARS[String(schema.type)] ?? JSON_VALUE;
    const type = objects.get(name) ?? new GraphQLObjectType({ name, fields: () => fieldTypes(schema) });
    objects.set(name, type);
    return type;
  }

  const fieldTypes = (object: JsonSchema) =>
    Object.fromEntries(
      fieldsOf(object).map(({ name, schema, required }) => [
        name,
        { type: typeOf(schema, required), description: schema.description },
      ]),
    );

  const fieldFor = (operation: Operation): GraphQLFieldConfig<unknown, Context> => ({
    description: operation.description,
    args: fieldTypes(inputSchemaOf(operation)) as Record<string, { type: GraphQLInputType }>,
    type: typeOf({ ...outputSchemaOf(operation), title: `${pascalCase(operation.name)}Result` }, true),
    resolve: (_, input, context) => resolve(operation, input, context),
  });
  const root = (name: string, members: Operation[]) =>
    new GraphQLObjectType({
      name,
      fields: Object.fromEntries(members.map((op) => [camelCase(op.name), fieldFor(op)])),
    });

  return new GraphQLSchema({
    query: root(
      'Query',
      operations.filter(({ writes }) => !writes),
    ),
    mutation: root(
      'Mutation',
      operations.filter(({ writes }) => writes),
    ),
  });
}

async function resolve(operation: Operation, input: unknown, context: Context): Promise<unknown> {
  try {
    if (++context.operations > MAX_OPERATIONS)
      throw invalidInput(`One request may hold at most ${MAX_OPERATIONS} operations.`);
    return await context.caller.perform(operation, input);
  } catch (thrown) {
    const { message, ...extensions } = publicError(thrown).toJSON();
    throw new GraphQLError(message, { extensions });
  }
}
