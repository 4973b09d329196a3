import { checkModel, modelOf } from './fixture';

test('schema.rb gives the columns, and models give classes and associations', () =>
  checkModel(
    `
#=== db/schema.rb
ActiveRecord::Schema[7.1].define(version: 1) do
  create_enum "mood", ["calm", "wild"]
  create_table "people", id: :uuid, default: -> { "gen_random_uuid()" } do |t|
    t.string "name", limit: 40, default: "", null: false
    t.enum "mood", enum_type: "mood"
    t.index ["name"], name: "by_name", unique: true
  end
  create_table "billing_invoices" do |t|
    t.uuid "payer_id"
    t.uuid "clerk_id"
  end
  add_foreign_key "billing_invoices", "people", column: "clerk_id"
end
#=== db/migrate/1_old.rb
class Old < ActiveRecord::Migration[7.1]
  def change
    create_table :gone
  end
end
#=== app/models/person.rb
class Person < ApplicationRecord
end
class Admin < Person
end
#=== app/models/billing.rb
module Billing
  def self.table_name_prefix
    "billing_"
  end
  class Invoice < ApplicationRecord
    belongs_to :payer, class_name: "Admin"
    belongs_to :subject, polymorphic: true
  end
  class Calculator
  end
end
`,
    `
billing_invoices (Invoice)
  id bigint pk
  payer_id uuid null
  clerk_id uuid null
  many-to-one (payer_id) -> people (id)
  many-to-one (clerk_id) -> people (id)
people (Person)
  id uuid pk = gen_random_uuid()
  name varchar(40) unique = ''
  mood mood [calm, wild] null
  unique (name)
`,
  ));

test('with no schema.rb, migrations are replayed forwards', () =>
  checkModel(
    `
#=== db/migrate/1_create.rb
class Create < ActiveRecord::Migration[7.1]
  def change
    create_table :categories
    create_table :items do |t|
      t.references :category, null: false, foreign_key: true
      t.string :title, :notes
      t.timestamps
    end
    create_join_table :items, :categories
  end
end
#=== db/migrate/2_change.rb
class Change < ActiveRecord::Migration[7.1]
  def up
    rename_column :items, :title, :name
    remove_column :items, :notes, :string
    change_column_null :items, :name, false
  end
  def down
    drop_table :items
  end
end
`,
    `
categories
  id bigint pk
categories_items
  item_id bigint
  category_id bigint
items
  id bigint pk
  category_id bigint
  name varchar
  created_at datetime
  updated_at datetime
  many-to-one (category_id) -> categories (id)
  index (category_id)
`,
  ));

test('a subclass shares its parent’s table', async () => {
  const { tables } = await modelOf(`
#=== app/models/a.rb
class Admin < User; end
#=== app/models/user.rb
class User < ActiveRecord::Base
  self.table_name = "accounts"
end
`);
  expect(tables).toMatchObject([{ name: 'accounts', className: 'User', otherModels: [{ name: 'Admin' }] }]);
});

test('an application’s own inflections name its tables', async () => {
  const { tables } = await modelOf(`
#=== config/initializers/inflections.rb
ActiveSupport::Inflector.inflections(:en) do |inflect|
  inflect.acronym "GitHub"
  inflect.irregular "cactus", "cacti"
end
#=== app/models/all.rb
class GitHubUser < ApplicationRecord; end
class TallCactus < ApplicationRecord; end
`);
  expect(tables.map((table) => table.name)).toEqual(['github_users', 'tall_cacti']);
});
