export type Dialect = 'postgresql' | 'mysql' | 'sqlite' | 'mssql' | 'oracle' | 'clickhouse';

/** Text signs are tried in this order, so the more particular come first. */
const SIGNS: [Dialect, inPath: RegExp, inText: RegExp][] = [
  ['clickhouse', /clickhouse/i, /\bengine\s*=?\s*\w*MergeTree/i],
  ['sqlite', /sqlite/i, /\bautoincrement\b|^pragma\s|\bwithout\s+rowid\b/im],
  [
    'postgresql',
    /postgre|pgsql|(?<![a-z])(pg|psql)(?![a-z])/i,
    /\w['")]?::[a-z"]|\s(big)?serial\s+(primary|not)\b|\s(jsonb|timestamptz|bytea)\b|\bwith(out)?\s+time\s+zone|\blanguage\s+'?plpgsql|\bcreate\s+extension\b|\bas\s+enum\b/i,
  ],
  [
    'mysql',
    /mysql|mariadb/i,
    /\bauto_increment\b|\bengine\s*=|^\s*(create|alter)\s+table\s+(if\s+(not\s+)?exists\s+)?`|^delimiter\s/im,
  ],
  ['mssql', /mssql|sql-?server/i, /\[dbo\]|^go$/im],
  ['oracle', /oracle/i, /\bvarchar2\b/i],
];

/** The engine that a path names, as when one schema is kept in a folder for each. */
export const dialectInPath = (path: string): Dialect | undefined =>
  SIGNS.find(([, inPath]) => inPath.test(path))?.[0];

export const dialectOf = (path: string, text: string): Dialect | undefined =>
  dialectInPath(path) ?? SIGNS.find(([, , inText]) => inText.test(text))?.[0];
