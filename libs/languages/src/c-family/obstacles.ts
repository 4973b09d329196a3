import { closing, type Span, type Token } from './tokens';
import { isMacroName } from './words';

const MAX_TEMPLATE_TOKENS = 200;
const IDENTIFIER = /^[A-Za-z_]\w*$/;
const BESIDE_STRINGS =
  /^(return|co_return|co_yield|throw|case|else|do|extern|operator|asm|volatile|sizeof|and|or|not|_\w*|[uUL]8?|s|sv)$/;
const NOT_CALLED =
  /^(if|while|for|switch|return|sizeof|alignof|_*typeof_*|decltype|typeid|catch|else|do|case)$/;
const AFTER_PARAMETERS = /^(const|noexcept|override|final|and|or)$/;
const BEFORE_TYPE = /^(const|volatile|struct|union|enum|class|typename|register|unsigned|new|return)$/;
const TYPE_ARGUMENT = /^(const )?((struct|union|enum|unsigned) )?\w+( const)?( \*)*$/;

/** What to blank in a run of tokens, wherever it stands, for the grammar to read it. */
export function obstaclesIn(code: readonly Token[]): Span[] {
  const blanks: Span[] = [];
  const at = (index: number) => code[index]?.text ?? '';
  const isString = (index: number) => at(index).startsWith('"');
  for (const [index, token] of code.entries()) {
    const { text } = token;
    // `"%" PRIu64 "\n"`
    if (
      (isString(index - 1) || isString(index + 1)) &&
      at(index - 2) !== 'extern' &&
      at(index + 1) !== '(' &&
      IDENTIFIER.test(text) &&
      !BESIDE_STRINGS.test(text) &&
      (isString(index - 1) || isMacroName(text))
    ) {
      blanks.push(token);
    }
    // `(WINAPI *callback)(int)`
    else if (
      at(index - 1) === '(' &&
      at(index + 1) === '*' &&
      at(index + 3) === ')' &&
      at(index + 4) === '(' &&
      isMacroName(text)
    )
      blanks.push(token);
    // `(object->*method)(x)` is left as a subtraction.
    else if (text === '->' && at(index + 1) === '*')
      blanks.push({ start: token.start + 1, end: code[index + 1]!.end });
    // `template <typename T, ENABLE_IF(…)>`
    else if (text === 'template' && at(index + 1) === '<') blanks.push(...macroParameters(code, index + 1));
    // `new Node*[n]`
    else if (text === '*' && at(index + 1) === '[') blanks.push(token);
  }
  return blanks;
}

function macroParameters(code: readonly Token[], open: number): Span[] {
  const end = closing(code, open, Math.min(code.length, open + MAX_TEMPLATE_TOKENS));
  const first = code
    .slice(open, end)
    .findIndex(
      ({ text }, index) =>
        text === ',' && isMacroName(code[open + index + 1]!.text) && code[open + index + 2]?.text === '(',
    );
  return first > 0 && code[end]!.text === '>' && closing(code, open + first + 2, end) === end - 1
    ? [{ start: code[open + first]!.start, end: code[end]!.start }]
    : [];
}

/** The same for parentheses outside bodies: braces in a macro's arguments, `void *data UNUSED`, `char FAR *p`. */
export function obstaclesInParentheses(code: readonly Token[], open: number, close: number): Span[] {
  const blanks: Span[] = [];
  const at = (index: number) => code[index]?.text ?? '';
  const isWord = (index: number) => IDENTIFIER.test(at(index)) && !BEFORE_TYPE.test(at(index));
  for (let index = open + 1; index < close; index++) {
    const token = code[index]!;
    if (token.text === '{' && at(index - 1) === ',' && isMacroName(at(open - 1))) {
      const start = code[index - 1]!.start;
      index = closing(code, index, close);
      blanks.push({ start, end: code[index]!.end });
    } else if (isMacroName(token.text) && isWord(index - 1) && !isMacroName(at(index - 1))) {
      const followsName =
        (at(index + 1) === ',' || at(index + 1) === ')') && (at(index - 2) === '*' || isWord(index - 2));
      if (followsName || at(index + 1) === '*') blanks.push(token);
    }
  }
  return blanks;
}

/** The same for what can stand only in a function's body, which is `code` from `start` to `end`. */
export function obstaclesInBody(code: readonly Token[], start: number, end: number): Span[] {
  const blanks: Span[] = [];
  const open: { index: number; argument: number; isCall: boolean }[] = [];
  for (let index = start; index < end; index++) {
    const { text } = code[index]!;
    if (text === '(') {
      const before = code[index - 1]!.text;
      open.push({ index, argument: index + 1, isCall: IDENTIFIER.test(before) && !NOT_CALLED.test(before) });
    }
    const group = open.at(-1);
    if (!group && IDENTIFIER.test(text)) blanks.push(...statementMacro(code, index, end));
    if (!group || (text !== ',' && text !== ')')) continue;
    const isFirst = group.argument === group.index + 1;
    // `container_of(p, struct node, link)`, `va_arg(list, const char *)`: the type's name alone is left.
    if (group.isCall && !isFirst && index - group.argument <= 6) {
      const argument = code.slice(group.argument, index);
      if (TYPE_ARGUMENT.test(argument.map((each) => each.text).join(' '))) {
        blanks.push(...argument.filter((each) => /^(const|struct|union|enum|\*)$/.test(each.text)));
      }
    }
    // The grammar takes `(a = b, c)` for a fold expression.
    if (
      !group.isCall &&
      isFirst &&
      text === ',' &&
      code[group.index + 2]!.text === '=' &&
      code[group.index - 1]!.text !== 'for'
    ) {
      blanks.push(code[group.index + 1]!, code[group.index + 2]!);
    }
    group.argument = index + 1;
    if (text === ')') open.pop();
  }
  return blanks;
}

/** A macro that stands for a keyword or a statement: `if CONSTEXPR (a)`, `TRY {`, `for_each(x, list) f(x);`. */
function statementMacro(code: readonly Token[], index: number, limit: number): Span[] {
  const before = code[index - 1]!.text;
  if (before !== ';' && before !== '{' && before !== '}' && before !== 'if') return [];
  const token = code[index]!;
  const at = (offset: number) => code[index + offset]?.text ?? '';
  if (at(1) === '(' && before !== 'if') {
    if (NOT_CALLED.test(token.text)) return [];
    const close = closing(code, index + 1, limit);
    if (at(2) === '.') return isMacroName(token.text) ? [{ start: token.start, end: code[close]!.end }] : [];
    const next = code[close + 1];
    const lacksSemicolon =
      next &&
      IDENTIFIER.test(next.text) &&
      !AFTER_PARAMETERS.test(next.text) &&
      next.start > code[close]!.end;
    return lacksSemicolon ? [{ start: next.start - 1, end: next.start, fill: ';' }] : [];
  }
  // In `U32 const n` the capitals are the type.
  const words = [at(1), at(2), at(3)].filter((word) => word !== 'const' && word !== 'volatile');
  const leadsDeclaration = words.length > 1 && words.slice(0, 2).every((word) => IDENTIFIER.test(word));
  const isKeyword = before === 'if' || at(1) === '{' || leadsDeclaration || NOT_CALLED.test(at(1));
  return isKeyword && isMacroName(token.text) ? [token] : [];
}
