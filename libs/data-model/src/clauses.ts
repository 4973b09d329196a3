export interface Clause {
  text: string;
  /** Line breaks before it in the text that it was cut from. */
  lineOffset: number;
}

const QUOTED_OR_BRACKET = /'(?:[^'\\]|\\'(?![,)\s])|\\)*'|"(?:[^"\\]|\\[^])*"|`[^`]*`|[()[\]]/g;

/** The text with whatever is inside quotes or brackets blanked, so that a search finds only its top level. */
export function topLevel(text: string): string {
  let [masked, depth] = ['', 0];
  const copyTo = (end: number): void => {
    masked += depth > 0 ? '_'.repeat(end - masked.length) : text.slice(masked.length, end);
  };
  for (const { 0: token, index } of text.matchAll(QUOTED_OR_BRACKET)) {
    copyTo(index);
    if (token === ')' || token === ']') depth--;
    masked +=
      depth > 0
        ? '_'.repeat(token.length)
        : token.replace(/(?<=^[^])[^]+(?=[^]$)/, (inside) => '_'.repeat(inside.length));
    if (token === '(' || token === '[') depth++;
  }
  copyTo(text.length);
  return masked;
}

export const lineBreaksIn = (text: string): number => text.split('\n').length - 1;

/** Cuts at each top-level `separator`, and leaves out empty parts. */
export function splitClauses(text: string, separator = ','): Clause[] {
  let [start, lines] = [0, 0];
  return topLevel(text)
    .split(separator)
    .map(({ length }) => {
      const part = text.slice(start, start + length);
      const lineOffset = lines + lineBreaksIn(part.slice(0, part.length - part.trimStart().length));
      lines += lineBreaksIn(part) + lineBreaksIn(separator);
      start += length + separator.length;
      return { text: part.trim(), lineOffset };
    })
    .filter((clause) => clause.text);
}

/** The text before, inside and after the first top-level pair of round brackets. */
export function aroundBrackets(text: string): { before: string; inside: string; after: string } | undefined {
  const match = /\(_*\)/.exec(topLevel(text));
  if (!match) return undefined;
  const end = match.index + match[0].length;
  return {
    before: text.slice(0, match.index),
    inside: text.slice(match.index + 1, end - 1),
    after: text.slice(end),
  };
}
