import { aroundBrackets, splitClauses, topLevel } from '../clauses';
import type { TableChange } from '../migration';
import { column, type Column } from '../table';
import type { ColumnDef, Constraint, Expr, ForeignKey, Ident, KeyConstraint } from './ast';
import { UnreadableSql, type SqlParser } from './parser';

/** One name, in text that `topLevel` has masked. */
export const NAME = String.raw`(?:"_*")+|\x60_*\x60|'_*'|\[_*\]|[^\s(.]+`;

const OPTION_WORDS = String.raw`not|null|primary|unique|references|default|constraint|check|collate|generated|as|auto_?increment|identity|comment|on|character\s+set|charset|first|after|using|(?:in)?visible|srid|codec|storage|compression`;
const COLUMN = new RegExp(String.raw`^(${NAME})(.*?)(?=\s(?:${OPTION_WORDS})\b|$)`, 'is');
const DEFAULT = new RegExp(
  String.raw`(?<!\b(?:by|set))\sdefault\b\s*(.+?)(?=\s(?:${OPTION_WORDS})\b|$)`,
  'isd',
);
// KEY, INDEX and FULLTEXT are also common names of columns: `key varchar(10)`.
const CONSTRAINT =
  /^(?:constraint\s|(?:primary|foreign)\s+key\b|unique\b|(?:(?:fulltext|spatial)\s+)?(?:key|index|fulltext|spatial)\b\s*[^\s(]*\s*(?:using\s+\w+\s*)?\((?!\s*(?:\d|'|max\))))/i;
const CHECK = /^(?:constraint\s+\S+\s+)?(?:check\s*\(|exclude\s*(?:using|\())/i;
/** Options that say nothing of the model, in spellings that the parser lacks. */
const IGNORED_OPTION =
  /\s(?:(?:constraint\s+\S+\s+)?check\s*\(_*\)|codec\s*\(_*\)|first$|after\s+\S+$|(?:storage|compression|charset)\s+\w+|(?:in)?visible\b|not\s+valid$|(?:non)?clustered\b|using\s+(?:btree|hash)\b)/gi;

const oneLine = (text: string): string => text.trim().replace(/\s*\n\s*/g, ' ');

function without(pattern: RegExp, text: string): string {
  for (const match of [...topLevel(text).matchAll(pattern)].reverse())
    text = text.slice(0, match.index) + text.slice(match.index + match[0].length);
  return text;
}

/** In lower case and on one line, but for quoted names and values. */
export function typeOf(written: string): Pick<Column, 'type' | 'enumValues'> {
  const type = oneLine(written).replace(/'[^']*'|"[^"]*"|[^'"]+/g, (part) =>
    /^['"]/.test(part)
      ? part.replaceAll('"', '')
      : part
          .toLowerCase()
          .replace(/\s+/g, ' ')
          .replace(/ ?([(,]) ?| (?=\))/g, '$1'),
  );
  const values = type.startsWith('enum(') ? aroundBrackets(type)?.inside : undefined;
  if (values === undefined) return { type };
  return {
    type: 'enum',
    enumValues: splitClauses(values).map(({ text }) => text.replace(/^'|'$/g, '').replaceAll("''", "'")),
  };
}

/** Keywords and function names are put in lower case, so that equal defaults read the same. */
export function defaultOf(written: string): string | undefined {
  const text = oneLine(written).replace(/'[^']*'|"[^"]*"|[^'"]+/g, (part) =>
    /^['"]/.test(part) ? part : part.toLowerCase(),
  );
  return /^null(::.*)?$/.test(text) ? undefined : text;
}

export const isConstraint = (text: string): boolean => CONSTRAINT.test(text) || CHECK.test(text);

/** One column or constraint of CREATE TABLE or ALTER TABLE ... ADD. */
export function readElement(text: string, line: number, parser: SqlParser): TableChange[] {
  if (CHECK.test(text)) return [];
  if (!isConstraint(text)) {
    const { column, constraints } = readColumn(text, line, parser);
    return [{ kind: 'addColumn', column }, ...constraints];
  }
  // SQLite needs no comma between two constraints.
  const next = /(?<!^constraint(?:\s+\S+)?\s*)\s(?:constraint\s|(?:foreign|primary)\s+key\b)/i.exec(
    topLevel(text),
  )?.index;
  if (next)
    return [text.slice(0, next), text.slice(next)].flatMap((part) => readElement(part.trim(), line, parser));
  const [operation] =
    parser.parse(`ALTER TABLE t ADD ${without(IGNORED_OPTION, text)}`).AlterTable?.operations ?? [];
  if (!operation?.AddConstraint) throw new UnreadableSql('Expected: a constraint');
  return readConstraint(operation.AddConstraint.constraint, line, parser, text);
}

/** The type and the default are kept as written: engines take far more types than any parser knows. */
export function readColumn(
  text: string,
  line: number,
  parser: SqlParser,
): { column: Column; constraints: TableChange[] } {
  const masked = topLevel(text);
  const [head = '', name = '', type = ''] = COLUMN.exec(masked) ?? [];
  const written = typeOf(text.slice(name.length, name.length + type.length));
  const [from, to] = DEFAULT.exec(masked)?.indices?.[1] ?? [];
  const options =
    from === undefined ? text.slice(head.length) : `${text.slice(head.length, from)} 0 ${text.slice(to)}`;
  const sql = `CREATE TABLE t (${text.slice(0, name.length).replace(/^\[(.*)\]$/, '"$1"')} text ${without(IGNORED_OPTION, options)})`;
  const definition = parser.parse(sql).CreateTable?.columns[0];
  if (!definition) throw new UnreadableSql('Expected: a column');

  const columnName = parser.name(definition.name);
  return {
    column: column({
      name: columnName,
      ...written,
      nullable: !/^(small|big)?serial\d?$/.test(written.type) && !definition.options.some(forbidsNull),
      default: from === undefined ? undefined : defaultOf(text.slice(from, to)),
      line,
    }),
    constraints: definition.options.flatMap(({ name: constraintName, option }): TableChange[] => {
      if (typeof option === 'string') return [];
      const own = { name: constraintName && parser.name(constraintName), columns: [columnName] };
      if (option.PrimaryKey) return [{ kind: 'primaryKey', ...own }];
      if (option.Unique) return [{ kind: 'addIndex', index: { ...own, unique: true } }];
      return option.ForeignKey ? [relationTo(option.ForeignKey, own, line, parser)] : [];
    }),
  };
}

const forbidsNull = ({ option }: ColumnDef['options'][number]): boolean =>
  typeof option === 'string' ? option === 'NotNull' : !!option.Generated && !option.Generated.generation_expr;

function relationTo(
  key: ForeignKey,
  own: { name?: string; columns: string[] },
  line: number,
  parser: SqlParser,
): TableChange {
  const { name: targetTable, schema: targetSchema } = parser.table(key.foreign_table);
  const targetColumns = key.referred_columns.map((each) => parser.name(each));
  return {
    kind: 'addRelation',
    relation: { kind: 'many-to-one', ...own, targetTable, targetSchema, targetColumns, line },
  };
}

function readConstraint(
  constraint: Constraint,
  line: number,
  parser: SqlParser,
  text: string,
): TableChange[] {
  const { PrimaryKey, Unique, Index, FulltextOrSpatial, ForeignKey, PrimaryKeyUsingIndex, UniqueUsingIndex } =
    constraint;
  if (ForeignKey) {
    const columns = ForeignKey.columns.map((each) => parser.name(each));
    return [
      relationTo(
        ForeignKey,
        { name: ForeignKey.name && parser.name(ForeignKey.name), columns },
        line,
        parser,
      ),
    ];
  }
  const promoted = PrimaryKeyUsingIndex ?? UniqueUsingIndex;
  if (promoted) {
    const [name, to] = [parser.name(promoted.index_name), parser.name(promoted.name ?? promoted.index_name)];
    return [
      PrimaryKeyUsingIndex
        ? { kind: 'primaryKey', columns: [], name: to, index: name }
        : { kind: 'renameConstraint', name, to },
    ];
  }
  const key = PrimaryKey ?? Unique ?? Index ?? FulltextOrSpatial;
  if (!key) return [];
  const ident = key.index_name ?? key.opt_index_name ?? key.name;
  const own = { name: ident && parser.name(ident), columns: keyColumns(key, text, parser) };
  return [
    PrimaryKey ? { kind: 'primaryKey', ...own } : { kind: 'addIndex', index: { ...own, unique: !!Unique } },
  ];
}

/** Column names, and an expression as the statement's `text` has it. */
export function keyColumns(key: Pick<KeyConstraint, 'columns'>, text: string, parser: SqlParser): string[] {
  const written = splitClauses(aroundBrackets(text)?.inside ?? '');
  return key.columns.map(({ column: { expr } }, at) => {
    const part = written[at]?.text ?? '';
    // MySQL's `name(10)` indexes a column's first characters.
    const prefixed = /^\S+\s*\(\d+\)/.test(part) ? expr.Function?.name[0]?.Identifier : undefined;
    const ident = prefixed ?? identifierIn(expr);
    // MySQL's grammar takes a name in double quotes for a string.
    return ident ? parser.name(ident) : (/^"([^"]+)"(?:\s+\w+)?$/.exec(part)?.[1] ?? defaultOf(part) ?? part);
  });
}

export const identifierIn = (expr: Expr): Ident | undefined =>
  expr.Identifier ?? expr.CompoundIdentifier?.at(-1) ?? (expr.Collate && identifierIn(expr.Collate.expr));
