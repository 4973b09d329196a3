import { sourceTreeOf } from '@seismo/facts/source-tree';
import { buildDataModel } from '../src/build';
import { extractModelFacts } from '../src/extract';

/** The model of a project written as one string, each file after a line `#=== path`. */
export async function modelOf(project: string) {
  const [, ...parts] = project.split(/^#=== (.+)\n/m);
  const files = new Map<string, string>();
  for (let at = 0; at < parts.length; at += 2) files.set(parts[at], parts[at + 1]);
  const facts = [];
  for (const [path, text] of files) facts.push(await extractModelFacts(path, text));
  // Facts cross threads and are cached, so only what survives JSON may count.
  return buildDataModel(JSON.parse(JSON.stringify(facts.filter(Boolean))), sourceTreeOf(files));
}

const words = (...parts) => parts.filter(Boolean).join(' ');
const qualified = (schema, name) => (schema ? `${schema}.${name}` : name);

export function render({ tables, warnings }): string {
  const lines = tables.flatMap((table) => [
    words(qualified(table.schema, table.name), table.className && `(${table.className})`),
    ...table.columns.map((column) =>
      words(
        ` `,
        column.name,
        column.type,
        column.enumValues && `[${column.enumValues.join(', ')}]`,
        column.primaryKey && 'pk',
        column.nullable && 'null',
        column.unique && 'unique',
        column.default !== undefined && `= ${column.default}`,
      ),
    ),
    ...table.relations.map(
      (each) =>
        `  ${each.kind} (${each.columns.join(', ')}) -> ${qualified(each.targetSchema, each.targetTable)} (${each.targetColumns.join(', ')})`,
    ),
    ...table.indexes.map((index) => `  ${index.unique ? 'unique' : 'index'} (${index.columns.join(', ')})`),
    ...(table.disagreements ?? []).map((each) => `  ! ${each}`),
  ]);
  const notes = warnings.map((each) => `warning ${each.filePath}:${each.line ?? ''} ${each.message}`);
  return [...lines, ...notes].join('\n');
}

/** Compares the whole model, so that a stray table or warning fails too. */
export async function checkModel(project: string, expected: string) {
  expect(render(await modelOf(project))).toBe(expected.trim());
}
