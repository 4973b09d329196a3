import { noCase } from 'change-case';
import { languageOf } from '@seismo/languages/registry';
import type { SyntaxNode } from '@seismo/languages/syntax/node';
import { isScript } from '@seismo/languages/typescript/files';
import type { ModelPlugin } from '../plugin';
import { DDL, HOLE, readDdl } from './ddl';
import { dialectOf } from './dialect';
import { sqlMigration, type SqlFacts } from './sql-files';

interface StringFacts extends SqlFacts {
  /** The file also changes tables through a schema builder, or by SQL that could not be read. */
  incomplete: boolean;
  revision?: string;
  follows: string[];
}

const MIGRATION_FOLDER = /(^|\/)([\w.-]*migrat(ions?|e)|alembic)\//i;
const BUILDER_CALL =
  /\b(?:add|drop|change|remove|rename|alter|create)_?(?:column|table|field|model)s?(?:\(|\s+[:"'])/i;
const STRING = /string(_literal|_expression)?$|^heredoc(_body)?$|^text_block$|^nowdoc$/;
const INTERPOLATION = /substitution|interpolat(ion|ed_expression)$|^variable_name$/;
const DOWN = /^(down|downgrade|rollback|revert|reverse|undo|backwards?)\b|\b(down|downgrade|rollback)$/;
const ESCAPES: Record<string, string> = { n: ' ', r: ' ', t: ' ', '\n': '\n' };

/** SQL written as strings in the code of a migrations folder, in any language. */
export const sqlStrings: ModelPlugin<StringFacts> = {
  id: 'sql-strings',
  extensions: [
    '.ts',
    '.mts',
    '.cts',
    '.js',
    '.mjs',
    '.cjs',
    '.py',
    '.go',
    '.rb',
    '.java',
    '.kt',
    '.cs',
    '.rs',
    '.php',
  ],
  grammar: (path) =>
    isScript(path) ? '@repomix/tree-sitter-wasms/out/tree-sitter-typescript.wasm' : languageOf(path)?.grammar,
  marker: (text, path) =>
    MIGRATION_FOLDER.test(path) &&
    !/(Snapshot|\.Designer)\.cs$/.test(path) &&
    (DDL.test(text) || BUILDER_CALL.test(text) || text.includes('down_revision')),

  async extract(file) {
    const { path, text } = file;
    const strings = DDL.test(text) ? forwardStrings(file.root).filter(({ sql }) => DDL.test(sql)) : [];
    const dialect = dialectOf(path, strings.map(({ sql }) => sql).join('\n'));
    let incomplete = BUILDER_CALL.test(text);
    const warn: typeof file.warn = (line, message) => {
      incomplete = true;
      file.warn(line, message);
    };
    const changes = [];
    for (const { sql, line } of strings) changes.push(...(await readDdl(sql, line, dialect, warn)));
    const quotedIn = (name: string): string[] =>
      new RegExp(`^${name}\\b[^=\\n]*=(.*)`, 'm').exec(text)?.[1]?.match(/(?<=['"])[^'", ]+(?=['"])/g) ?? [];
    return {
      dialect,
      changes,
      incomplete,
      revision: quotedIn('revision')[0],
      follows: quotedIn('down_revision'),
    };
  },

  build(files) {
    const depths = revisionDepths(files.map(({ facts }) => facts));
    return {
      migrations: files.map(({ path, facts }) => ({
        ...sqlMigration(path, facts),
        incomplete: facts.incomplete,
        order: facts.revision && depths.get(facts.revision)?.toString(),
      })),
    };
  },
};

/** Where each revision names the ones before it, its place is the length of the longest chain to it. */
function revisionDepths(files: StringFacts[]): Map<string, number> {
  const follows = new Map(files.map((file) => [file.revision, file.follows]));
  const depths = new Map<string, number>();
  const depthOf = (revision: string): number => {
    if (!depths.has(revision)) {
      depths.set(revision, 0);
      depths.set(revision, 1 + Math.max(0, ...(follows.get(revision) ?? []).map(depthOf)));
    }
    return depths.get(revision)!;
  };
  for (const { revision } of files) if (revision) depthOf(revision);
  return depths;
}

function forwardStrings(node: SyntaxNode): { sql: string; line: number }[] {
  if (undoes(node)) return [];
  const sql = stringValue(node);
  if (sql === undefined) return node.children.flatMap(forwardStrings);
  return isPrinted(node) || !isFirstOfPair(node) ? [] : [{ sql, line: node.line }];
}

function undoes(node: SyntaxNode): boolean {
  const label =
    ['name', 'key', 'left', 'method'].map((field) => node.field(field)).find(Boolean) ??
    (node.type === 'keyed_element' ? node.children[0] : undefined);
  if (
    label &&
    label.end - label.start < 80 &&
    !/class|binary/.test(node.type) &&
    DOWN.test(noCase(label.text))
  )
    return true;
  return /func_literal|lambda|arrow_function/.test(node.type) && !isFirstOfPair(node);
}

/** False for the second of `register(up, down)` or `RunSQL(sql, reverse)`. */
function isFirstOfPair(node: SyntaxNode): boolean {
  const siblings = node.parent?.type.includes('argument') ? node.parent.children : [];
  const before = siblings[siblings.indexOf(node) - 1];
  if (!before || siblings.length > 3) return true;
  return stringValue(node) === undefined ? before.type !== node.type : !DDL.test(before.text);
}

/** A docstring, or a message such as "drop table users: %w". */
const isPrinted = (node: SyntaxNode): boolean =>
  node.parent?.type === 'expression_statement' ||
  /(?:error|log|print|wrap|info|warn|debug|exception)[\w.]*$/i.test(
    node.parent?.parent?.children[0]?.text.slice(-40) ?? '',
  );

/** The text of a string, or of strings joined together, with its line breaks where the source has them. */
function stringValue(node: SyntaxNode): string | undefined {
  const joined =
    node.type === 'concatenated_string' ||
    (node.type.includes('binary') && (node.hasToken('+') || node.hasToken('.')));
  if (joined) {
    const parts = node.children.map(stringValue);
    if (parts.every((part) => part === undefined)) return undefined;
    return parts
      .map(
        (part, at) =>
          '\n'.repeat(at && node.children[at]!.line - node.children[at - 1]!.endLine) + (part ?? HOLE),
      )
      .join('');
  }
  if (!STRING.test(node.type)) return undefined;
  let text = node.text;
  for (const hole of node.children.filter((child) => INTERPOLATION.test(child.type)).reverse())
    text = text.slice(0, hole.start - node.start) + HOLE + text.slice(hole.end - node.start);
  if (node.type.includes('doc')) return text.replace(/^<<<.*|\w+\s*$/g, '');
  const [, prefix = '', , body = ''] = /^([\w@$#]*)("""|'''|["'`])([^]*)\2#*$/.exec(text) ?? [];
  if (prefix.includes('@')) return body.replaceAll('""', '"');
  return /r/i.test(prefix) || node.type.startsWith('raw')
    ? body
    : body.replace(/\\([^])/g, (_, escaped: string) => ESCAPES[escaped] ?? escaped);
}
