import { groupBy } from '@seismo/common/collections';
import { camelize, singularize, underscore } from 'inflected';
import type { Table } from '../../table';
import { cached, nearest, type Project } from '../shared/project';
import { addModel, addRelation, newQualifiedTable, newTable, warnOfComputedName } from '../shared/tables';
import { flagOf, textOf, textsOf, type Term } from '../shared/term';
import type { RubyClass, RubyFile } from './file';
import { tableNamer } from './inflections';
import { joinTableName } from './migrations';

type Model = RubyClass & { path: string };

const bareName = (name: string): string => name.split('::').at(-1)!;
const enclosing = (name: string): string[] =>
  name.split('::').map((_, at, parts) => parts.slice(0, parts.length - at).join('::'));

/** `self.name = value`, or a method that gives it. */
const settingOf = (model: Model | undefined, name: string): Term | undefined =>
  model?.body.findLast((each) => each.name === name && each.kind !== 'call')?.args?.at(-1);

/** Models name their tables and associations. Their columns are in the schema, not in the class. */
export class Models {
  private readonly byName: Map<string, Model[]>;
  private readonly tableName: (className: string) => string;
  private readonly joinTables = new Map<string, Table>();

  constructor(
    private readonly project: Project<RubyFile>,
    private readonly classes: Model[],
  ) {
    // In lower case, since an association's name does not show a class's acronyms.
    this.byName = groupBy(classes, (each) => each.name.toLowerCase());
    this.tableName = tableNamer(project.files.flatMap((file) => file.facts.calls));
  }

  tables(): Table[] {
    const byName = new Map<string, Table>();
    for (const model of this.classes.toSorted((a, b) => this.depthOf(a)! - this.depthOf(b)!)) {
      const own = this.tableOf(model);
      if (!own) continue;
      const key = `${this.project.serviceOf(model.path)}:${own.schema ?? ''}.${own.name}`;
      const table = byName.get(key) ?? own;
      if (byName.has(key)) addModel(table, model);
      byName.set(key, table);
      for (const call of this.macrosOf(model)) this.addAssociation(model, table, call);
    }
    return [
      ...byName.values(),
      ...[...this.joinTables].flatMap(([key, table]) => (byName.has(key) ? [] : table)),
    ];
  }

  private named = (name: string): Model[] | undefined => this.byName.get(name.toLowerCase());

  /** Looks a constant up from inside a class, as Ruby does. */
  private find(name: string | undefined, from: Model): Model | undefined {
    const names = name?.startsWith('::')
      ? [name.slice(2)]
      : [...enclosing(from.name).map((scope) => `${scope}::${name}`), name ?? ''];
    return names
      .map((each) => nearest(this.named(each)?.filter((model) => model.superclass) ?? [], from.path))
      .find(Boolean);
  }

  private parentOf(model: Model): Model | undefined {
    const parent = this.find(model.superclass, { ...model, name: enclosing(model.name)[1] ?? '' });
    return parent === model ? undefined : parent;
  }

  private readonly depthOf = cached((model: Model): number => {
    const parent = this.parentOf(model);
    return parent ? (this.depthOf(parent) ?? 0) + 1 : 0;
  });

  private readonly isRecord = cached((model: Model): boolean => {
    const parent = this.parentOf(model);
    return (
      /^(::)?(ActiveRecord::Base|ApplicationRecord)$/.test(model.superclass ?? '') ||
      (!!parent && !!this.isRecord(parent))
    );
  });

  private readonly tableOf = cached((model: Model): Table | undefined => {
    const isAbstract =
      flagOf(settingOf(model, 'abstract_class')) ||
      model.body.some((each) => each.name === 'primary_abstract_class');
    if (isAbstract || !this.isRecord(model)) return undefined;
    const written = settingOf(model, 'table_name');
    const parent = this.parentOf(model);
    const shared = !written && parent && this.tableOf(parent);
    if (shared) return shared;
    const name = written ? textOf(written) : this.usualName(model);
    if (name === undefined) return void warnOfComputedName(this.project, model);
    return {
      ...newQualifiedTable('activerecord', name, { ...model, name: bareName(model.name) }),
      partial: true,
    };
  });

  private usualName(model: Model): string {
    const scopes = enclosing(model.name)
      .slice(1)
      .map((name) => this.named(name) ?? []);
    const prefix =
      [model, ...scopes.flat(), this.parentOf(model)]
        .map((each) => textOf(settingOf(each, 'table_name_prefix')))
        .find(Boolean) ?? this.enginePrefix(model);
    const outer = scopes[0]?.map(this.tableOf).find(Boolean);
    return (outer ? `${singularize(outer.name)}_` : (prefix ?? '')) + this.tableName(bareName(model.name));
  }

  /** An engine that isolates its namespace puts that before its tables' names. */
  private enginePrefix(model: Model): string | undefined {
    const isolates = (scope: string) =>
      this.named(`${scope}::Engine`)?.[0]?.body.some((each) => each.name === 'isolate_namespace');
    const scope = enclosing(model.name).find(isolates);
    return scope && `${underscore(scope).replaceAll('/', '_')}_`;
  }

  /** The class-level calls, with those of `with_options` and of included concerns. */
  private macrosOf(model: Model): Term[] {
    const expand = (call: Term): Term[] => {
      const { block, ...shared } = call.named ?? {};
      return call.name === 'with_options' || call.name === 'included'
        ? (block?.args ?? []).flatMap((each) => expand({ ...each, named: { ...shared, ...each.named } }))
        : [call];
    };
    const included = model.body.filter((each) => each.name === 'include').flatMap((each) => each.args ?? []);
    const concerns = included.flatMap(
      ({ name = '' }) => this.named(`${model.name}::${name}`) ?? this.named(name) ?? [],
    );
    return [model, ...concerns].flatMap((each) => each.body.flatMap(expand));
  }

  private addAssociation(
    model: Model,
    table: Table,
    { name: macro, args = [], named: options = {}, line }: Term,
  ): void {
    const name = textOf(args[0]);
    const isJoined = macro === 'has_and_belongs_to_many';
    if (!name || (macro !== 'belongs_to' && !isJoined) || flagOf(options.polymorphic)) return;
    const other = this.find(
      textOf(options.class_name) ?? camelize(isJoined ? singularize(name) : name),
      model,
    );
    const target = other && this.tableOf(other);
    if (!target) return;
    if (!isJoined) {
      const known = table.relations.length;
      addRelation(
        table,
        options.foreign_key ? textsOf(options.foreign_key) : [`${name}_id`],
        target,
        textsOf(options.primary_key),
      );
      if (table.relations[known] && line >= table.lineStart && line <= table.lineEnd)
        table.relations[known].line = line;
      return;
    }
    const joinName = textOf(options.join_table) ?? joinTableName([table.name, target.name]);
    const key = `${this.project.serviceOf(model.path)}:.${joinName}`;
    const join = this.joinTables.get(key) ?? {
      ...newTable('activerecord', joinName, { path: model.path, line }),
      partial: true,
    };
    this.joinTables.set(key, join);
    addRelation(join, [textOf(options.foreign_key) ?? `${underscore(bareName(model.name))}_id`], table);
    addRelation(
      join,
      [textOf(options.association_foreign_key) ?? `${underscore(bareName(other.name))}_id`],
      target,
    );
  }
}
