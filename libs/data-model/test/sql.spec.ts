import fc from 'fast-check';
import { checkModel, modelOf, render } from './fixture';

const namesOf = async (project: string) =>
  (await modelOf(project)).tables.map(({ name, columns }) => `${name}(${columns.map((each) => each.name)})`);

test('a PostgreSQL dump: rows and function bodies are not DDL', () =>
  checkModel(
    String.raw`
#=== dump.sql
CREATE TYPE public.mood AS ENUM ('sad', 'ok');
CREATE FUNCTION f() RETURNS void AS $$ BEGIN; CREATE TABLE decoy (a int); END $$ LANGUAGE plpgsql;
CREATE TABLE public.Person (id bigserial, "Nick" varchar(9) DEFAULT 'a;b' NOT NULL, mood public.mood, key text);
CREATE TABLE pet (owner bigint, fulltext tsvector);
COPY pet (owner) FROM stdin;
it's; DROP TABLE pet;
\.
ALTER TABLE ONLY public.person ADD CONSTRAINT k PRIMARY KEY (id);
ALTER TABLE person OWNER TO me;
ALTER TYPE mood ADD VALUE 'meh' BEFORE 'ok';
DO $$ BEGIN ALTER TABLE pet ADD FOREIGN KEY (owner) REFERENCES person; EXCEPTION WHEN others THEN null; END $$;
CREATE UNIQUE INDEX CONCURRENTLY i ON pet (owner) WHERE owner > 0`,
    `
public.person
  id bigserial pk
  Nick varchar(9) = 'a;b'
  mood public.mood [sad, meh, ok] null
  key text null
pet
  owner bigint null
  fulltext tsvector null
  many-to-one (owner) -> public.person (id)
  unique (owner)`,
  ));

test('MySQL redefines, moves and drops by its own spellings', () =>
  checkModel(
    `
#=== a.sql
# it's a comment
CREATE TABLE t (id int(3) UNSIGNED AUTO_INCREMENT, a varchar(5) BINARY COMMENT 'it\\'s', e ENUM('x','Y'),
  PRIMARY KEY (id), KEY k (a(2)), UNIQUE KEY u (e)) ENGINE=InnoDB;
ALTER TABLE t CHANGE a b text NOT NULL AFTER e, DROP KEY u, ROW_FORMAT=DYNAMIC;
RENAME TABLE t TO s;`,
    `
s
  id int(3) unsigned pk
  e enum [x, Y] null
  b text
  index (b)`,
  ));

test('references follow renames and a rebuild, and an unnamed constraint can be dropped', () =>
  checkModel(
    `
#=== migrations/V1__a.sql
CREATE TABLE a (id int PRIMARY KEY); CREATE TABLE b (x int REFERENCES a (id), y int REFERENCES a UNIQUE);
#=== migrations/V10__c.sql
CREATE TABLE next (code int PRIMARY KEY); DROP TABLE c; ALTER TABLE next RENAME TO c;
#=== migrations/V2__b.sql
ALTER TABLE a RENAME TO c; ALTER TABLE c RENAME id TO code; ALTER TABLE b DROP CONSTRAINT b_y_fkey, DROP CONSTRAINT b_y_key;`,
    `
b
  x int null
  y int null
  many-to-one (x) -> c (code)
c
  code int pk`,
  ));

test('a named check, and constraints with no comma between them', () =>
  checkModel(
    `
#=== a.sql
CREATE TABLE a (id int CONSTRAINT c CHECK (id > 0), up int, CONSTRAINT k PRIMARY KEY (id) FOREIGN KEY (up) REFERENCES a)`,
    `
a
  id int pk
  up int null
  many-to-one (up) -> a (id)`,
  ));

test('dates are ordered with or without their dashes', async () => {
  expect(
    await namesOf(`
#=== migrations/2017-09-23-182408_b/up.sql
ALTER TABLE a DROP old;
#=== migrations/20170804200817_a/up.sql
CREATE TABLE a (id int, old int);`),
  ).toEqual(['a(id)']);
});

test('down files, down sections, teardown scripts and fixtures are skipped', async () => {
  expect(
    await namesOf(`
#=== migrations/1_a.sql
-- +goose Down
DROP TABLE a;
-- +goose Up
CREATE TABLE a (id int);
#=== migrations/2_b.up.sql
CREATE TABLE b (id int);
#=== migrations/2_b.down.sql
ALTER TABLE a ADD undone int;
#=== migrations/3_drop_down.sql
ALTER TABLE b ADD menu int;
-- migrate:down
ALTER TABLE b DROP menu;
#=== schema.sql
CREATE TABLE c (id int);
#=== teardown.sql
DROP TABLE c;
#=== test/fixtures/seed.sql
CREATE TABLE fixture (id int);`),
  ).toEqual(['a(id)', 'b(id,menu)', 'c(id)']);
});

test('what cannot be read costs only itself', async () => {
  const { tables, warnings } = await modelOf(`
#=== a.sql
CREATE TABLE a (
  id int,
  bad int NOT SO,
  last int);
CREATE TABLE {{prefix}}b (id int);
ALTER TABLE missing ADD c int;`);
  expect(tables.map(({ columns }) => columns.map(({ name, line }) => `${name}:${line}`))).toEqual([
    ['id:2', 'last:4'],
  ]);
  expect(warnings.map(({ line }) => line)).toEqual([3, 5, 6]);
});

test('SQL strings are read in the forward direction, and in the order of their revisions', async () => {
  expect(
    await namesOf(`
#=== migrations/1-a.ts
export class A {
  async up(q) { await q.query(\`CREATE TABLE "a" ("id" int)\`); await q.query('ALTER TABLE a ' + 'ADD b int'); }
  async down(q) { await q.query('DROP TABLE a'); }
}
#=== migrations/2_g.go
package migrations
func init() { Register(func() { Exec(\`CREATE TABLE g (id int)\`) }, func() { Exec("DROP TABLE g") }) }
#=== alembic/versions/aa.py
revision = "aa"
down_revision = "zz"
def upgrade(): op.execute("ALTER TABLE p RENAME id TO code")
#=== alembic/versions/zz.py
revision = "zz"
down_revision = None
def upgrade(): op.execute("""CREATE TABLE p (id int)""")
def downgrade(): op.execute("DROP TABLE p")
#=== src/other.ts
run('CREATE TABLE decoy (id int)');`),
  ).toEqual(['a(id,b)', 'g(id)', 'p(code)']);
});

test('one schema kept for two engines is one table, and two services keep their own', async () => {
  const { tables } = await modelOf(`
#=== services/a/migrations/postgres/1.sql
CREATE TABLE users (id int, name text NOT NULL);
#=== services/a/migrations/mysql/1.sql
CREATE TABLE users (id int, name text);
#=== services/b/migrations/1.sql
CREATE TABLE users (code int);`);
  expect(tables).toMatchObject([
    {
      service: 'services/a',
      disagreements: [expect.stringContaining('name is nullable in services/a/migrations/mysql')],
    },
    { service: 'services/b', columns: [{ name: 'code' }], disagreements: [] },
  ]);
});

test('keyword case, spacing and comments change nothing', async () => {
  const words =
    'CREATE TABLE t ( a INT NOT NULL DEFAULT 1 , b TEXT REFERENCES t ( a ) , PRIMARY KEY ( a ) ) ; ALTER TABLE t ALTER COLUMN b SET NOT NULL'.split(
      ' ',
    );
  const clean = render(await modelOf(`#=== a.sql\n${words.join(' ')};`));
  const spelling = fc.tuple(fc.boolean(), fc.constantFrom(' ', '\t', '\n  ', " -- it's; ok\n", ' /* ; */ '));
  await fc.assert(
    fc.asyncProperty(
      fc.array(spelling, { minLength: words.length, maxLength: words.length }),
      async (choices) => {
        const sql = words
          .map((word, at) => (choices[at][0] ? word.toLowerCase() : word) + choices[at][1])
          .join('');
        expect(render(await modelOf(`#=== a.sql\n${sql}`))).toBe(clean);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});
