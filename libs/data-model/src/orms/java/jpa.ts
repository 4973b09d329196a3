import type { Table } from '../../table';
import { annotationOn, TypeIndex } from '../shared/declared-types';
import { defineOrm } from '../shared/project';
import { addColumn, newTable, sized } from '../shared/tables';
import { numberOf, textOf } from '../shared/term';
import { addCollection } from './collections';
import { Columns } from './columns';
import { addDeclaredIndexes, type Entity } from './entities';
import { jvm } from './file';

export const jpa = defineOrm(jvm, {
  id: 'jpa',
  library: `
    @MappedSuperclass class PanacheEntityBase {}
    @MappedSuperclass class PanacheEntity { @Id Long id; }
    @MappedSuperclass class AbstractPersistable<K> { @Id K id; }`,
  marker: (text) => /\.persistence\b/.test(text) && /@([\w.]+\.)?Entity\b/.test(text),
  build(project) {
    const columns = new Columns(new TypeIndex(project, /\.(java|kt)$/));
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
      [...entities.flatMap(generatorTables), ...collections, ...columns.secondary.values()]
        .reverse()
        .concat(stored.map((entity) => entity.table))
        .map((table) => [`${project.serviceOf(table.filePath)}:${table.schema}.${table.name}`, table]),
    );
    return { tables: [...byName.values()] };
  },
});

/** `@TableGenerator` keeps its counters in a table. */
function generatorTables(entity: Entity): Table[] {
  return [entity, ...entity.attributes].flatMap((holder) => {
    const named = annotationOn(holder, 'TableGenerator')?.named;
    if (!named) return [];
    const name = (option: string, usual: string): string => textOf(named[option]) ?? usual;
    const at =
      'path' in holder
        ? { path: holder.path, line: holder.line }
        : { path: entity.type.path, line: entity.type.line };
    const table = newTable(
      'jpa',
      entity.naming.physical(name('table', 'hibernate_sequences')),
      at,
      textOf(named.schema),
    );
    addColumn(table, at, {
      name: name('pkColumnName', 'sequence_name'),
      type: 'varchar(255)',
      primaryKey: true,
    });
    addColumn(table, at, { name: name('valueColumnName', 'next_val'), type: 'bigint' });
    return table;
  });
}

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
