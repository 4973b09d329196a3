import { posix } from 'node:path';
import type { Migration } from '../../migration';
import type { PluginFile } from '../../plugin';
import { defineOrm, isInMigrations } from '../shared/project';
import { ruby, type RubyFile } from './file';
import { schemaChanges } from './migrations';
import { Models } from './models';

const source = 'activerecord';

export const activerecord = defineOrm(ruby, {
  id: source,
  marker: (text, path) =>
    /(^|\/)app\/models\//.test(path) ||
    /\b(ActiveRecord::(Base\b(?!\.)|Schema|Migration)|< ApplicationRecord|table_name_prefix|isolate_namespace|Inflector\.inflections)/.test(
      text,
    ),
  build(project) {
    const { files, serviceOf } = project;
    const snapshots = files.flatMap(snapshotIn);
    const dumped = new Set(
      [
        ...snapshots.map((each) => each.filePath),
        ...project.tree.paths.filter((path) => path.endsWith('db/structure.sql')),
      ].map(serviceOf),
    );
    const migrations = files.filter(({ path }) => !dumped.has(serviceOf(path))).flatMap(migrationIn);
    const classes = files
      .filter(({ path }) => !isInMigrations(path) && !/(^|\/)db\//.test(path))
      .flatMap(({ path, facts }) => facts.classes.map((each) => ({ ...each, path })));
    return { tables: new Models(project, classes).tables(), migrations: [...snapshots, ...migrations] };
  },
});

function snapshotIn({ path, facts }: PluginFile<RubyFile>): Migration[] {
  const body = facts.calls.find((call) => call.name === 'define')?.named?.block?.args;
  if (!body || !path.endsWith('schema.rb')) return [];
  return [{ filePath: path, source, snapshot: true, changes: schemaChanges(body, Infinity) }];
}

function migrationIn({ path, facts }: PluginFile<RubyFile>): Migration[] {
  const migration = facts.classes.find((each) => each.superclass?.includes('ActiveRecord::Migration'));
  const body = migration?.body.find((each) => each.name === 'change' || each.name === 'up')?.args;
  if (!body) return [];
  const incomplete = body.some((each) => each.name === 'execute' || each.name === 'each');
  const version = Number(/\d\.\d/.exec(migration!.superclass!)?.[0] ?? 4.2);
  return [
    {
      filePath: path,
      source,
      order: posix.basename(path),
      incomplete,
      changes: schemaChanges(body, version),
    },
  ];
}
