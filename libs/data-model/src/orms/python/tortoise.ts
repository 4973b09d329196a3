import { defineOrm } from '../shared/project';
import { addIndex, newTable, warnOfComputedName, warnOfUnknownTarget } from '../shared/tables';
import { flagOf, itemsOf, textOf, textsOf } from '../shared/term';
import { markedClasses, marksModels, noteUnknownBases } from './classes';
import { Evaluator } from './evaluator';
import {
  describeField,
  fieldsOf,
  FieldTables,
  groupsOf,
  isForeignKey,
  isManyToMany,
  metaOption,
  type FieldModel,
} from './field-models';
import { python } from './module';
import type { PythonClass, Value } from './values';

export const tortoise = defineOrm(python, {
  id: 'tortoise',
  marker: marksModels(/\btortoise\b/),
  build(project) {
    const code = new Evaluator(project);
    const schema = new FieldTables(
      code,
      markedClasses(code).flatMap((each) => modelOf(code, each) ?? []),
    );
    for (const model of schema.models) addColumns(code, schema, model);
    for (const model of schema.models) addJoinTables(code, schema, model);
    return { tables: schema.finish() };
  },
});

function modelOf(code: Evaluator, model: PythonClass): FieldModel | undefined {
  const isModel = code
    .externalBases(model)
    .some((base) => base.name === 'Model' && /\btortoise\b/.test(base.origin ?? ''));
  if (!isModel || flagOf(metaOption(code, [model], 'abstract'))) return undefined;
  const written = metaOption(code, [model], 'table');
  const name = written ? textOf(written) : model.name.toLowerCase();
  if (name === undefined) return void warnOfComputedName(code.project, model);
  const table = newTable('tortoise', name, model, textOf(metaOption(code, [model], 'schema')));
  noteUnknownBases(code, model, table);
  return { class: model, table, fields: fieldsOf(code, code.lineage(model)) };
}

function addColumns(code: Evaluator, schema: FieldTables, model: FieldModel): void {
  const { table } = model;
  for (const field of model.fields.filter((each) => !isManyToMany(each))) {
    const { key, options, args } = field;
    const refers = isForeignKey(field);
    const name = textOf(options.source_field) ?? (refers ? `${key}_id` : key);
    const column = schema.addField(
      table,
      field,
      { ...describeField(code, field), name },
      flagOf(options.db_index ?? options.index),
    );
    if (!refers) continue;
    const target = schema.modelFor(args[0] ?? options.model_name ?? options.to, model)?.table;
    schema.refer(table, column, field, { target, to: textOf(options.to_field) });
  }
  schema.addImplicitKey(table, 'integer');
  const columns = (fields?: Value): string[] => schema.columnsOf(table, textsOf(fields));
  for (const group of groupsOf(metaOption(code, [model.class], 'unique_together')))
    addIndex(table, columns(group), true);
  for (const index of groupsOf(metaOption(code, [model.class], 'indexes')))
    addIndex(table, columns(index.named?.fields ?? index), false, textOf(index.named?.name));
  for (const { name, named } of itemsOf(metaOption(code, [model.class], 'constraints')))
    if (name === 'UniqueConstraint')
      addIndex(table, columns(named?.fields), !named?.condition, textOf(named?.name));
}

function addJoinTables(code: Evaluator, schema: FieldTables, model: FieldModel): void {
  for (const field of model.fields.filter(isManyToMany)) {
    const { options, args } = field;
    const target = schema.modelFor(args[0] ?? options.model_name ?? options.to, model);
    if (!target) {
      warnOfUnknownTarget(code.project, field, field.key);
      continue;
    }
    const own = model.table.name;
    const name = textOf(options.through ?? args[1]) ?? `${own}_${target.table.name}`;
    if (schema.models.some((each) => each.table.name === name)) continue;
    const forward = textOf(options.forward_key) ?? `${target.class.name.toLowerCase()}_id`;
    const backward =
      textOf(options.backward_key) || (forward === `${own}_id` ? `${own}_rel_id` : `${own}_id`);
    const table = newTable('tortoise', name, field, model.table.schema);
    schema.addJoinTable(
      table,
      field,
      [
        [backward, model.table],
        [forward, target.table],
      ],
      false,
    );
  }
}
