import type { TableName } from '../migration';
import type { Ident, ObjectName, Parsed } from './ast';
import type { Dialect } from './dialect';

type Library = typeof import('@guanmingchiu/sqlparser-ts');

let loading: Promise<Library> | undefined;

const FALLBACKS = ['postgresql', 'mysql', 'sqlite', 'generic'] as const;

export class UnreadableSql extends Error {}

export class SqlParser {
  private constructor(
    private readonly library: Library,
    readonly dialect: Dialect | undefined,
  ) {}

  static async for(dialect: Dialect | undefined): Promise<SqlParser> {
    loading ??= import('@guanmingchiu/sqlparser-ts').then(async (library) => (await library.init(), library));
    return new SqlParser(await loading, dialect);
  }

  /** One statement. Few files say which engine they are for, so the other grammars are tried too. */
  parse(sql: string): Parsed {
    let firstError: unknown;
    for (const dialect of new Set([this.dialect ?? FALLBACKS[0], ...FALLBACKS])) {
      try {
        return (this.library.parse(sql, dialect)[0] ?? {}) as Parsed;
      } catch (error) {
        firstError ??= error;
      }
    }
    const message = firstError instanceof Error ? firstError.message : String(firstError);
    throw new UnreadableSql(
      message
        .replace(/^sql parser error: | at Line: .*$/g, '')
        .replace(/found: (['"]).*/s, 'found: a string'),
    );
  }

  /** PostgreSQL stores an unquoted name in lower case. */
  name(ident: Ident): string {
    return this.dialect === 'postgresql' && !ident.quote_style ? ident.value.toLowerCase() : ident.value;
  }

  table(parts: ObjectName): TableName {
    const [name = '', schema] = parts.map((part) => this.name(part.Identifier)).reverse();
    return { name, schema };
  }
}
