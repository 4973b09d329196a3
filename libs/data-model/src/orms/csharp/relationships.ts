import { primaryKeyOf } from '../../table';
import { annotationOn } from '../shared/declared-types';
import { addIndex, addRelation, setPrimaryKey } from '../shared/tables';
import { flagOf, textOf, textsOf } from '../shared/term';
import { switchOf } from './columns';
import { dependencyOf, foreignKeyOf, keyOf, type Dependency } from './conventions';
import { newEntity, settingOf, type Entity, type Relationship } from './model';
import type { Storage } from './storage';

/** Adds foreign keys and join tables, then the indexes, which may be on those keys. */
export function addRelationships(storage: Storage): void {
  const { model } = storage;
  const isManyToMany = (each: Relationship): boolean => each.toMany && each.fromMany;
  const dependencies = merged(
    model.relationships.filter((each) => !isManyToMany(each)).map((each) => dependencyOf(model, each)),
  );
  const joins = new Map<Entity, Dependency[]>();
  const seen = new Set<string>();
  for (const relationship of model.relationships
    .filter(isManyToMany)
    .sort((a, b) => Number(!a.join) - Number(!b.join))) {
    const { from, to, forward, backward } = relationship;
    const id = [`${from.name}.${forward}`, `${to.name}.${backward}`].sort().join();
    if (seen.has(id)) continue;
    seen.add(id);
    const join = relationship.join ?? newEntity('', from.properties.get(forward ?? '') ?? from);
    join.name ||= [from.name, to.name].sort().join('');
    const written = dependencies.filter((each) => each.dependent === join);
    const ends = (
      [
        [from, backward],
        [to, forward],
      ] as const
    ).map(([principal, toPrincipal], at) => {
      const known = written.filter((each) => each.principal === principal).at(-at);
      const end = known ?? { dependent: join, principal, unique: false };
      if (!known) dependencies.push(end);
      return Object.assign(end, {
        required: end.required ?? true,
        toPrincipal: end.toPrincipal ?? toPrincipal,
      });
    });
    joins.set(join, ends);
  }
  const columns = new Map(dependencies.map((each) => [each, addForeignKey(storage, each)]));
  for (const [join, ends] of joins) {
    const table = storage.of(join)?.table;
    if (table && !primaryKeyOf(table)[0])
      setPrimaryKey(
        table,
        ends.flatMap((end) => columns.get(end)!),
      );
  }
  for (const entity of storage.stored.keys()) addDeclaredIndexes(storage, entity);
  for (const [{ dependent, unique }, names] of columns) {
    const table = storage.stored.get(dependent)?.table;
    if (!table) continue;
    const covering = [
      { columns: primaryKeyOf(table).map((each) => each.name), unique: true },
      ...table.indexes,
    ];
    const isCovered = covering.some(
      (index) =>
        names.every((name, at) => index.columns[at] === name) &&
        (!unique || (index.unique && index.columns.length === names.length)),
    );
    if (!isCovered) addIndex(table, names, unique, storage.usual(['IX', table.name, ...names].join('_')));
  }
}

/** One relationship may be configured from both ends, or once by its key and once by its navigations. */
function merged(all: Dependency[]): Dependency[] {
  const byDependent = new Map<Entity, Dependency[]>();
  for (const each of all) {
    const known = byDependent.get(each.dependent) ?? [];
    const shares = (other: Dependency, part: 'toPrincipal' | 'toDependent'): boolean =>
      !!each[part] && each[part] === other[part];
    const same = known.find(
      (other) =>
        other.principal === each.principal && (shares(other, 'toPrincipal') || shares(other, 'toDependent')),
    );
    if (same)
      Object.assign(
        same,
        Object.fromEntries(Object.entries(each).filter(([, value]) => value !== undefined)),
      );
    else byDependent.set(each.dependent, [...known, each]);
  }
  return [...byDependent.values()].flat();
}

function addForeignKey(storage: Storage, dependency: Dependency): string[] {
  const { dependent, principal, toPrincipal } = dependency;
  const [holder, target] = [storage.stored.get(dependent) ?? storage.of(dependent), storage.of(principal)];
  if (!holder || !target) return [];
  const keys = dependency.principalKey ?? keyOf(storage.model, principal);
  const navigation = dependent.properties.get(toPrincipal ?? '');
  const stem = toPrincipal ?? principal.name;
  const shadowName = (key: string): string => {
    const usual = key.toLowerCase().startsWith(stem.toLowerCase()) ? key : stem + key;
    let count = 0;
    while (holder.columns.has(usual + (count || ''))) count++;
    return usual + (count || '');
  };
  const columns = (foreignKeyOf(storage.model, dependency) ?? keys.map(shadowName)).map((name, at) => {
    const fields = {
      type: target.columns.get(keys[at] ?? '')?.type ?? 'unknown',
      primaryKey: holder.key.includes(name),
    };
    const named = textOf(settingOf(dependent.configured.get(name), 'HasColumnName'));
    const isShadow = !holder.columns.has(name);
    const column =
      holder.columns.get(name) ??
      storage.addShadow(holder, navigation ?? dependent, name, { ...fields, ...(named && { name: named }) });
    const required =
      dependency.required ??
      (navigation && (annotationOn(navigation, 'Required') || (isShadow && navigation.required)));
    if (required && !holder.optional) column.nullable = false;
    return column.name;
  });
  addRelation(holder.table, columns, target.table, storage.names(target, keys));
  if (dependency.principalKey && keys.join() !== target.key.join())
    addIndex(target.table, storage.names(target, keys), true);
  return columns;
}

function addDeclaredIndexes(storage: Storage, entity: Entity): void {
  const stored = storage.stored.get(entity)!;
  const add = (properties: string[], unique: boolean, name: string | undefined): void => {
    const columns = storage.names(stored, properties);
    addIndex(
      stored.table,
      columns,
      unique,
      name ?? storage.usual(['IX', stored.table.name, ...columns].join('_')),
    );
  };
  const own = storage.model.parentOf(entity) ? entity.ancestors.slice(0, 1) : entity.ancestors;
  for (const { name, args = [], named } of own.flatMap(({ type }) => type.annotations))
    if (name === 'Index') add(args.flatMap(textsOf), flagOf(named?.IsUnique) ?? false, textOf(named?.Name));
  for (const index of entity.indexes) {
    const isPartial = /[=<>]|\bIS NULL/i.test(textOf(settingOf(index, 'HasFilter')) ?? '');
    add(
      index.properties,
      !!switchOf(index, 'IsUnique') && !isPartial,
      textOf(settingOf(index, 'HasDatabaseName') ?? settingOf(index, 'HasName')),
    );
  }
}
