import { annotationOn, TypeIndex, type TypesFile } from '../shared/declared-types';
import { defineOrm, type Orm } from '../shared/project';
import { addColumn, sized } from '../shared/tables';
import { numberOf, textOf } from '../shared/term';
import { addCollection } from './collections';
import { Columns } from './columns';
import { addDeclaredIndexes, type Entity } from './entities';
import { java } from './file';

const orm: Orm<TypesFile> = {
  id: 'jpa',
  library: `
    @MappedSuperclass class PanacheEntityBase {}
    @MappedSuperclass class PanacheEntity { @Id Long id; }
    @MappedSuperclass class AbstractPersistable<K> { @Id K id; }`,
  marker: (text) => /\.persistence\b/.test(text) && /@([\w.]+\.)?Entity\b/.test(text),
  build(project) {
    const columns = new Columns(new TypeIndex(project, /\.java$/));
    const entities = columns.types.markedTypes().flatMap((type) => columns.entityOf(type) ?? []);
    const parents = new Set(entities.map((entity) => entity.parent));
    for (const entity of entities.toSorted((a, b) => depthOf(a) - depthOf(b))) {
      columns.addEntity(entity);
      if (!entity.parent) addDiscriminator(entity, parents.has(entity));
    }
    const collections = columns.elsewhere.flatMap(
      ({ attribute, entity }) => addCollection(columns, attribute, entity) ?? [],
    );
    for (const entity of entities)
      addDeclaredIndexes(entity.table, annotationOn(entity, 'Table'), entity.naming);
    const stored = entities.filter(
      ({ strategy, type }) => strategy !== 'TABLE_PER_CLASS' || !type.modifiers.includes('abstract'),
    );
    // Both ends of a many-to-many may name its table.
    const byName = new Map(
      [...collections.toReversed(), ...stored.map((entity) => entity.table)].map((table) => [
        `${project.serviceOf(table.filePath)}:${table.schema}.${table.name}`,
        table,
      ]),
    );
    return { tables: [...byName.values()] };
  },
};

export const jpa = defineOrm(java, orm);

const depthOf = (entity: Entity): number => (entity.parent ? depthOf(entity.parent) + 1 : 0);

function addDiscriminator(entity: Entity, hasSubclasses: boolean): void {
  const written = annotationOn(entity, 'DiscriminatorColumn');
  const isImplied =
    entity.strategy === 'SINGLE_TABLE' && (hasSubclasses || annotationOn(entity, 'DiscriminatorValue'));
  if (
    annotationOn(entity, 'DiscriminatorFormula') ||
    entity.strategy === 'TABLE_PER_CLASS' ||
    !(written || isImplied)
  )
    return;
  const { named = {} } = written ?? {};
  const type =
    named.discriminatorType?.name === 'INTEGER' ? 'integer' : sized('varchar', numberOf(named.length) ?? 31);
  addColumn(entity.table, entity.type, {
    name: entity.naming.physical(textOf(named.name) ?? 'DTYPE'),
    type,
  }).nullable = false;
}
