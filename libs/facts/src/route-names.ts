import type { CodeSymbol } from './analysis';

/** Stands for a part of a path that cannot be read without running the code. */
export const UNKNOWN_PATH = '{?}';

export function joinPaths(prefix: string, path: string): string {
  if (!path) return prefix;
  return `${prefix.replace(/\/$/, '')}/${path.replace(/^\//, '')}`;
}

/** `keys` holds those of the file's routes so far, and gains the new one. */
export function routeSymbol(
  verb: string,
  path: string,
  { startLine, endLine }: { startLine: number; endLine: number },
  keys: Set<string>,
): CodeSymbol {
  const name = `${verb} ${path || '/'}`;
  let key = name;
  for (let count = 2; keys.has(key); count++) key = `${name}#${count}`;
  keys.add(key);
  return { key, name, qualifiedName: name, kind: 'route', startLine, endLine, exported: true };
}
