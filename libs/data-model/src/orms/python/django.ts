import type { Table } from '../../table';
import { cached, defineOrm, LIBRARY } from '../shared/project';
import {
  addColumn,
  addIndex,
  addModel,
  newQualifiedTable,
  newTable,
  setPrimaryKey,
  warnOfComputedName,
  warnOfUnknownTarget,
} from '../shared/tables';
import { flagOf, itemsOf, literal, lookUp, textOf, textsOf } from '../shared/term';
import { markedClasses, marksModels, noteUnknownBases } from './classes';
import { DJANGO_LIBRARY, DjangoSettings } from './django-settings';
import { Evaluator } from './evaluator';
import {
  describeField,
  fieldsOf,
  FieldTables,
  groupsOf,
  isForeignKey,
  isManyToMany,
  metaOption,
  type Field,
  type FieldModel,
} from './field-models';
import { python } from './module';
import type { PythonClass, Value } from './values';

const LENGTHS: Record<string, number> = {
  SlugField: 50,
  EmailField: 254,
  URLField: 200,
  FileField: 100,
  ImageField: 100,
  FilePathField: 100,
};
const HAS_NO_COLUMN = /^(GenericForeignKey|CompositePrimaryKey|ImageSpecField)$/;
const CONTRIB_TABLES: Record<string, string> = {
  User: 'auth_user',
  Group: 'auth_group',
  Permission: 'auth_permission',
  ContentType: 'django_content_type',
  Site: 'django_site',
  Session: 'django_session',
};

const importsDjango = marksModels(/\bdjango\.(db|contrib\.gis\.db|contrib\.auth\.(models|base_user))\b/);
const looksLikeModels = marksModels(/^class \w+\(/m);

export const django = defineOrm(python, {
  id: 'django',
  library: DJANGO_LIBRARY,
  marker: (text, path) =>
    (importsDjango(text, path) && /^class /m.test(text)) ||
    (/(^|\/)models(\.py|\/)/.test(path) && looksLikeModels(text, path)),
  build: (project) => ({ tables: new Apps(new Evaluator(project)).tables() }),
});

class Apps {
  private readonly settings: DjangoSettings;
  private readonly schema: FieldTables;

  constructor(private readonly code: Evaluator) {
    this.settings = new DjangoSettings(code);
    const classes = new Set(markedClasses(code).flatMap((each) => code.lineage(each).toReversed()));
    this.schema = new FieldTables(
      code,
      [...classes].flatMap((each) => this.modelOf(each) ?? []),
    );
  }

  tables(): Table[] {
    const concrete = this.schema.models.filter((model) => !this.isSet(model.class, 'proxy'));
    for (const model of concrete) this.addColumns(model);
    for (const model of concrete) {
      this.addIndexes(model);
      for (const field of model.fields.filter(isManyToMany)) this.addJoinTable(model, field);
    }
    return this.schema.finish();
  }

  /** Only a class's own `Meta` makes it abstract or a proxy. */
  private isSet(model: PythonClass, option: string): boolean {
    const meta = this.code.read(this.code.find([model], 'Meta'))?.class;
    return model.path === LIBRARY
      ? option === 'abstract'
      : !!meta && !!flagOf(this.code.read(this.code.find([meta], option)));
  }

  private readonly isModel = cached((model: PythonClass): boolean => {
    const bases = this.code
      .externalBases(model)
      .filter((base) => base.origin && !/^(typing|abc|enum)/.test(base.origin));
    if (bases.some((base) => base.name === 'Model'))
      return bases.some((base) => /\bdjango\./.test(base.origin!));
    // The base is from another package: Django's own fields show that it is a model.
    const isField = (value?: Value): boolean =>
      !!value?.origin?.startsWith('django.db') && /(Field|Key)$/.test(value?.name ?? '');
    const declares = (owner: PythonClass): boolean =>
      owner.bindings.some(
        (binding) => binding.value?.kind === 'call' && isField(this.code.read({ owner, binding })),
      );
    return (
      bases.some((base) => !base.origin!.startsWith('django.db')) && this.code.lineage(model).some(declares)
    );
  });

  private readonly modelOf = cached((model: PythonClass): FieldModel | undefined => {
    if (!this.isModel(model) || this.isSet(model, 'abstract')) return undefined;
    if (this.isSet(model, 'proxy')) {
      const table = this.parentsOf(model)[0]?.table;
      if (table) addModel(table, model);
      return table && { class: model, table, fields: [] };
    }
    const written = this.option(model, 'db_table');
    const name = written ? textOf(written) : `${this.settings.appLabel(model)}_${model.name.toLowerCase()}`;
    if (name === undefined) return void warnOfComputedName(this.code.project, model);
    const table = newQualifiedTable('django', name, model);
    noteUnknownBases(this.code, model, table);
    return { class: model, table, fields: fieldsOf(this.code, this.ownClasses(model)) };
  });

  /** The nearest ancestors that have tables. */
  private parentsOf(model: PythonClass): FieldModel[] {
    const all = this.code
      .lineage(model)
      .slice(1)
      .flatMap((each) => this.modelOf(each) ?? []);
    return all.filter(
      (each) => !all.some((other) => other !== each && this.code.lineage(other.class).includes(each.class)),
    );
  }

  /** The class and the abstract models whose fields it copies. */
  private ownClasses(model: PythonClass): PythonClass[] {
    const stored = new Set(this.parentsOf(model).flatMap((parent) => this.code.lineage(parent.class)));
    return this.code.lineage(model).filter((each) => this.isModel(each) && !stored.has(each));
  }

  /** A `Meta` replaces an inherited one, unless it extends it. */
  private option(model: PythonClass, name: string): Value | undefined {
    const holder = this.code.find(this.ownClasses(model), 'Meta')?.owner;
    return holder && metaOption(this.code, [holder], name);
  }

  private addColumns(model: FieldModel): void {
    const { table, fields } = model;
    const { schema } = this;
    const links = fields.filter((field) => flagOf(field.options.parent_link));
    const hasKey = fields.some((field) => flagOf(field.options.primary_key));
    for (const [at, parent] of links[0] ? [] : this.parentsOf(model.class).entries()) {
      const primaryKey = at === 0 && !hasKey;
      const name = `${parent.class.name.toLowerCase()}_ptr_id`;
      const column = addColumn(table, model.class, {
        name,
        type: '',
        nullable: false,
        primaryKey,
        unique: !primaryKey,
      });
      schema.refer(table, column, model.class, { target: parent.table });
    }
    for (const field of fields.filter((each) => !isManyToMany(each) && !HAS_NO_COLUMN.test(each.kind))) {
      const { key, kind, options } = field;
      const refers = isForeignKey(field);
      const column = {
        ...describeField(this.code, field, lookUp(LENGTHS, kind)),
        name: textOf(options.db_column) ?? (refers ? `${key}_id` : key),
      };
      if (field === links[0] && !hasKey) column.primaryKey = true;
      if (kind === 'GeneratedField') column.nullable = true;
      const added = schema.addField(
        table,
        field,
        column,
        flagOf(options.db_index) ?? (refers || kind === 'SlugField'),
      );
      if (refers)
        schema.refer(table, added, field, {
          target: this.targetOf(model, field)?.table,
          to: textOf(options.to_field),
        });
    }
    const composite = fields.find((field) => field.kind === 'CompositePrimaryKey');
    if (composite) setPrimaryKey(table, schema.columnsOf(table, composite.args.flatMap(textsOf)));
    if (this.option(model.class, 'order_with_respect_to'))
      addColumn(table, model.class, { name: '_order', type: 'integer', nullable: false });
    schema.addImplicitKey(table, this.settings.keyType(model.class));
  }

  private addIndexes({ class: model, table }: FieldModel): void {
    const columns = (fields?: Value): string[] => this.schema.columnsOf(table, textsOf(fields));
    for (const group of groupsOf(this.option(model, 'unique_together')))
      addIndex(table, columns(group), true);
    for (const group of groupsOf(this.option(model, 'index_together')))
      addIndex(table, columns(group), false);
    for (const { name, named = {} } of ['indexes', 'constraints'].flatMap((each) =>
      itemsOf(this.option(model, each)),
    )) {
      const indexName = textOf(named.name)
        ?.replace('%(class)s', model.name.toLowerCase())
        .replace('%(app_label)s', this.settings.appLabel(model));
      addIndex(table, columns(named.fields), name === 'UniqueConstraint' && !named.condition, indexName);
    }
  }

  private addJoinTable(model: FieldModel, field: Field): void {
    if (field.options.through) return;
    const at = field.path === LIBRARY ? { path: model.class.path, line: model.class.line } : field;
    const target = this.targetOf(model, field);
    if (!target) return warnOfUnknownTarget(this.code.project, at, field.key);
    const [from, to] = [model.class.name.toLowerCase(), target.name.toLowerCase()];
    const table = newTable(
      'django',
      textOf(field.options.db_table) ?? `${model.table.name}_${field.key}`,
      at,
      model.table.schema,
    );
    const [left, right] = from === to ? [`from_${from}_id`, `to_${to}_id`] : [`${from}_id`, `${to}_id`];
    this.schema.addImplicitKey(table, this.settings.keyType(model.class));
    this.schema.addJoinTable(
      table,
      at,
      [
        [left, model.table],
        [right, target.table],
      ],
      true,
    );
  }

  private targetOf(from: FieldModel, field: Field): { name: string; table: Table } | undefined {
    let written = field.args[0] ?? field.options.to;
    const setting =
      written?.name === 'get_user_model'
        ? 'AUTH_USER_MODEL'
        : written?.origin?.startsWith('django.conf') && written.name;
    if (setting)
      written =
        this.settings.get(setting, from.class) ??
        (setting === 'AUTH_USER_MODEL' ? literal('auth.User', 0) : undefined);
    const [name = written?.name ?? '', app] = textOf(written)?.split('.').reverse() ?? [];
    const label = app ?? this.settings.appLabel(from.class);
    const model = this.schema.modelFor(written, from, (each) => this.settings.appLabel(each.class) === label);
    if (model) return { name: model.class.name, table: model.table };
    const isContrib =
      written?.origin?.startsWith('django.contrib') || /^(auth|contenttypes|sites|sessions)$/.test(app ?? '');
    const contrib =
      isContrib &&
      Object.entries(CONTRIB_TABLES).find(([each]) => each.toLowerCase() === name.toLowerCase())?.[1];
    if (!contrib) return undefined;
    const table = newTable('django', contrib, field);
    addColumn(
      table,
      field,
      name === 'Session'
        ? { name: 'session_key', type: 'varchar(40)', primaryKey: true }
        : { name: 'id', type: 'integer', primaryKey: true },
    );
    return { name, table };
  }
}
