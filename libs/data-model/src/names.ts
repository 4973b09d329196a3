import type { TableName } from './migration';

const DEFAULT_SCHEMAS = new Set(['public', 'main', 'dbo']);

export const sameName = (a: string | undefined, b: string | undefined): boolean =>
  a !== undefined && a.toLowerCase() === b?.toLowerCase();

export const sameNames = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((name, at) => sameName(name, b[at]));

/** The schema in lower case, '' for an engine's default one. */
export function schemaKey(schema: string | undefined): string {
  const key = schema?.toLowerCase() ?? '';
  return DEFAULT_SCHEMAS.has(key) ? '' : key;
}

export const tableKey = ({ name, schema }: TableName): string => `${schemaKey(schema)}.${name.toLowerCase()}`;

export const qualifiedName = ({ name, schema }: { name: string; schema?: string | null }): string =>
  schema ? `${schema}.${name}` : name;
