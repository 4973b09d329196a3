import { checkModel } from './fixture';

test('Drizzle follows helpers, spreads, aliases and the configured casing', () =>
  checkModel(
    `
#=== drizzle.config.ts
import { defineConfig } from 'drizzle-kit';
export default defineConfig({ casing: 'snake_case' });
#=== tsconfig.json
{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }
#=== src/shared.ts
import { pgTableCreator, timestamp } from 'drizzle-orm/pg-core';
export const table = pgTableCreator((name) => \`app_\${name}\`);
export const stamps = () => ({ createdAt: timestamp().defaultNow().notNull() });
#=== src/schema.ts
import * as pg from 'drizzle-orm/pg-core';
import { stamps, table } from '@/shared';
const role = pg.pgEnum('role', ['a', 'b']);
export const links = pg.pgTable('links', (t) => ({ userId: t.integer().references(() => users.id), tag: t.varchar('t', { length: 9 }) }),
  (t) => [pg.primaryKey({ columns: [t.userId, t.tag] }), pg.index('i').on(t.tag.desc())]);
export const users = table('users', { id: pg.serial().primaryKey(), role: role().default('a'), ...stamps() });`,
    `
app_users (users)
  id serial pk
  role role [a, b] null = 'a'
  created_at timestamp = now()
links (links)
  user_id integer pk
  t varchar(9) pk
  many-to-one (user_id) -> app_users (id)
  index (t)`,
  ));

test('TypeORM: bases, embedding, one table for a hierarchy, and join tables', () =>
  checkModel(
    `
#=== base.ts
import { Column, PrimaryGeneratedColumn } from 'typeorm';
export class Base { @PrimaryGeneratedColumn('uuid') id: string; }
export class Name { @Column() firstPart: string; }
#=== user.ts
import { ChildEntity, Column, Entity, JoinTable, ManyToMany, ManyToOne, TableInheritance } from 'typeorm';
import { Base, Name } from './base';
@Entity() @TableInheritance({ column: 'kind' })
export class AppUser extends Base {
  @Column(() => Name) name: Name;
  @ManyToOne('AppUser', { nullable: false }) boss: AppUser;
  @ManyToMany(() => AppUser) @JoinTable() pals: AppUser[];
  plain: string;
}
@ChildEntity() export class Admin extends AppUser { @Column() level: number; }`,
    `
app_user (AppUser)
  id uuid pk
  nameFirstpart varchar
  level integer null
  kind varchar
  bossId uuid
  many-to-one (bossId) -> app_user (id)
  index (kind)
app_user_pals_app_user
  appUserId_1 uuid pk
  appUserId_2 uuid pk
  many-to-one (appUserId_1) -> app_user (id)
  many-to-one (appUserId_2) -> app_user (id)
  index (appUserId_1)
  index (appUserId_2)`,
  ));

test('Sequelize: factories, classes, implicit keys and a join table', () =>
  checkModel(
    `
#=== models/person.js
module.exports = (sequelize, DataTypes) => {
  const Person = sequelize.define('Person', { fullName: DataTypes.STRING, shown: DataTypes.VIRTUAL }, { underscored: true, updatedAt: false });
  Person.associate = (models) => {
    Person.hasMany(models.Task);
    Person.belongsToMany(models.Task, { through: 'Watch', timestamps: false });
  };
  return Person;
};
#=== models/task.js
const { Model, DataTypes } = require('sequelize');
class Task extends Model {
  static init(sequelize) { return super.init({ state: { type: DataTypes.ENUM('a', 'b'), allowNull: false } }, { sequelize, timestamps: false }); }
}`,
    `
Tasks (Task)
  id integer pk
  state enum [a, b]
  PersonId integer null
  many-to-one (PersonId) -> people (id)
Watch
  person_id integer pk
  task_id integer pk
  many-to-one (person_id) -> people (id)
  many-to-one (task_id) -> Tasks (id)
people (Person)
  id integer pk
  full_name varchar(255) null
  created_at timestamp`,
  ));

test('Sequelize with decorators', () =>
  checkModel(
    `
#=== a.ts
import { BelongsTo, Column, ForeignKey, Model, PrimaryKey, Table } from 'sequelize-typescript';
@Table({ timestamps: false })
class Team extends Model {
  @PrimaryKey @Column code: string;
  @ForeignKey(() => Team) @Column({ field: 'up' }) above: string;
  @BelongsTo(() => Team) parent: Team;
}`,
    `
Teams (Team)
  code varchar(255) pk
  up varchar(255) null
  many-to-one (up) -> Teams (code)`,
  ));

test('MikroORM: abstract bases, embeddables and pivot tables', () =>
  checkModel(
    `
#=== a.ts
import { Embeddable, Embedded, Entity, Enum, ManyToMany, OneToOne, PrimaryKey, Property } from '@mikro-orm/core';
enum Size { S = 's' }
@Entity({ abstract: true }) class Base { @PrimaryKey() id!: number; }
@Embeddable() class Place { @Property() zipCode!: string; }
@Entity() class BookTag extends Base {
  @Enum(() => Size) size!: Size;
  @Embedded(() => Place, { nullable: true }) home?: Place;
  @Property({ persist: false }) shown!: string;
  @OneToOne() twin!: Ref<BookTag>;
  @ManyToMany() seeAlso = new Collection<BookTag>(this);
}`,
    `
book_tag (BookTag)
  id integer pk
  size enum [s]
  home_zip_code varchar null
  twin_id integer unique
  one-to-one (twin_id) -> book_tag (id)
book_tag_see_also
  book_tag_1_id integer pk
  book_tag_2_id integer pk
  many-to-one (book_tag_1_id) -> book_tag (id)
  many-to-one (book_tag_2_id) -> book_tag (id)`,
  ));

test('Mongoose: nested paths, references, and NestJS classes', () =>
  checkModel(
    `
#=== person.js
const mongoose = require('mongoose');
const part = new mongoose.Schema({ x: String });
const schema = new mongoose.Schema({ home: { type: { type: String }, city: { type: String, required: [true, 'no'] } }, part,
  cats: [{ type: mongoose.Schema.Types.ObjectId, ref: 'Cat' }], ...extra() }, { timestamps: { updatedAt: false } });
schema.index({ 'home.city': 1, part: -1 }, { unique: true });
module.exports = mongoose.models.Person || mongoose.model('Person', schema);
#=== cat.ts
import { Prop, Schema, SchemaFactory } from '@nestjs/mongoose';
@Schema({ versionKey: false, collection: 'felines' })
export class Cat { @Prop({ required: true }) age: number; }
export const CatSchema = SchemaFactory.createForClass(Cat);
#=== module.ts
import { MongooseModule } from '@nestjs/mongoose';
import { Cat, CatSchema } from './cat';
MongooseModule.forFeature([{ name: Cat.name, schema: CatSchema }]);`,
    `
felines (Cat)
  _id ObjectId pk
  age Number
people (Person)
  _id ObjectId pk
  home.type String null
  home.city String
  part Subdocument null
  cats ObjectId[] null
  createdAt Date null
  __v Number null
  many-to-many (cats) -> felines (_id)
  unique (home.city, part)
warning person.js:4 Some fields here are only known when the code runs, and were left out.`,
  ));
