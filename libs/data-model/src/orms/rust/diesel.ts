import { groupBy } from '@seismo/common/collections';
import type { SyntaxNode } from '@seismo/languages/syntax/node';
import { snakeCase } from 'change-case';
import type { ModelPlugin } from '../../plugin';
import type { Table } from '../../table';
import { nearest } from '../shared/project';
import { addColumn, addModel, addRelation, columnNamed, newTable, sized, typeTable } from '../shared/tables';

/** Tables are known in Rust by their module's name, which `sql_name` may set apart from the database's. */
interface DieselFile {
  tables: { module: string; table: Table; columns: Record<string, string> }[];
  joins: { child: string; parent: string; column: string }[];
  structs: { name: string; module: string; parents: { struct: string; column: string }[] }[];
}

const TYPES = typeTable({
  integer: 'Int4',
  bigint: 'Int8',
  smallint: 'Int2',
  boolean: 'Bool',
  real: 'Float4',
  double: 'Float8',
  blob: 'Binary',
});

export const diesel: ModelPlugin<DieselFile> = {
  id: 'diesel',
  extensions: ['.rs'],
  grammar: '@repomix/tree-sitter-wasms/out/tree-sitter-rust.wasm',
  manifest: /^Cargo\.toml$/,
  marker: (text) => /\b(table|joinable)! ?[{(]|\btable_name ?=|\bIdentifiable\b/.test(text),
  extract({ root, path }) {
    const macros = groupBy(
      root
        .descendants('macro_invocation')
        .filter((node) => !node.ancestor('function_item') && !isForTests(node)),
      (node) => node.field('macro')?.text.split('::').at(-1),
    );
    const tables = macros.get('table')?.flatMap((node) => readTable(node, path) ?? []) ?? [];
    const structs = root.descendants('struct_item').flatMap(readStruct);
    const joins = (macros.get('joinable') ?? []).flatMap((node) => {
      const [, child, parent, column] =
        /(\w+)\s*->\s*(?:[\w#]+::)*(\w+)\s*\(\s*(?:r#)?(\w+)/.exec(node.text) ?? [];
      return child ? { child, parent: parent!, column: column! } : [];
    });
    return tables[0] || structs[0] || joins[0] ? { tables, joins, structs } : undefined;
  },
  build(files, { serviceOf }) {
    // Beside a schema file, `table!` elsewhere only gives a shape to a query's result or a temporary table.
    const schemas = files.filter(({ path, facts }) => path.includes('schema') && facts.tables[0]);
    const hasSchema = (path: string): boolean =>
      schemas.some((schema) => schema.path.startsWith(serviceOf(path)));
    const all = files
      .filter((file) => schemas.includes(file) || !hasSchema(file.path))
      .flatMap(({ path, facts }) => facts.tables.map((each) => ({ ...structuredClone(each), path })));
    // A crate may keep one schema for each kind of database.
    const declared = [
      ...groupBy(all, ({ path, table }) => [serviceOf(path), table.schema, table.name].join()).values(),
    ].map(([first]) => first);
    const byModule = groupBy(declared, (each) => each.module);
    const structs = groupBy(
      files.flatMap(({ path, facts }) => facts.structs.map((each) => ({ ...each, path }))),
      (each) => each.name,
    );
    for (const { path, facts } of files) {
      const find = (module: string) => nearest(byModule.get(module) ?? [], path);
      // `joinable!` allows one link between two tables; `belongs_to` may name more.
      const associations = facts.structs.flatMap(({ module, parents }) =>
        parents.map(({ struct, column }) => ({
          child: module,
          parent: nearest(structs.get(struct) ?? [], path)?.module ?? '',
          column,
        })),
      );
      for (const { child, parent, column } of [...facts.joins, ...associations]) {
        const [from, to] = [find(child), find(parent)];
        // A struct for some of a table's columns may belong to that table's own.
        const isItself = from === to && from && columnNamed(from.table, column)?.primaryKey;
        if (from && to && !isItself) addRelation(from.table, [from.columns[column] ?? column], to.table);
      }
      for (const { name, module } of facts.structs) {
        const table = find(module)?.table;
        if (table) addModel(table, { name, path });
      }
    }
    return { tables: declared.map(({ table }) => table) };
  },
};

const isForTests = (node: SyntaxNode): boolean => node.ancestor('mod_item')?.field('name')?.text === 'tests';

const bare = (node: SyntaxNode): string => node.text.replace(/^r#/, '');

const attributeIn = (attributes: SyntaxNode[], name: string): string | undefined =>
  attributes.find((each) => each.children[0]?.text === name)?.children[1]?.text.replaceAll('"', '');

const isAttribute = (node: SyntaxNode): boolean => node.type === 'token_tree' && node.text.startsWith('[');

/** `[attributes] schema.name (keys) { columns }`, which the grammar leaves as tokens. */
function readTable(macro: SyntaxNode, path: string): DieselFile['tables'][number] | undefined {
  const parts = macro.child('token_tree')?.children ?? [];
  const keys = parts.at(-2)?.text.startsWith('(') ? parts.at(-2)!.children.map(bare) : undefined;
  const [schema, name, body] = [parts.at(keys ? -4 : -3), parts.at(keys ? -3 : -2), parts.at(-1)];
  if (name?.type !== 'identifier' || !body?.hasToken('->')) return undefined;
  const qualified = schema && macro.source.text.slice(schema.end, name.start).trim() === '.';
  if (qualified && /^(information_schema|pg_catalog)$/.test(schema.text)) return undefined;
  const at = { path, name: bare(name), line: name.line, endLine: macro.endLine };
  const table = newTable(
    'diesel',
    attributeIn(parts.filter(isAttribute), 'sql_name') ?? bare(name),
    at,
    qualified ? schema.text : undefined,
  );
  const columns: Record<string, string> = {};
  let attributes: SyntaxNode[] = [];
  for (const node of body.children) {
    if (isAttribute(node)) attributes.push(node);
    const written = /^\s*->\s*([^,}]+)/
      .exec(macro.source.text.slice(node.end, body.end))?.[1]
      ?.replace(/\s|\w+::/g, '');
    if (!written) continue;
    const column = (columns[bare(node)] = attributeIn(attributes, 'sql_name') ?? bare(node));
    const length = attributeIn(attributes, 'max_length');
    const type = sized(sqlType(written), length ? Number(length) : undefined);
    addColumn(
      table,
      { path, line: node.line },
      {
        name: column,
        type,
        nullable: written.startsWith('Nullable<'),
        primaryKey: (keys ?? ['id']).includes(bare(node)),
      },
    );
    attributes = [];
  }
  return { module: bare(name), table, columns };
}

function sqlType(written: string): string {
  const [, wrapper, inner] = /^(\w+)<(.*)>$/.exec(written) ?? [];
  if (!inner) return TYPES.get(written) ?? written.toLowerCase();
  if (wrapper === 'Nullable') return sqlType(inner);
  return wrapper === 'Array' ? `${sqlType(inner)}[]` : `${sqlType(inner)} ${wrapper!.toLowerCase()}`;
}

function readStruct(node: SyntaxNode): DieselFile['structs'] {
  const before = node.parent!.children.slice(0, node.parent!.children.indexOf(node));
  const attributes = before
    .slice(before.findLastIndex((each) => each.type !== 'attribute_item') + 1)
    .map((each) => each.text)
    .join();
  const name = node.field('name')?.text ?? '';
  const written = /\btable_name\s*=\s*"?(?:\w+::)*(\w+)/.exec(attributes)?.[1];
  const module =
    written ??
    (/\b(Identifiable|Insertable|Selectable|AsChangeset)\b/.test(attributes) && `${snakeCase(name)}s`);
  const parents = [
    ...attributes.matchAll(/\bbelongs_to\(\s*(?:\w+::)*(\w+)[^,)]*(?:,\s*foreign_key\s*=\s*"?(\w+))?/g),
  ].map(([, struct = '', column]) => ({ struct, column: column ?? `${snakeCase(struct)}_id` }));
  return module ? [{ name, module, parents }] : [];
}
