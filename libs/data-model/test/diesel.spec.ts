import { checkModel, modelOf } from './fixture';

const PROJECT = `
#=== src/schema.rs
diesel::table! {
    use diesel::sql_types::*;
    /// People, with a -> in the comment.
    auth.users {
        id -> Int4,
        #[sql_name = "type"]
        #[max_length = 20]
        type_ -> Varchar,
        tags -> Array<Nullable<Text>>,
    }
}
table! {
    #[sql_name = "Posts"]
    posts (user_id, number) { user_id -> Int4, number -> BigInt, body -> Nullable<sql_types::Text> }
}
diesel::joinable!(posts -> users (user_id));
#=== src/report.rs
table! { query_result (total) { total -> BigInt } }
#=== src/models.rs
#[derive(Queryable, Identifiable)]
pub struct User { id: i32 }
#[derive(Insertable)]
#[diesel(table_name = crate::schema::users)]
pub struct Signup { id: i32 }
pub struct Post { body: String }
`;

test('table! and joinable!', () =>
  checkModel(
    PROJECT,
    `
Posts (posts)
  user_id integer pk
  number bigint pk
  body text null
  many-to-one (user_id) -> auth.users (id)
auth.users (users)
  id integer pk
  type varchar(20)
  tags text[]
`,
  ));

test('structs that derive from a table are its models', async () => {
  const { tables } = await modelOf(PROJECT);
  expect(tables.flatMap((table) => table.otherModels ?? []).map((model) => model.name)).toEqual([
    'User',
    'Signup',
  ]);
});
