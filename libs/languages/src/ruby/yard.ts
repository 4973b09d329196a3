import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import { constantNamed } from './syntax';

/** The type in `@return [User, nil]`, `@param user [User]` or `@param [Array<User>] users`. */
export function documentedType(
  b: FactsBuilder,
  doc: string | undefined,
  tag: string,
  name?: string,
): ExprId | undefined {
  if (!doc?.includes(`@${tag}`)) return undefined;
  const tags = [...doc.matchAll(/^@(\w+) +(?:(\w+):? +)?\[([^\]\n]+)\](?: +(\w+))?/gm)];
  const written = tags.find(
    ([, kind, before, , after]) => kind === tag && (!name || (before ?? after) === name),
  )?.[3];
  const options = (written?.match(/[\w:#]+(<[^>]*>)?/g) ?? []).map((text) => {
    const element = /^Array<(.*)>$/.exec(text)?.[1];
    if (element) return b.builtin('Array', constantNamed(b, element));
    return text === 'self' ? b.self('selfType') : constantNamed(b, text);
  });
  const known = options.filter((option) => option !== UNKNOWN);
  return known.length && !/\b(Object|Class)\b/.test(written!) ? b.either(known) : undefined;
}
