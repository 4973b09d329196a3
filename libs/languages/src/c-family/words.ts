import { closing, type Span, type Token } from './tokens';

/** A piece of a declaration's head: a name with its qualifiers, template arguments and parentheses, or a mark. */
export interface Word extends Span {
  /** The first token's text. */
  text: string;
  kind: 'name' | 'primitive' | 'keyword' | 'mark';
  /** Spelt like a macro. It may still be a type or a function: `DB`, `CRC32`. */
  isMacro: boolean;
  /** For a name, each part of its path: `A` and `f` of `A<T>::f`. */
  path: string[];
  /** The tokens of the parentheses that follow, with the parentheses. */
  parentheses?: readonly Token[];
}

const PRIMITIVES = new Set('void bool char short int long float double signed unsigned auto'.split(' '));
const KEYWORDS = new Set(
  `class struct union enum namespace template typename using typedef static inline extern const volatile constexpr
  consteval constinit virtual explicit friend mutable register thread_local noexcept throw override final try requires
  public protected private alignas`.split(/\s+/),
);
const MACRO = /^(_*[A-Z][A-Z0-9_]+|[A-Z][A-Za-z]+(_[A-Z]{2,})+|__[a-z_]+(?<!_t))$/;
const IDENTIFIER = /^[A-Za-z_$]/;

export const isMacroName = (name: string): boolean => MACRO.test(name);

export function wordsOf(tokens: readonly Token[], from: number, to: number): Word[] {
  const words: Word[] = [];
  const textAt = (index: number) => (index < to ? tokens[index]!.text : '');
  for (let index = from; index < to; index++) {
    const first = index;
    const path = [textAt(index)];
    const { text, start } = tokens[index]!;
    let kind: Word['kind'] = IDENTIFIER.test(text) ? 'name' : 'mark';
    if (KEYWORDS.has(text)) kind = 'keyword';
    if (PRIMITIVES.has(text)) {
      kind = 'primitive';
      while (PRIMITIVES.has(textAt(index + 1))) index++;
    }
    if (text === '[' || text === '(') index = closing(tokens, index, to);
    while (kind === 'name' || text === 'template') {
      if (textAt(index) === 'operator') {
        if (index + 1 < to) index++;
        while (index + 1 < to && textAt(index + 1) !== '(') index++;
        break;
      }
      if (textAt(index + 1) === '<') index = closing(tokens, index + 1, to);
      if (textAt(index + 1) !== '::') break;
      index = Math.min(index + (textAt(index + 2) === '~' ? 3 : 2), to - 1);
      path.push(textAt(index));
    }
    const word: Word = {
      text,
      kind,
      start,
      end: tokens[index]!.end,
      path,
      isMacro: kind === 'name' && index === first && MACRO.test(text),
    };
    // `T (*f)(int)` declares a pointer; those parentheses are not T's.
    if (kind !== 'mark' && kind !== 'primitive' && textAt(index + 1) === '(' && textAt(index + 2) !== '*') {
      const end = closing(tokens, index + 1, to);
      word.parentheses = tokens.slice(index + 1, end + 1);
      word.end = tokens[(index = end)]!.end;
    }
    words.push(word);
  }
  return words;
}
