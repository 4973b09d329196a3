import { snakeCase } from 'change-case';
import type { Table } from '../../table';
import { substituted, typeArgument, TypeIndex, type Ancestor } from '../shared/declared-types';
import { defineOrm } from '../shared/project';
import { assemblyOf, namingConventions } from './assemblies';
import { discover } from './conventions';
import { csharp } from './file';
import { Fluent } from './fluent';
import { IDENTITY_LIBRARY } from './identity';
import { Model } from './model';
import { propertiesOf, type Types } from './properties';
import { addRelationships } from './relationships';
import { Storage } from './storage';

export const efcore = defineOrm(csharp, {
  id: 'efcore',
  library: IDENTITY_LIBRARY,
  marker: (text, path) =>
    /\b(DbSet<|ModelBuilder\b|EntityTypeBuilder<|OwnedNavigationBuilder<)|: \w*DbContext\b/.test(text) &&
    !/(ModelSnapshot|\.Designer)\.cs$/.test(path),
  build(project) {
    const types = new TypeIndex(project, /\.cs$/, (path) => assemblyOf(project.tree, path).usings);
    const contexts = types
      .markedTypes()
      .map((type) => types.ancestors(type))
      .filter(isContext);
    const bases = new Set(contexts.flatMap((context) => context.slice(1).map(({ type }) => type)));
    // Several contexts often map the same classes: one for each engine, or one for reading.
    const tables = new Map<string, Table>();
    for (const context of contexts.filter(([own]) => !bases.has(own!.type) && !own!.type.typeParameters[0]))
      for (const table of tablesOf(types, context)) {
        const key = [table.filePath, table.schema, table.name].join();
        if (!tables.has(key)) tables.set(key, { ...table, connection: context[0]!.type.name });
      }
    return { tables: [...tables.values()] };
  },
});

const isContext = (classes: Ancestor[]): boolean =>
  (classes.at(-1)!.type.bases[0]?.name ?? '').endsWith('DbContext');

function tablesOf(types: Types, context: Ancestor[]): Table[] {
  const { tree, serviceOf } = types.project;
  const { type } = context[0]!;
  const model = new Model(types);
  for (const { name, use } of propertiesOf(types, context).values()) {
    const entity = use.term.name === 'DbSet' ? model.entity(typeArgument(substituted(use), 0)) : undefined;
    if (entity) entity.setName ??= name;
  }
  new Fluent(model).configure(context);
  discover(model);
  const convention = namingConventions(tree)!.find(
    ({ path }) => serviceOf(path) === serviceOf(type.path),
  )?.convention;
  const storage = new Storage(model, type, (name) =>
    convention === 'Snake' ? snakeCase(name) : convention ? name.toLowerCase() : name,
  );
  for (const entity of model.entities.values()) storage.of(entity);
  addRelationships(storage);
  return storage.tables;
}
