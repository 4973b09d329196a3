import { aroundBrackets, lineBreaksIn, splitClauses, topLevel } from '../clauses';
import type { SchemaChange, TableChange, TableName } from '../migration';
import { column } from '../table';
import { readAlteration } from './alter-table';
import type { CreateTable, Parsed } from './ast';
import type { Dialect } from './dialect';
import { identifierIn, keyColumns, NAME, readElement } from './elements';
import { SqlParser, UnreadableSql } from './parser';
import { splitStatements, type Statement } from './statements';

type Warn = (line: number, message: string) => void;

const KEYWORDS = String.raw`(?:create\s+(?:or\s+replace\s+)?(?:(?:unique|unlogged|virtual|fulltext|spatial|(?:non)?clustered)\s+)*|alter\s+|drop\s+|rename\s+)(?:table|index|type)\s`;
export const DDL = new RegExp(String.raw`\b${KEYWORDS}`, 'i');
const DDL_STATEMENT = new RegExp(`^${KEYWORDS}`, 'i');
const ALTER_TABLE = new RegExp(
  String.raw`^alter\s+table\s+(?:if\s+exists\s+)?(?:only\s+)?(?:${NAME})(?:\.(?:${NAME}))*`,
  'i',
);
/** Where code or a template fills in a part of the statement. */
export const HOLE = '${}';
const TEMPLATED = /\$\{|\{\{|\{%|%[sv]\b/;

/** Words that say nothing of the model, which the parser does not take everywhere. */
const IGNORED_WORDS =
  /(?<=\sindex)\s+concurrently|(?<=^alter\s+index)\s+if\s+exists|(?<=\son)\s+only(?=\s)|(?<=^create|unique)\s+(?:fulltext|spatial|(?:non)?clustered)/gi;
const NO_EFFECT =
  /^alter\s+(?:type|index)\s+\S+\s+(?:owner|set|attach|\w+\s+attribute)\s|^create\s+type\s(?![^(]*\senum\b)/i;

/** The changes that a script makes to tables. What cannot be read is a warning, and costs only itself. */
export async function readDdl(
  text: string,
  firstLine: number,
  dialect: Dialect | undefined,
  warn: Warn,
): Promise<SchemaChange[]> {
  const reader = new DdlReader(await SqlParser.for(dialect), warn);
  reader.script(text, firstLine);
  return reader.changes;
}

class DdlReader {
  readonly changes: SchemaChange[] = [];

  constructor(
    private readonly parser: SqlParser,
    private readonly warn: Warn,
  ) {}

  script(text: string, firstLine: number, inBlock = false): void {
    const unclosed = (line: number): void =>
      this.warn(
        firstLine + line - 1,
        'A string or comment is never closed, so statements near it may be missed.',
      );
    for (const statement of splitStatements(text, this.parser.dialect === 'mysql', unclosed)) {
      let { sql } = statement;
      let line = firstLine + statement.line - 1;
      // In a block, a statement may follow BEGIN or THEN. Such guards make it safe to repeat.
      const skipped = inBlock || /^(?:begin|if)\b/i.test(sql) ? (DDL.exec(topLevel(sql))?.index ?? 0) : 0;
      line += lineBreaksIn(sql.slice(0, skipped));
      sql = sql.slice(skipped);
      const block = /^(do\s+(?:language\s+\w+\s+)?(\$\w*\$))([^]*)\2/i.exec(sql);
      if (block) this.script(block[3]!, line + lineBreaksIn(block[1]!), true);
      else if (DDL_STATEMENT.test(sql) && !NO_EFFECT.test(sql))
        this.guarded({ sql, line }, () => this.statement(sql, line));
    }
  }

  private guarded<T>({ sql, line }: Statement, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof UnreadableSql)) throw error;
      const cause = TEMPLATED.test(sql) ? 'a part of it is filled in when it runs' : error.message;
      this.warn(line, `SQL was skipped, as it could not be read (${cause}).`);
      return undefined;
    }
  }

  private statement(sql: string, line: number): void {
    const masked = topLevel(sql);
    const altered = ALTER_TABLE.exec(masked)?.[0];
    if (altered) {
      const head = sql.slice(0, altered.length);
      const { name } = this.parseHead(head, 'DROP COLUMN c').AlterTable!;
      const changes = this.clauses(sql.slice(head.length), line + lineBreaksIn(head), readAlteration);
      if (changes.length > 0) this.change(this.parser.table(name), line, changes);
    } else if (/^create\s+(?:or\s+replace\s+|unlogged\s+)?table\s/i.test(sql)) this.createTable(sql, line);
    else if (/^create\s+virtual\s/i.test(sql)) this.virtualTable(sql, line);
    else this.other(this.parseHead(sql.replace(IGNORED_WORDS, ''), ''), sql, line);
  }

  /** A name that is filled in at run time may well parse, and would be taken as written. */
  private parseHead(head: string, rest: string): Parsed {
    if (TEMPLATED.test(head.replace(/'[^']*'/g, ''))) throw new UnreadableSql();
    return this.parser.parse(`${head} ${rest}`);
  }

  private clauses(text: string, line: number, read: typeof readElement): TableChange[] {
    return splitClauses(text).flatMap((clause) => {
      const at = line + clause.lineOffset;
      return (
        this.guarded({ sql: clause.text, line: at }, () => {
          if (clause.text.startsWith(HOLE)) throw new UnreadableSql();
          return read(clause.text, at, this.parser);
        }) ?? []
      );
    });
  }

  private createTable(sql: string, line: number): void {
    const parts = aroundBrackets(sql);
    const listed = parts && !/\s(?:as|select|like|partition\s+of)\b/i.test(topLevel(parts.before));
    const inherits = /\binherits\s*\([^)]*\)/i.exec(parts?.after ?? '')?.[0] ?? '';
    const created = (listed ? this.parseHead(parts.before, `(c int) ${inherits}`) : this.parseHead(sql, ''))
      .CreateTable!;
    const like = [...(created.inherits ?? []), created.partition_of, created.like?.Plain?.name]
      .filter((name) => name !== undefined)
      .map((name) => this.parser.table(name));

    const changes = listed
      ? this.clauses(parts.inside, line + lineBreaksIn(parts.before), (text, at, parser) => {
          const copied = /^like\s+(\S+)/i.exec(text)?.[1];
          if (!copied) return readElement(text, at, parser);
          like.push(parser.table(parser.parse(`DROP TABLE ${copied}`).Drop!.names[0]!));
          return [];
        })
      : this.selected(created, line, like);
    const create: TableChange = {
      kind: 'create',
      lineEnd: line + lineBreaksIn(sql),
      ifNotExists: created.if_not_exists,
      like,
    };
    // A constraint may be written before the column that it names.
    const [columns, rest] = [true, false].map((wanted) =>
      changes.filter((each) => (each.kind === 'addColumn') === wanted),
    );
    this.change(this.parser.table(created.name), line, [create, ...columns!, ...rest!]);
  }

  /** The columns of CREATE TABLE ... AS SELECT, whose types only the database knows. */
  private selected({ query }: CreateTable, line: number, like: TableName[]): TableChange[] {
    const select = query?.body.Select;
    return (select?.projection ?? []).flatMap((item): TableChange[] => {
      const from = select?.from[0]?.relation.Table;
      if (item.Wildcard && from) like.push(this.parser.table(from.name));
      const name = item.ExprWithAlias?.alias ?? (item.UnnamedExpr && identifierIn(item.UnnamedExpr));
      return name
        ? [{ kind: 'addColumn', column: column({ name: this.parser.name(name), type: 'unknown', line }) }]
        : [];
    });
  }

  private virtualTable(sql: string, line: number): void {
    const { before, inside } = aroundBrackets(sql) ?? { before: sql, inside: '' };
    const { name } = this.parseHead(before, '').CreateVirtualTable!;
    const columns = this.clauses(inside, line + lineBreaksIn(before), (text, at, parser) =>
      topLevel(text).includes('=') ? [] : readElement(text.replace(/\sunindexed$/i, ''), at, parser),
    );
    this.change(this.parser.table(name), line, [
      { kind: 'create', lineEnd: line + lineBreaksIn(sql) },
      ...columns,
    ]);
  }

  private other(
    { CreateIndex, AlterIndex, RenameTable, Drop, CreateType, AlterType }: Parsed,
    sql: string,
    line: number,
  ): void {
    const { parser, changes } = this;
    if (CreateIndex) {
      const { name, unique, predicate, table_name } = CreateIndex;
      const index = {
        name: name && parser.table(name).name,
        columns: keyColumns(CreateIndex, sql, parser),
        unique,
        partial: predicate && true,
      };
      this.change(parser.table(table_name), line, [{ kind: 'addIndex', index }]);
    }
    const renamed = AlterIndex?.operation.RenameIndex;
    if (renamed)
      changes.push({
        kind: 'index',
        name: parser.table(AlterIndex.name).name,
        to: parser.table(renamed.index_name).name,
        line,
      });
    for (const each of RenameTable ?? [])
      this.change(parser.table(each.old_name), line, [{ kind: 'rename', to: parser.table(each.new_name) }]);
    for (const dropped of Drop?.names.map((name) => parser.table(name)) ?? []) {
      if (Drop?.object_type === 'Table') this.change(dropped, line, [{ kind: 'drop' }]);
      else if (Drop?.table)
        this.change(parser.table(Drop.table), line, [
          { kind: 'dropConstraint', name: dropped.name, only: 'index' },
        ]);
      else if (Drop?.object_type === 'Index') changes.push({ kind: 'index', name: dropped.name, line });
    }
    const labels = CreateType?.representation?.Enum?.labels;
    if (labels)
      changes.push({
        kind: 'enum',
        name: parser.table(CreateType.name).name,
        values: labels.map((each) => each.value),
        line,
      });
    if (AlterType) {
      const { AddValue, RenameValue, Rename } = AlterType.operation;
      changes.push({
        kind: 'enum',
        name: parser.table(AlterType.name).name,
        add: AddValue && {
          value: AddValue.value.value,
          before: AddValue.position?.Before?.value,
          after: AddValue.position?.After?.value,
        },
        rename: RenameValue && [RenameValue.from.value, RenameValue.to.value],
        to: Rename && parser.name(Rename.new_name),
        line,
      });
    }
  }

  private change(table: TableName, line: number, changes: TableChange[]): void {
    this.changes.push({ kind: 'table', table, changes, line });
  }
}
