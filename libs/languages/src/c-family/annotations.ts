import { obstaclesInBody, obstaclesInParentheses } from './obstacles';
import { closing, type Span, type Token } from './tokens';
import { type Word, wordsOf } from './words';

const TAGS = new Set(['class', 'struct', 'union', 'enum']);
const ACCESS = new Set(['public', 'protected', 'private']);
/** What no type stands before, so that a macro before it is no type. */
const OPENERS = new Set([
  ...TAGS,
  ...ACCESS,
  ...'namespace template using typedef extern static inline virtual explicit friend constexpr ~'.split(' '),
]);
const DECORATION =
  /^__|API|EXPORT|IMPORT|EXTERN|INLINE|CALL|DECL|DLL|PUBLIC|STATIC|CONSTEXPR|ATTR|DEPRECATED|UNUSED|NODISCARD|NORETURN|BEGIN|END/;

/**
 * The macros that decorate declarations: `class API Foo`, `int n GUARDED_BY(mu)`, `EXTERN(int) f()`. Their
 * definitions are in other files, so they are known by place: a declaration has room for one type and one name.
 */
export function annotationsIn(code: readonly Token[]): Span[] {
  const blanks: Span[] = [];
  const classes = new Set<string>();
  for (let start = 0, index = 0; index <= code.length; index++) {
    const text = code[index]?.text ?? '}';
    if (text === '(') {
      const end = closing(code, index);
      for (const span of obstaclesInParentheses(code, index, end)) blanks.push(span);
      index = end;
    }
    const isLabel = text === ':' && ACCESS.has(code[index - 1]?.text ?? '');
    if (text !== ';' && text !== '{' && text !== '}' && !isLabel) continue;
    const head = new Head(wordsOf(code, start, index), text, blanks, classes);
    if (text === '{' && !head.opensDeclarations) {
      const end = closing(code, index);
      for (const span of obstaclesInBody(code, index, end)) blanks.push(span);
      index = end;
    }
    start = index + 1;
  }
  return blanks;
}

/** What stands before a `;`, `{` or `}` outside function bodies. */
class Head {
  readonly opensDeclarations: boolean;

  constructor(
    private words: Word[],
    terminator: string,
    private readonly blanks: Span[],
    /** The classes declared so far, whose constructors have no room for a type. */
    private readonly classes: Set<string>,
  ) {
    this.dropMacrosBeforeOpeners(terminator === '}');
    const stop = this.words.findIndex(({ text }) => ['=', ':', ',', '->'].includes(text));
    const isAssigned = this.words[stop]?.text === '=';
    if (stop >= 0) this.words = this.words.slice(0, stop);
    const has = (text: string) => this.words.some((word) => word.text === text);
    const isFunction = this.names().some((word) => word.parentheses && !word.isMacro);
    const isTagged = this.words.some(({ text }) => TAGS.has(text));
    const isType =
      isTagged && !isFunction && !isAssigned && !has('*') && (terminator === '{' || has('class'));
    const isLinkage = has('extern') && this.words.at(-1)!.text.startsWith('"');

    this.opensDeclarations = has('namespace') || isLinkage || (isType && !has('enum'));
    if (isType || has('namespace')) {
      for (const word of this.names()) if (word.isMacro && word.parentheses) this.drop(word);
      classes.add(this.keepOne(this.names())?.text ?? '');
    } else if (!has('using')) this.readDeclarator();
  }

  private names(): Word[] {
    return this.words.filter(({ kind }) => kind === 'name' || kind === 'primitive');
  }

  private dropMacrosBeforeOpeners(endsScope: boolean): void {
    let run: Word[] = [];
    for (const word of this.words) {
      if (word.isMacro) run.push(word);
      else {
        if (word.text === 'operator') run = run.filter(({ text }) => DECORATION.test(text));
        if (OPENERS.has(word.text) || word.text === 'operator') run.forEach((macro) => this.drop(macro));
        else if (word.kind !== 'keyword') return;
        if (TAGS.has(word.text) || word.text === 'namespace') return;
        run = [];
      }
    }
    if (endsScope) run.forEach((macro) => this.drop(macro));
  }

  private readDeclarator(): void {
    const names = this.names();
    const last = names.at(-1);
    if (!last) return;
    if (last.isMacro && last.parentheses) {
      const inside = last.parentheses.map(({ text }) => text);
      // `UNUSED(static int f(void))` and `int f OF((int a))` wrap a part of the declaration itself.
      const wrapsAll =
        names.length === 1 &&
        /^\w+ [\w *]+$/.test(inside.slice(1, inside.indexOf('(', 1)).join(' ')) &&
        inside.at(-2) === ')';
      const wrapsParameters =
        names.length > 2 && inside[1] === '(' && !last.text.startsWith('__') && !names.at(-2)!.parentheses;
      if (wrapsAll) return this.unwrap(last);
      // `DEFINE_MAP(name, struct item *);` takes what is neither values nor parameters.
      const takesTypes =
        names.length === 1 &&
        !this.classes.has(last.text) &&
        last.path.length === 1 &&
        /[*,] [,)]/.test(inside.join(' '));
      if (takesTypes) return this.drop(last);
      if (wrapsParameters) {
        this.unwrap(last);
        return this.readType(names.slice(0, -2));
      }
    }
    const place = this.placeOfName(names);
    for (const word of names.slice(place + 1)) if (word.isMacro) this.drop(word);
    const name = names[place];
    const isConstructor =
      name?.parentheses &&
      (name.path.length > 1 ? name.path.at(-1) === name.path.at(-2) : this.classes.has(name.text));
    if (!isConstructor) return this.readType(names.slice(0, place));
    for (const word of names.slice(0, place)) if (word.isMacro) this.drop(word);
  }

  private placeOfName(names: readonly Word[]): number {
    const called = names.findIndex((word) => word.parentheses && !word.isMacro && word.text !== 'decltype');
    if (called >= 0) return called;
    // In `T (*name)(…)` every word is the type's.
    if (this.words.some(({ text }) => text === '(') && !names.at(-1)!.parentheses) return names.length;
    const plain = names.findLastIndex((word) => !word.isMacro);
    const hasType = names
      .slice(0, Math.max(plain, 0))
      .some((word) => !word.isMacro || word.parentheses || !DECORATION.test(word.text));
    return hasType && names[plain]!.kind === 'name' ? plain : names.length - 1;
  }

  private readType(candidates: readonly Word[]): void {
    const type = this.keepOne(candidates);
    // A word too many is a macro however it is spelt: `local int f()`.
    const left = candidates.filter(({ kind }) => kind !== 'mark');
    if (left.length === 2 && left[0]!.kind === 'name' && !this.words.some(({ text }) => text === 'requires'))
      return this.drop(left[0]!);
    if (!type?.isMacro || !type.parentheses) return;
    if (
      type.parentheses.slice(1, -1).every(({ text }) => /^([A-Za-z_]\w*|[*&<>]|::)$/.test(text)) &&
      type.parentheses.length > 2
    )
      this.unwrap(type);
    else if (!type.parentheses.some(({ text }) => text === ',') || DECORATION.test(type.text))
      this.drop(type);
  }

  /** Drops macros until one word is left: first those that look like decoration, then from the left. */
  private keepOne(words: readonly Word[]): Word | undefined {
    const rank = (word: Word) => Number(!DECORATION.test(word.text)) + Number(!word.parentheses);
    const macros = words.filter((word) => word.isMacro).sort((a, b) => rank(a) - rank(b));
    const dropped = new Set(macros.slice(0, Math.max(0, words.length - 1)));
    for (const word of dropped) this.drop(word);
    return words.find((word) => !dropped.has(word));
  }

  private drop(word: Word): void {
    this.blanks.push(word);
    word.kind = 'mark';
  }

  private unwrap({ start, parentheses = [] }: Word): void {
    this.blanks.push({ start, end: parentheses[0]!.end }, parentheses.at(-1)!);
  }
}
