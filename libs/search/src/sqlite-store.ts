import Database from 'libsql';
import type { FileOutline, SearchDocument } from './documents';
import {
  BM25_K1,
  OPEN_ENDED,
  SearchStore,
  SECONDARY_FACTOR,
  type Candidate,
  type Candidates,
  type Edition,
} from './search-store';

const LAYOUT = `
  CREATE TABLE IF NOT EXISTS documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT, build TEXT, fileId TEXT, since INTEGER, until INTEGER,
    path TEXT, characters INTEGER, importedBy INTEGER, secondary INTEGER);
  CREATE INDEX IF NOT EXISTS documents_by_file ON documents (build, fileId);
  CREATE TABLE IF NOT EXISTS outlines (id INTEGER PRIMARY KEY, outline TEXT);
  CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5(text, content = '', contentless_delete = 1, tokenize = 'ascii');
  CREATE VIRTUAL TABLE IF NOT EXISTS keys USING fts5(
    text, content = '', contentless_delete = 1, tokenize = 'ascii', detail = none);
  CREATE TRIGGER IF NOT EXISTS document_removed AFTER DELETE ON documents BEGIN
    DELETE FROM outlines WHERE id = old.id;
    DELETE FROM terms WHERE rowid = old.id;
    DELETE FROM keys WHERE rowid = old.id;
  END`;

// FTS5 fixes k1 at 1.2. Scaling every term frequency has the effect of another k1.
const FREQUENCY_SCALE = 1.2 / BM25_K1;
const COLUMNS = 'CAST(d.id AS TEXT) AS id, d.build, d.path, d.characters, d.importedBy, d.secondary';
const VISIBLE = `d.since <= :editions ->> d.build AND d.until > :editions ->> d.build`;

const BY_TERMS = `
  SELECT ${COLUMNS}, -bm25(terms, ${FREQUENCY_SCALE}) * iif(d.secondary, ${SECONDARY_FACTOR}, 1) AS score
  FROM terms JOIN documents d ON d.id = terms.rowid
  WHERE terms MATCH :match AND ${VISIBLE} ORDER BY score DESC, d.path LIMIT :limit`;
const BY_KEYS = `
  SELECT ${COLUMNS} FROM keys JOIN documents d ON d.id = keys.rowid
  WHERE keys MATCH :match AND ${VISIBLE} ORDER BY d.secondary, d.importedBy DESC, d.path LIMIT :limit`;

/** The embedded search index: SQLite's FTS5. Each thread opens its own connection. */
export class SqliteStore extends SearchStore {
  private readonly database: Database.Database;
  private readonly statements = new Map<string, Database.Statement>();

  constructor(file: string) {
    super();
    this.database = new Database(file);
    this.database.exec('PRAGMA busy_timeout = 600000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
  }

  async prepare(): Promise<void> {
    this.database.transaction(() => this.database.exec(LAYOUT)).immediate();
  }

  async stage(
    { build, generation }: Edition,
    documents: readonly SearchDocument[],
    replaced: readonly string[],
  ) {
    const write = () => {
      this.run('DELETE FROM documents WHERE build = ? AND since >= ?', build, generation);
      this.run(
        'UPDATE documents SET until = ?3 WHERE build = ?1 AND until = ?2',
        build,
        generation,
        OPEN_ENDED,
      );
      for (const fileId of replaced) {
        const sql = 'UPDATE documents SET until = ? WHERE build = ? AND fileId = ? AND until = ?';
        this.run(sql, generation, build, fileId, OPEN_ENDED);
      }
      for (const { fileId, traits, outline, terms, keys } of documents) {
        const { path, characters, importedBy, secondary } = traits;
        const row = [build, fileId, generation, OPEN_ENDED, path, characters, importedBy, Number(secondary)];
        const id = this.run(
          'INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)',
          ...row,
        ).lastInsertRowid;
        this.run('INSERT INTO outlines VALUES (?, ?)', id, JSON.stringify(outline));
        this.run('INSERT INTO terms (rowid, text) VALUES (CAST(? AS INTEGER), ?)', id, terms);
        this.run('INSERT INTO keys (rowid, text) VALUES (CAST(? AS INTEGER), ?)', id, keys);
      }
    };
    this.database.transaction(write).immediate();
  }

  async purge({ build, generation }: Edition): Promise<void> {
    this.run('DELETE FROM documents WHERE build = ? AND until <= ?', build, generation);
  }

  async drop(build: string): Promise<void> {
    this.run('DELETE FROM documents WHERE build = ?', build);
  }

  async find(
    editions: readonly Edition[],
    terms: string[],
    keys: string[],
    limit: number,
  ): Promise<Candidates> {
    const generations = JSON.stringify(Object.fromEntries(editions.map((e) => [e.build, e.generation])));
    const matching = <Row extends Candidate>(sql: string, tokens: string[]): Row[] => {
      if (tokens.length === 0) return [];
      const match = tokens.map((token) => `"${token}"`).join(' OR ');
      const rows = this.statement(sql).all({ match, editions: generations, limit }) as Row[];
      return rows.map((row) => ({ ...row, secondary: Boolean(row.secondary) }));
    };
    return { byTerms: matching(BY_TERMS, terms), byKeys: matching(BY_KEYS, keys) };
  }

  async outlines(ids: readonly string[]): Promise<Map<string, FileOutline>> {
    const sql =
      'SELECT id, outline FROM outlines WHERE id IN (SELECT CAST(value AS INTEGER) FROM json_each(?))';
    const rows = this.statement(sql).all([JSON.stringify(ids)]) as { id: number; outline: string }[];
    return new Map(rows.map(({ id, outline }) => [String(id), JSON.parse(outline) as FileOutline]));
  }

  async check(): Promise<void> {
    this.statement('SELECT id FROM documents LIMIT 1').all();
  }

  async close(): Promise<void> {
    this.database.close();
  }

  private run(sql: string, ...values: unknown[]): Database.RunResult {
    return this.statement(sql).run(values);
  }

  private statement(sql: string): Database.Statement {
    const statement = this.statements.get(sql) ?? this.database.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}
