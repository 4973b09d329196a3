import { hash } from 'node:crypto';

/** A UUID (version 8) that is a function of its parts, so that ids agree across runs and modes. */
export function stableId(...parts: string[]): string {
  const hex = hash('sha1', parts.join('\0'));
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(13, 16)}-8${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}

/** A short mark that changes when the value does. */
export const digestOf = (value: unknown): string =>
  hash('sha1', JSON.stringify(value), 'base64url').slice(0, 16);
