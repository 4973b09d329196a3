import { Source } from '@seismo/languages/syntax/node';

export interface Statement {
  /** With comments blanked, so that lines are kept. */
  sql: string;
  line: number;
}

const QUOTED_NAME = String.raw`"(?:[^"]|"")*"|\x60[^\x60]*\x60`;
const DOLLAR_QUOTED = String.raw`(?<![\w$])(?<tag>\$\w*\$)[^]*?\k<tag>`;
const ESCAPED_STRING = String.raw`'[^'\\]*(?:\\[^][^'\\]*)*'`;
const COMMENT = String.raw`--.*|\/\*[^]*?\*\/`;
/** What a client takes as a command of its own: psql's and sqlite3's, and the batch separators. */
const CLIENT_LINE = String.raw`^(?:\\\w.*|\.[a-z]+\b(?![.("]).*|go[ \t]*$|\/[ \t]*$)`;

function scanner(mysql: boolean, delimiter: string): RegExp {
  const end = delimiter.replace(/\W/g, '\\$&');
  const strings = mysql ? ESCAPED_STRING : `\\be${ESCAPED_STRING}|'[^']*'|${DOLLAR_QUOTED}`;
  return new RegExp(
    `(?<comment>${COMMENT}|${mysql ? '#.*' : '^#.*'})|^[ \\t]*delimiter[ \\t]+(?<delimiter>\\S+)[ \\t]*$|` +
      `(?<end>${end}|${CLIENT_LINE})|${strings}|${QUOTED_NAME}|(?<unclosed>'|\\/\\*)`,
    'gim',
  );
}

/**
 * Cuts a script into statements as a database's client does, so that each is parsed, or fails, alone.
 * `onUnclosed` hears of a string or comment that never ends.
 */
export function* splitStatements(
  text: string,
  mysql: boolean,
  onUnclosed: (line: number) => void,
): Generator<Statement> {
  const source = new Source(text);
  let pattern = scanner(mysql, ';');
  let [start, copied, sql] = [0, 0, ''];
  for (;;) {
    const match = pattern.exec(text);
    const groups = match?.groups ?? {};
    const at = match?.index ?? text.length;
    if (groups.unclosed) onUnclosed(source.lineAt(at));
    if (groups.comment) {
      sql += text.slice(copied, at) + groups.comment.replace(/.+/g, ' ');
      copied = pattern.lastIndex;
    }
    if (match && !groups.end && !groups.delimiter) continue;

    sql += text.slice(copied, at);
    const body = sql.trimStart();
    const blankLines = sql.slice(0, sql.length - body.length).split('\n').length - 1;
    if (body) yield { sql: body.trimEnd(), line: source.lineAt(start) + blankLines };
    if (!match) return;

    start = pattern.lastIndex;
    if (/^copy\b[^]*\bfrom\s+stdin\b/i.test(body)) {
      const endOfRows = text.indexOf('\n\\.', start);
      start = endOfRows < 0 ? text.length : endOfRows + 3;
    }
    if (groups.delimiter) pattern = scanner(mysql, groups.delimiter);
    [copied, sql, pattern.lastIndex] = [start, '', start];
  }
}
