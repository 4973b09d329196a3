import type { SourceTree } from '@seismo/facts/source-tree';
import { cached, defineOrm } from '../shared/project';
import { newTable, warnOfComputedName } from '../shared/tables';
import { flagOf, itemsOf, textOf } from '../shared/term';
import { AlchemyTables, type ColumnSource } from './alchemy-columns';
import { annotationOf, attributesOf, markedClasses, marksModels, noteUnknownBases, placeOf } from './classes';
import { Evaluator } from './evaluator';
import { python } from './module';
import { unwrapAnnotation, type Attribute, type Value } from './values';

export const sqlmodel = defineOrm(python, {
  id: 'sqlmodel',
  marker: marksModels(/\btable ?= ?True\b/),
  build(project) {
    const code = new Evaluator(project);
    const schema = new AlchemyTables(code);
    for (const model of markedClasses(code).filter((each) => flagOf(each.keywords.table))) {
      const lineage = code.lineage(model);
      const written = code.read(code.find(lineage, '__tablename__'), model);
      const name = written ? textOf(written) : model.name.toLowerCase();
      if (name === undefined) {
        warnOfComputedName(project, model);
        continue;
      }
      const table = newTable(
        'sqlmodel',
        name,
        model,
        textOf(code.read(code.find(lineage, 'metadata'))?.named?.schema),
      );
      for (const column of attributesOf(lineage).flatMap((each) => columnOf(code, each) ?? []))
        schema.addColumn(table, column);
      schema.addTableArguments(table, code.read(code.find(lineage, '__table_args__'), model));
      noteUnknownBases(code, model, table);
      schema.tables.push(table);
      schema.byClass.set(model, table);
    }
    return { tables: schema.finish() };
  },
});

const pinsPydantic1 = cached((tree: SourceTree) =>
  tree.paths.some(
    (path) =>
      /(^|\/)(pyproject\.toml|requirements\.txt)$/.test(path) &&
      /\bpydantic\b(\[.*\])?[ ="^~]*(1\.|([>=\d., ]*)< ?2\b)/.test(tree.read(path) ?? ''),
  ),
);

/** A field as the `Column(…)` that SQLModel makes of it. */
function columnOf(code: Evaluator, attribute: Attribute): ColumnSource | undefined {
  const { name: key, line, decorators } = attribute.binding;
  if (decorators || /^(_|model_config$|metadata$)/.test(key)) return undefined;
  const [written, value] = [annotationOf(code, attribute), code.read(attribute)!];
  if (!written || written.name === 'ClassVar' || /^relationship$/i.test(value.name ?? '')) return undefined;
  const annotation = unwrapAnnotation(written);
  const field = [value, ...annotation.extras].find((each) => each.name === 'Field');
  const options: Record<string, Value | undefined> = {
    default: field === value ? value.args?.[0] : value,
    ...field?.named,
  };
  // Pydantic 1 lets a field be None when that is its default.
  if (options.default?.value === null && pinsPydantic1(code.project.tree)) annotation.optional = true;
  const source = { ...placeOf(attribute), key };
  if (options.sa_column) return { ...source, call: options.sa_column };
  const size = options.max_length ?? options.max_digits;
  const sizes = [...itemsOf(size), ...itemsOf(options.decimal_places)];
  const type_ = options.sa_type ?? (annotation.type && { ...annotation.type, args: sizes });
  const references: Value[] = itemsOf(options.foreign_key).map((target) => ({
    kind: 'call',
    name: 'ForeignKey',
    args: [target],
    line,
  }));
  const named = { ...options, type_, ...options.sa_column_kwargs?.named } as Record<string, Value>;
  return {
    ...source,
    annotation,
    call: { args: [...itemsOf(options.sa_column_args), ...references], named },
  };
}
