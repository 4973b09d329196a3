import type { Migration, SchemaChange } from '../migration';
import type { ModelPlugin } from '../plugin';
import { readDdl } from './ddl';
import { dialectInPath, dialectOf, type Dialect } from './dialect';

export interface SqlFacts {
  dialect?: Dialect;
  changes: SchemaChange[];
}

const DOWN_FILE =
  /(^|\/)(down|downgrades?|rollbacks?|revert|undo|verify)(\/|\.sql$)|\.(down|undo|rollback)\.([^/]*\.)?sql$|(^|\/)U\d[\d._]*__[^/]*$/i;
const DOWN_SUFFIX = /[_-](down|undo|rollback)(\.sql)$/i;

/** The comments that open a section, for goose, sql-migrate, dbmate, Play, MyBatis, tern and others. */
const SECTION =
  /^(?:--|#)[ \t#-]*(?:(?:\+goose|\+migrate|\+micrate|migrate:)[ \t]*(up|down)\b.*|(?:!|\/\/[ \t]*@)?(ups?|downs?|undo)(?:[ \t]+migration)?[ \t:-]*|create above \/ (drop) below.*)$/gim;

/** Blanks the down sections, and keeps the lines. */
function forwardPart(text: string): string {
  let [kept, down] = ['', false];
  const copyTo = (end: number): void => {
    const part = text.slice(kept.length, end);
    kept += down ? part.replace(/./g, ' ') : part;
  };
  for (const match of text.matchAll(SECTION)) {
    copyTo(match.index);
    down = !/^up/i.test(match[1] ?? match[2] ?? '');
  }
  copyTo(text.length);
  return kept;
}

export function sqlMigration(filePath: string, { dialect, changes }: SqlFacts): Migration {
  // An analytics store sits beside the main database, and often repeats its tables' names.
  const connection = dialect === 'clickhouse' ? dialect : undefined;
  return {
    filePath,
    source: 'sql',
    variant: dialectInPath(filePath),
    connection,
    standsApart: !!connection,
    changes,
  };
}

export const sqlFiles: ModelPlugin<SqlFacts> = {
  id: 'sql',
  extensions: ['.sql'],
  marker: (text, path) => !DOWN_FILE.test(path) && /\b(create|alter|drop|rename)\b/i.test(text),

  async extract({ path, text, warn }) {
    const dialect = dialectOf(path, text);
    return { dialect, changes: await readDdl(forwardPart(text), 1, dialect, warn) };
  },

  build(files) {
    const paths = new Set(files.map(({ path }) => path));
    const undoesAnother = (path: string): boolean =>
      DOWN_SUFFIX.test(path) &&
      ['$2', '_up$2', '-up$2'].some((up) => paths.has(path.replace(DOWN_SUFFIX, up)));
    return {
      migrations: files
        .filter(({ path }) => !undoesAnother(path))
        .map(({ path, facts }) => ({
          ...sqlMigration(path, facts),
          snapshot: /(^|\/)db\/(\w+_)?structure\.sql$/.test(path),
        })),
    };
  },
};
