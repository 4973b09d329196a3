import type { Column, Table } from '../../table';
import { annotationOn, typeArgument } from '../shared/declared-types';
import { addColumn, newTable, warnOfUnknownTarget } from '../shared/tables';
import { itemsOf, textOf, type Term } from '../shared/term';
import { describeBasic, repeated, type Attribute } from './attributes';
import { makeKey, type Columns } from './columns';
import { addDeclaredIndexes, type Entity } from './entities';

/** Stores a collection or a joined association, and gives its table if it needs one. */
export function addCollection(columns: Columns, attribute: Attribute, owner: Entity): Table | undefined {
  if (annotationOn(attribute, 'ElementCollection')) return elementTable(columns, attribute, owner);
  const association = annotationOn(attribute, 'OneToMany', 'ManyToMany', 'ManyToOne', 'OneToOne');
  const other = columns.otherEnd(attribute);
  if (!other) return void warnOfUnknownTarget(columns.types.project, attribute, attribute.name);
  const written = repeated(attribute, 'JoinColumn');
  const isInverse = !!association?.named?.mappedBy;
  if (!isInverse && (association?.name !== 'OneToMany' || !written[0]))
    return joinTable(columns, attribute, owner, other, association?.name);
  if (!isInverse) columns.join(other.table, other.type, owner, written, attribute.name, owner);
  if (association?.name === 'OneToMany' && annotationOn(attribute, 'OrderColumn'))
    addPosition(columns, other.table, attribute, owner);
  return undefined;
}

function tableFor(
  attribute: Attribute,
  annotation: Term | undefined,
  usual: string,
  { naming }: Entity,
): Table {
  const name = naming.physical(textOf(annotation?.named?.name) ?? usual);
  return newTable(
    'jpa',
    name,
    { path: attribute.path, line: attribute.line },
    textOf(annotation?.named?.schema),
  );
}

const isSet = (attribute: Attribute): boolean => (attribute.use.term.name ?? '').endsWith('Set');

function joinTable(columns: Columns, attribute: Attribute, owner: Entity, other: Entity, kind = ''): Table {
  const annotation = annotationOn(attribute, 'JoinTable');
  const usual = `${owner.logicalTable}_${owner.naming.joinsByAttribute ? attribute.name : other.logicalTable}`;
  const table = tableFor(attribute, annotation, usual, owner);
  const inverse = other.attributes.find(
    (each) =>
      each.annotations.some(({ named }) => textOf(named?.mappedBy) === attribute.name) &&
      columns.otherEnd(each) === owner,
  );
  const own = columns.join(
    table,
    attribute,
    owner,
    itemsOf(annotation?.named?.joinColumns),
    kind.endsWith('ToOne') ? '' : (inverse?.name ?? owner.name),
    owner,
  );
  const theirs = columns.join(
    table,
    attribute,
    other,
    itemsOf(annotation?.named?.inverseJoinColumns),
    attribute.name,
    owner,
  );
  if (kind.endsWith('ToOne')) own.forEach(makeKey);
  else for (const column of table.columns) column.nullable = false;
  if (kind.startsWith('One') && theirs.length === 1) theirs[0]!.unique = true;
  const position = addPosition(columns, table, attribute, owner);
  if (position || isSet(attribute)) [...own, ...(position ? [position] : theirs)].forEach(makeKey);
  addDeclaredIndexes(table, annotation, owner.naming);
  return table;
}

function elementTable(columns: Columns, attribute: Attribute, owner: Entity): Table {
  const annotation = annotationOn(attribute, 'CollectionTable', 'JoinTable');
  const table = tableFor(attribute, annotation, `${owner.name}_${attribute.name}`, owner);
  const own = columns.join(
    table,
    attribute,
    owner,
    itemsOf(annotation?.named?.joinColumns),
    owner.name,
    owner,
  );
  for (const column of own) column.nullable = false;
  const use = typeArgument(attribute.use, -1) ?? attribute.use;
  const annotations = attribute.annotations.filter((each) =>
    /^(Column|Enumerated|Lob|Convert|AttributeOverrides?)$/.test(each.name ?? ''),
  );
  columns.add({ ...attribute, use, annotations }, { entity: owner, table, overrides: new Map() });
  if (isSet(attribute) && table.columns.every((column) => !column.nullable)) table.columns.forEach(makeKey);
  const position = addPosition(columns, table, attribute, owner);
  if (position) [...own, position].forEach(makeKey);
  addDeclaredIndexes(table, annotation, owner.naming);
  return table;
}

/** The column for a list's order or a map's key. */
function addPosition(
  columns: Columns,
  table: Table,
  attribute: Attribute,
  owner: Entity,
): Column | undefined {
  const order = annotationOn(attribute, 'OrderColumn');
  const named = (annotation: Term | undefined, suffix: string): string =>
    owner.naming.physical(textOf(annotation?.named?.name) ?? attribute.name + suffix);
  if (order) return addColumn(table, attribute, { name: named(order, '_ORDER'), type: 'integer' });
  const use =
    (attribute.use.term.name ?? '').endsWith('Map') &&
    !annotationOn(attribute, 'MapKey') &&
    typeArgument(attribute.use, 0);
  if (!use) return undefined;
  const column = annotationOn(attribute, 'MapKeyColumn', 'MapKeyJoinColumn');
  const keyEntity = columns.otherEnd({ ...attribute, use, annotations: [] });
  const name = named(column, '_KEY');
  if (keyEntity)
    return columns.join(
      table,
      attribute,
      keyEntity,
      [{ kind: 'call', line: 0, named: { name: { kind: 'literal', value: name, line: 0 } } }],
      '',
      owner,
    )[0];
  return addColumn(table, attribute, {
    ...describeBasic(columns.types, { ...attribute, use, annotations: [] }, column),
    name,
  });
}
