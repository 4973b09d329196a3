import { checkModel } from './fixture';

/** Struct tags are written between tildes here, since a backtick would end the string. */
const checkGo = (project: string, expected: string) => checkModel(project.replaceAll('~', '`'), expected);

describe('GORM', () => {
  test('names, embedded structs and associations', () =>
    checkGo(
      `
#=== go.mod
module example.com/shop
#=== base/base.go
package base
type Place struct { City string ~gorm:"size:40;not null;default:Oslo"~ }
#=== model/names.go
package model
const prefix = "shop_"
type Tags []string
func (Tags) Value() (driver.Value, error) { return nil, nil }
#=== model/model.go
package model
import ( "gorm.io/gorm"; "example.com/shop/base" )
type Person struct {
  gorm.Model
  HTTPProxyURL string ~gorm:"uniqueIndex:by_proxy"~
  Home base.Place ~gorm:"embedded;embeddedPrefix:home_"~
  Orders []Order ~gorm:"foreignKey:BuyerID"~
  Friends []*Person ~gorm:"many2many:friendships"~
  Cache string ~gorm:"-"~
  secret string
}
type Order struct { ID int32; BuyerID uint; StatusID int; Status Status }
func (Order) TableName() string { return prefix + "orders" }
type Status struct { ID int; Tags Tags ~gorm:"type:json"~ }
type Total struct { Sum int ~gorm:"column:sum"~ }
`,
      `
friendships
  person_id bigint pk
  friend_id bigint pk
  many-to-one (person_id) -> people (id)
  many-to-one (friend_id) -> people (id)
people (Person)
  id bigint pk
  created_at timestamp null
  updated_at timestamp null
  deleted_at timestamp null
  http_proxy_url text null unique
  home_city varchar(40) = 'Oslo'
  index (deleted_at)
  unique (http_proxy_url)
shop_orders (Order)
  id integer pk
  buyer_id bigint null
  status_id bigint null
  many-to-one (buyer_id) -> people (id)
  many-to-one (status_id) -> statuses (id)
statuses (Status)
  id bigint pk
  tags json null
`,
    ));

  test('a struct with no tags is a model when it is migrated, under the naming strategy', () =>
    checkGo(
      `
#=== main.go
package main
type Category struct { ID uint }
type Request struct { ID uint }
func open() {
  db, _ := gorm.Open(dialect, &gorm.Config{NamingStrategy: schema.NamingStrategy{TablePrefix: "t_", SingularTable: true}})
  for _, model := range []any{&Category{}} { db.AutoMigrate(model) }
}
`,
      `
t_category (Category)
  id bigint pk
`,
    ));
});

test('Bun: tags, embedding and relations', () =>
  checkGo(
    `
#=== models.go
package app
type Times struct { CreatedAt time.Time ~bun:",notnull,default:current_timestamp"~ }
type Story struct {
  ID int64 ~bun:",pk,autoincrement"~
  AuthorID int64 ~bun:",unique:once"~
  Title string ~bun:"headline,type:varchar(80),unique:once"~
  Author *Author ~bun:"rel:belongs-to"~
  Rank int ~bun:",scanonly"~
  Times
}
type Author struct {
  bun.BaseModel ~bun:"table:writers,alias:w"~
  ID int64 ~bun:",pk"~
  Stories []Story ~bun:"rel:has-many,join:id=author_id"~
}
type AuthorView struct { Author; Count int }
`,
    `
stories (Story)
  id bigint pk
  author_id bigint null
  headline varchar(80) null
  created_at timestamp = current_timestamp
  many-to-one (author_id) -> writers (id)
  unique (author_id, headline)
writers (Author)
  id bigint pk
`,
  ));

test('Ent: mixins with settings, helper functions and each kind of edge', () =>
  checkGo(
    `
#=== ent/schema/schema.go
package schema
import "entgo.io/ent/schema/mixin"
type Owned struct { mixin.Schema; ref string }
func (o Owned) Edges() []ent.Edge {
  e := edge.From("owner", Person.Type).Ref(o.ref).Unique()
  if o.ref != "" { e = e.Required() }
  return []ent.Edge{e}
}
type Person struct { ent.Schema }
func (Person) Edges() []ent.Edge {
  has := func(name string, to any) ent.Edge { return edge.To(name, to) }
  return []ent.Edge{has("clients", OAuth2Client.Type), edge.To("following", Person.Type).From("followers"), edge.To("spouse", Person.Type).Unique()}
}
type OAuth2Client struct { ent.Schema }
func (OAuth2Client) Mixin() []ent.Mixin { return []ent.Mixin{mixin.CreateTime{}, Owned{ref: "clients"}} }
func (OAuth2Client) Fields() []ent.Field {
  return []ent.Field{field.UUID("id", uuid.UUID{}), field.Enum("kind").Values("web", "cli").Default("web").StorageKey("sort").Optional()}
}
func (OAuth2Client) Indexes() []ent.Index { return []ent.Index{index.Fields("kind").Edges("owner").Unique()} }
`,
    `
oauth2clients (OAuth2Client)
  id uuid pk
  create_time timestamp
  sort enum [web, cli] null = 'web'
  person_clients bigint
  many-to-one (person_clients) -> persons (id)
  unique (sort, person_clients)
person_following
  person_id bigint pk
  follower_id bigint pk
  many-to-one (person_id) -> persons (id)
  many-to-one (follower_id) -> persons (id)
persons (Person)
  id bigint pk
  person_spouse bigint null unique
  one-to-one (person_spouse) -> persons (id)
`,
  ));
