import { groupBy } from '@seismo/common/collections';
import { Source } from '@seismo/languages/syntax/node';
import { schemaKey } from './names';
import { MODEL_PLUGINS } from './registry';
import { closest } from './services';
import type { MergedTable } from './table';

/** A place where code names a table with no symbol between them. */
export interface Mention {
  /** `sql` for a query's text, else the id of the ORM whose client is called. */
  source: string;
  name: string;
  schema?: string;
  line: number;
}

const STRINGS = String.raw`"""[^]*?"""|'''[^]*?'''|r#"[^]*?"#|<<[<~-]['"]?(?<tag>[A-Z_]+)\b[^]*?^\s*\k<tag>\b|\x60[^\x60]*\x60|@"[^"]*"|"(?:[^"\\]|\\[^])*"|'(?:[^'\\\n]|\\.)*'`;
const COMMENT_OR_STRING = new RegExp(
  String.raw`(?<comment>\/\/.*|\/\*[^]*?\*\/|(?:^|\s)# .*)|${STRINGS}`,
  'gm',
);
const MAY_HOLD_SQL = /\b(?:select|insert|update|delete)\s/i;
// A sentence such as "Select one from users" is no query: it has a capital, and then small letters.
const QUERY =
  /^(?:r#|<<.*|@)?[\s"'`(]*(?:--.*\s+)*(?:with\b[^]*?\bas\s*\(\s*)?(?:(?!Select)[sS][eE][lL][eE][cC][tT]\s[^]*\b(?:from|FROM)|(?:insert|INSERT|replace|REPLACE)\s[^(]*\b(?:into|INTO)|(?:update|UPDATE)\s[^=]+\s(?:set|SET)|delete\s+from|DELETE\s+FROM|WITH\s[^]*\b(?:AS|as)\s*\()/;
const PART = String.raw`\\?["\x60[]?([\p{L}_][\p{L}\w$]*)\\?["\x60\]]?`;
const TABLE_IN_QUERY = new RegExp(
  String.raw`(?<!\b(?:distinct|for|do|key)\s+)\b(?:from|join|into|update)\s+(?:only\s+)?(?:${PART}\.)?${PART}`,
  'giu',
);

export function mentionsIn(path: string, text: string): Mention[] {
  const found: (Omit<Mention, 'line'> & { at: number })[] = [];
  const addQuery = (sql: string, start: number): void => {
    for (const { 1: schema, 2: name, index } of sql.matchAll(TABLE_IN_QUERY))
      found.push({ source: 'sql', name: name!, schema, at: start + index });
  };
  const clients = MODEL_PLUGINS.filter(({ accessor }) => accessor && text.search(accessor) >= 0);
  if (path.endsWith('.sql'))
    addQuery(
      text.replace(/--.*/g, (comment) => ' '.repeat(comment.length)),
      0,
    );
  else if (clients.length > 0 || MAY_HOLD_SQL.test(text)) {
    const code = text.replace(COMMENT_OR_STRING, (token, comment: string | undefined, _tag, at: number) => {
      if (!comment && QUERY.test(token)) addQuery(token, at);
      return comment ? ' '.repeat(token.length) : token;
    });
    for (const { id, accessor } of clients)
      for (const { 1: name, index } of code.matchAll(accessor!))
        found.push({ source: id, name: name!, at: index });
  }
  const source = found.length > 0 ? new Source(text) : undefined;
  return found.map(({ at, ...mention }) => ({ ...mention, line: source!.lineAt(at) }));
}

/** Finds the table that a mention means. Among several services' tables, only its own service's counts. */
export function mentionResolver(
  tables: readonly MergedTable[],
): (mention: Mention, path: string) => MergedTable | undefined {
  const byName = groupBy(tables, ({ name }) => `sql ${name.toLowerCase()}`);
  const byModel = groupBy(
    tables.filter(({ className }) => className),
    ({ source, className }) => `${source} ${className?.toLowerCase()}`,
  );
  return ({ source, name, schema }, path) => {
    const named = (source === 'sql' ? byName : byModel).get(`${source} ${name.toLowerCase()}`) ?? [];
    const fitting = named.filter(
      (table) => !schema || !table.schema || schemaKey(table.schema) === schemaKey(schema),
    );
    const own =
      fitting.length > 1
        ? fitting.filter(({ service }) => !service || path.startsWith(`${service}/`))
        : fitting;
    const exact = own.filter((table) => schemaKey(table.schema) === schemaKey(schema));
    return closest(exact.length > 0 ? exact : own, path, ({ filePath }) => filePath);
  };
}
