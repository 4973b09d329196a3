import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import { namedType } from './names';

const TOKEN = /\$?[\w\\][\w\\-]*|\[\]|\S/g;
const MAX_TAG_LENGTH = 400;
const CLOSERS: Readonly<Record<string, string>> = { '{': '}', '(': ')' };
/** Written with or without a key type; only the value's type matters here. */
const KEYED = /(Collection|Enumerable|Paginator|Iterator|IteratorAggregate|Traversable|Generator)$/;

export interface TypedTag {
  type: ExprId;
  /** The variable or method that follows the type. */
  subject: string | undefined;
}

/** What follows each `@name`, also in its PHPStan and Psalm spellings. */
export function tagTexts(doc: string | undefined, ...names: string[]): string[] {
  if (!doc?.includes('@')) return [];
  return [...doc.matchAll(/@(?:phpstan-|psalm-)?([\w-]+)[ \t]+([^\n]+)/g)]
    .filter(([, name]) => names.includes(name!))
    .map((match) => match[2]!.slice(0, MAX_TAG_LENGTH));
}

export function typedTags(b: FactsBuilder, doc: string | undefined, ...names: string[]): TypedTag[] {
  return tagTexts(doc, ...names).map((text) => typedTag(b, text));
}

export function typedTag(b: FactsBuilder, text: string): TypedTag {
  const tokens: string[] = text.match(TOKEN) ?? [];
  let at = 0;
  const take = (...wanted: string[]): boolean => wanted.includes(tokens[at] ?? '') && ++at > 0;

  const union = (): ExprId => {
    const options: ExprId[] = [];
    do if (!take('null', 'false')) options.push(single());
    while (take('|', '&'));
    return b.either(options);
  };

  const skipGroup = (): void => {
    const opener = tokens[at] ?? '';
    if (!CLOSERS[opener]) return;
    let depth = 0;
    do depth += Number(tokens[at] === opener) - Number(tokens[at] === CLOSERS[opener]);
    while (++at < tokens.length && depth > 0);
  };

  const named = (): ExprId => {
    const name = tokens[at++] ?? '';
    const args: ExprId[] = [];
    if (take('<')) {
      do args.push(union());
      while (take(','));
      take('>');
    }
    skipGroup();
    if (take(':')) single();
    if (args.length > 1 && KEYED.test(name)) args.shift();
    return /^([A-Za-z_\\]|\$this$)/.test(name) ? namedType(b, name, args) : UNKNOWN;
  };

  const single = (): ExprId => {
    take('?');
    const isGrouped = take('(');
    let type = isGrouped ? union() : named();
    if (isGrouped) take(')');
    while (take('[]')) type = b.builtin('array', type);
    return type;
  };

  // `@var $user User` is the older order.
  const leading = /^\$(?!this$)/.test(tokens[0] ?? '') ? tokens[at++] : undefined;
  const type = union();
  while (take('.'));
  return { type, subject: leading ?? tokens[at] };
}

/** A documented type says more than the declared one (`User[]` for `array`), when it can be read. */
export function documentedOr(
  b: FactsBuilder,
  documented: ExprId | undefined,
  declared: ExprId | undefined,
): ExprId | undefined {
  const options = [documented, declared].filter((type): type is ExprId => type !== undefined && type >= 0);
  return options.length > 1 ? b.add({ kind: 'first', options }) : options[0];
}

/** Puts `@template T of Bound` on the scope being filled. */
export function readTemplates(b: FactsBuilder, doc: string | undefined): void {
  for (const text of tagTexts(doc, 'template', 'template-covariant')) {
    const [, name, bound] = /^(\w+)(?:\s+(?:of|as)\s+(.+))?/.exec(text) ?? [];
    if (!name || bound?.startsWith('array-key')) continue;
    (b.currentScope.typeParameters ??= []).push({ name, bounds: bound ? [typedTag(b, bound).type] : [] });
  }
}
