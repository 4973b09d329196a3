export interface Token {
  text: string;
  start: number;
  end: number;
}

const COMMENT = String.raw`\/\/(?:\\\n|.)*|\/\*[^]*?(?:\*\/|$(?![^]))`;
const STRING = String.raw`\b(?:u8|[uUL])?R"(?<fence>[^\s()]{0,16})\([^]*?(?:\)\k<fence>"|$(?![^]))|"(?:\\[^]|[^"\\\n])*"?|(?<![0-9A-Fa-f])'(?:\\.|[^'\\\n]){1,10}'`;
const DIRECTIVE = String.raw`#(?:\\\n|"(?:\\.|[^"\\\n])*"|\/\*[^]*?(?:\*\/|$(?![^]))|.)*`;
const TOKEN = new RegExp(String.raw`${COMMENT}|${STRING}|${DIRECTIVE}|[\w$]+|::|->|\S`, 'g');
const COMMENT_OR_STRING = new RegExp(`${COMMENT}|${STRING}`, 'g');

export const isComment = (text: string): boolean => text.startsWith('//') || text.startsWith('/*');

/** The tokens outside comments. A whole preprocessor directive is one. */
export function tokenise(text: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (!isComment(token)) tokens.push({ text: token, start: index, end: index + token.length });
  }
  return tokens;
}

export const withoutCommentsAndStrings = (text: string): string => text.replace(COMMENT_OR_STRING, ' ');

export function commentsIn({ text, start }: Token): Token[] {
  return [...text.matchAll(COMMENT_OR_STRING)]
    .filter(([match]) => isComment(match))
    .map(({ 0: match, index }) => ({ text: match, start: start + index, end: start + index + match.length }));
}

/** The index of the token that closes the bracket at `open`, or the last before `limit`. */
export function closing(tokens: readonly Token[], open: number, limit = tokens.length): number {
  const opener = tokens[open]!.text;
  const closer = { '(': ')', '[': ']', '{': '}', '<': '>' }[opener];
  let depth = 0;
  for (let index = open; index < limit; index++) {
    const { text } = tokens[index]!;
    if (opener === '<' && text === '(') index = closing(tokens, index, limit);
    else if (text === opener) depth++;
    else if (text === closer && --depth === 0) return index;
  }
  return limit - 1;
}

/** A stretch of text to replace with spaces. */
export interface Span {
  start: number;
  end: number;
  /** The character to write in place of a space. */
  fill?: ';';
}
