import { readFileSync } from 'node:fs';
import Database from 'libsql';
import { buildDataModel } from '@seismo/data-model/build';
import { extractModelFacts } from '@seismo/data-model/extract';
import { sourceTreeOf } from '@seismo/facts/source-tree';

export interface TrueTable {
  name: string;
  columns: { name: string; nullable: boolean }[];
  relations: { columns: string[]; targetTable: string }[];
}

/** A JSON list of tables, a SQLite database, or a SQL script, which Seismo's own SQL reader reads. */
export async function readTruth(file: string): Promise<TrueTable[]> {
  if (file.endsWith('.json')) return JSON.parse(readFileSync(file, 'utf8')) as TrueTable[];
  if (!file.endsWith('.sql')) return fromSqlite(new Database(file, { readonly: true }));
  const facts = await extractModelFacts('truth.sql', readFileSync(file, 'utf8'));
  const { tables, warnings } = await buildDataModel(facts ? [facts] : [], sourceTreeOf(new Map()));
  for (const { line, message } of warnings) console.error(`${file}:${line} ${message}`);
  return tables;
}

function fromSqlite(database: Database.Database): TrueTable[] {
  const rows = <T>(sql: string, ...parameters: string[]): T[] => database.prepare(sql).all(parameters) as T[];
  return rows<{ name: string }>(
    `SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'`,
  ).map(({ name }) => ({
    name,
    columns: rows<{ name: string; required: number }>(
      'SELECT name, "notnull" OR pk AS required FROM pragma_table_xinfo(?)',
      name,
    ).map((column) => ({ name: column.name, nullable: !column.required })),
    relations: rows<{ target: string; list: string }>(
      'SELECT "table" AS target, group_concat("from") AS list FROM pragma_foreign_key_list(?) GROUP BY id',
      name,
    ).map(({ target, list }) => ({ columns: list.split(','), targetTable: target })),
  }));
}
