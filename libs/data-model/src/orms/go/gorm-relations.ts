import { pluralize, singularize } from 'inflected';
import { primaryKeyOf, type Table } from '../../table';
import {
  addColumn,
  addRelation,
  columnNamed,
  newQualifiedTable,
  setPrimaryKey,
  warnOfUnknownTarget,
} from '../shared/tables';
import type { Project } from '../shared/project';
import { databaseName, type GormField, type Naming } from './gorm-fields';

export interface GormModel {
  name: string;
  table: Table;
  fields: GormField[];
  keys: GormField[];
  naming: Naming;
}

export const tableName = (name: string, naming: Naming): string =>
  naming.prefix + (naming.singular ? databaseName(name, naming) : pluralize(databaseName(name, naming)));

const listIn = (field: GormField, key: string): string[] =>
  field.tag
    .get(key)
    ?.split(',')
    .map((each) => each.trim()) ?? [];

const findField = ({ fields }: GormModel, name: string): GormField | undefined =>
  fields.find((each) => each.column === name) ?? fields.find((each) => each.column && each.name === name);

/** The named fields, the key when none is named, and undefined when one is missing. */
function fieldsOr(model: GormModel, names: string[]): GormField[] | undefined {
  const found = names.flatMap((name) => findField(model, name) ?? []);
  return found.length < names.length ? undefined : found[0] ? found : model.keys;
}

const columnsOf = (fields: GormField[]): string[] => fields.map((field) => field.column!);

/** GORM first takes a field for has-one or has-many, and for belongs-to when that key is not there. */
export function addAssociation(
  project: Pick<Project<unknown>, 'warn'>,
  owner: GormModel,
  field: GormField,
  other: GormModel,
): void {
  if (field.tag.has('POLYMORPHIC') || field.tag.has('POLYMORPHICID')) return;
  const has = (): boolean => link(field, other, owner, owner.name);
  const belongsTo = (): boolean => link(field, owner, other, field.name);
  const belongsFirst = field.tag.has('BELONGSTO') || (owner === other && !field.type.isList);
  const linked = belongsFirst ? belongsTo() || has() : has() || (!field.type.isList && belongsTo());
  if (!linked) warnOfUnknownTarget(project, field, field.name);
}

function link(field: GormField, holder: GormModel, target: GormModel, stem: string): boolean {
  const keys = fieldsOr(target, listIn(field, 'REFERENCES'));
  if (!keys?.[0]) return false;
  const guess = (key: GormField): GormField[] => {
    const names = [
      stem + key.name,
      ...(keys[1] ? [] : [`${stem}ID`, `${stem}Id`, databaseName(`${stem}ID`, holder.naming)]),
    ];
    return names.flatMap((name) => findField(holder, name) ?? []).slice(0, 1);
  };
  const written = listIn(field, 'FOREIGNKEY');
  const foreign = written[0] ? fieldsOr(holder, written) : keys.flatMap(guess);
  if (!foreign?.[0]) return false;
  addRelation(holder.table, columnsOf(foreign), target.table, columnsOf(keys.slice(0, foreign.length)));
  return true;
}

export function joinTableName(field: GormField, naming: Naming): string {
  const name = field.tag.get('MANY2MANY')!;
  return !naming.keepsCase && name === name.toLowerCase() ? naming.prefix + name : tableName(name, naming);
}

/** Fills in a many-to-many's table, which a struct or the other end may have made already. */
export function addJoinTable(owner: GormModel, field: GormField, other: GormModel, existing?: Table): Table {
  const table =
    existing ??
    newQualifiedTable('gorm', joinTableName(field, owner.naming), { path: field.path, line: field.line });
  const ownKeys = fieldsOr(owner, listIn(field, 'FOREIGNKEY')) ?? [];
  const otherKeys = fieldsOr(other, listIn(field, 'REFERENCES')) ?? [];
  const ownNames = ownKeys.map((key, at) => listIn(field, 'JOINFOREIGNKEY')[at] ?? owner.name + key.name);
  const otherNames = otherKeys.map((key, at) => {
    const usual = other.name + key.name;
    const apart = field.name === other.name ? `${usual}Reference` : singularize(field.name) + key.name;
    return listIn(field, 'JOINREFERENCES')[at] ?? (ownNames.includes(usual) ? apart : usual);
  });
  const isKeyless = !primaryKeyOf(table)[0];
  for (const [model, keys, names] of [
    [owner, ownKeys, ownNames],
    [other, otherKeys, otherNames],
  ] as const) {
    const columns = names.map((name) => databaseName(name, owner.naming));
    for (const [at, name] of existing ? [] : columns.entries())
      addColumn(table, field, {
        name,
        type: columnNamed(model.table, keys[at]!.column)!.type,
        primaryKey: true,
      });
    if (columns.every((name) => columnNamed(table, name)))
      addRelation(table, columns, model.table, columnsOf(keys));
  }
  if (isKeyless)
    setPrimaryKey(
      table,
      table.relations.flatMap((relation) => relation.columns),
    );
  return table;
}
