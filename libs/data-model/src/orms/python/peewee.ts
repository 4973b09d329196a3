import { defineOrm } from '../shared/project';
import { addIndex, newTable, setPrimaryKey, warnOfComputedName } from '../shared/tables';
import { flagOf, itemsOf, textOf, textsOf } from '../shared/term';
import { markedClasses, marksModels, noteUnknownBases } from './classes';
import { Evaluator } from './evaluator';
import {
  describeField,
  fieldsOf,
  FieldTables,
  isForeignKey,
  isManyToMany,
  metaOption,
  type FieldModel,
} from './field-models';
import { python } from './module';
import type { PythonClass } from './values';

export const peewee = defineOrm(python, {
  id: 'peewee',
  marker: marksModels(/\b(peewee|playhouse)\b/),
  build(project) {
    const code = new Evaluator(project);
    const isModel = (each: PythonClass): boolean =>
      code
        .externalBases(each)
        .some((base) => base.name === 'Model' && /\b(peewee|playhouse)\b/.test(base.origin ?? ''));
    const classes = markedClasses(code).filter(isModel);
    const extended = new Set(classes.flatMap((each) => code.lineage(each).slice(1)));
    const models = classes.flatMap(
      (each) => modelOf(code, each, code.lineage(each).filter(isModel), extended.has(each)) ?? [],
    );
    const schema = new FieldTables(code, models);
    for (const model of models) addColumns(code, schema, model);
    for (const model of models) addJoinTables(schema, model);
    return { tables: schema.finish() };
  },
});

function modelOf(
  code: Evaluator,
  model: PythonClass,
  lineage: PythonClass[],
  extended: boolean,
): FieldModel | undefined {
  const written = metaOption(code, [model], 'table_name') ?? metaOption(code, [model], 'db_table');
  const fields = fieldsOf(code, lineage);
  // Peewee has no abstract models: a base class is one whose table is never created.
  if (!written && (!fields[0] || (extended && /Base|Abstract|Mixin|Model$/.test(model.name))))
    return undefined;
  const maker = metaOption(code, lineage, 'table_function');
  const given = written ?? (maker && code.apply(maker, model));
  const isLegacy = flagOf(metaOption(code, lineage, 'legacy_table_names')) ?? true;
  const words = isLegacy
    ? model.name
    : model.name.replace(/(?<=[^_])_*(?=[A-Z][a-z])|(?<=[a-z\d])_*(?=[A-Z])/g, '_');
  const name = given ? textOf(given) : words.toLowerCase();
  if (name === undefined) return void warnOfComputedName(code.project, model);
  const table = newTable('peewee', name, model, textOf(metaOption(code, lineage, 'schema')));
  noteUnknownBases(code, model, table);
  return { class: model, table, fields };
}

function addColumns(code: Evaluator, schema: FieldTables, model: FieldModel): void {
  const { table } = model;
  for (const field of model.fields.filter((each) => !isManyToMany(each))) {
    const { key, options, args } = field;
    const refers = isForeignKey(field);
    const name =
      textOf(options.column_name ?? options.db_column) ??
      (refers && !key.endsWith('_id') ? `${key}_id` : key);
    const described = describeField(code, field, field.kind.endsWith('CharField') ? 255 : undefined);
    const column = schema.addField(table, field, { ...described, name }, flagOf(options.index) ?? refers);
    if (!refers) continue;
    const to = options.field ?? options.to_field ?? args[1];
    const target = schema.modelFor(args[0] ?? options.model ?? options.rel_model, model)?.table;
    schema.refer(table, column, field, { target, to: textOf(to) ?? to?.attribute?.name });
  }
  const option = (name: string) => metaOption(code, code.lineage(model.class), name);
  const key = option('primary_key');
  if (key?.name === 'CompositeKey')
    setPrimaryKey(table, schema.columnsOf(table, (key.args ?? []).flatMap(textsOf)));
  if (flagOf(key) !== false) schema.addImplicitKey(table, 'integer');
  for (const [fields, unique] of itemsOf(option('indexes')).map(itemsOf))
    addIndex(table, schema.columnsOf(table, textsOf(fields)), flagOf(unique) ?? false);
}

function addJoinTables(schema: FieldTables, model: FieldModel): void {
  for (const field of model.fields.filter((each) => isManyToMany(each) && !each.options.through_model)) {
    const target = schema.modelFor(field.args[0] ?? field.options.model, model);
    if (!target) continue;
    const table = newTable(
      'peewee',
      `${model.table.name}_${target.table.name}_through`,
      field,
      model.table.schema,
    );
    schema.addImplicitKey(table, 'integer');
    schema.addJoinTable(
      table,
      field,
      [model, target].map((end) => [`${end.class.name.toLowerCase()}_id`, end.table]),
      true,
    );
  }
}
