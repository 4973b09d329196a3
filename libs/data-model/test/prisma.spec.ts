import { checkModel, modelOf } from './fixture';

test('a schema across files, with mapped names and an implicit join table', () =>
  checkModel(
    `
#=== prisma/schema.prisma
datasource db {
  provider = "postgresql"
}
enum Role {
  ADMIN @map("admin")
  USER
}
model User {
  id    Int    @id @map("user_id") // the key
  site  String? @unique @default("http://a@b") @db.VarChar(40)
  role  Role   @default(ADMIN)
  posts Post[] @relation("Wrote")
  likes Post[]
  @@map("users")
}
#=== prisma/post.prisma
model Post {
  id       BigInt @id
  authorId Int    @map("author_id")
  author   User   @relation("Wrote", fields: [authorId],
    references: [id])
  likers   User[]
  @@index([authorId(sort: Desc), id])
}`,
    `
Post (Post)
  id bigint pk
  author_id integer
  many-to-one (author_id) -> users (user_id)
  index (author_id, id)
_PostToUser
  A bigint pk
  B integer pk
  many-to-one (A) -> Post (id)
  many-to-one (B) -> users (user_id)
  index (B)
users (User)
  user_id integer pk
  site varchar(40) null unique = 'http://a@b'
  role Role [admin, USER] = 'admin'`,
  ));

test('a model and its migrations are one table, and a bad line costs only itself', async () => {
  const { tables, warnings } = await modelOf(`
#=== prisma/schema.prisma
model User {
  id Int @id
  name String?
  what is this
  age Int
}
#=== prisma/migrations/1_init/migration.sql
-- A constraint on the table \`User\` will be added.
CREATE TABLE "User" (id int, name text NOT NULL, old int, PRIMARY KEY ("id"));`);
  expect(warnings).toMatchObject([{ line: 4 }]);
  expect(tables.map(({ disagreements }) => disagreements)).toEqual([
    [
      'Column name is nullable in the prisma model, but not in the migrations.',
      'Column age is in the prisma model, but not in the migrations.',
      'Column old is in the migrations, but not in the prisma model.',
    ],
  ]);
});
