/** The code in a template, each piece on the line where it was. `codeOf` gives a match's code, or nothing. */
export function codeInTemplate(
  text: string,
  pieces: RegExp,
  codeOf: (match: RegExpExecArray) => string,
): string {
  const lineEnds = (part: string): string => part.replace(/[^\n]+/g, '');
  let code = '';
  let at = 0;
  for (const match of text.matchAll(pieces)) {
    code += lineEnds(text.slice(at, match.index)) + (codeOf(match) || lineEnds(match[0]));
    at = match.index + match[0].length;
  }
  return code;
}
