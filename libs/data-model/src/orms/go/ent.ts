import { pluralize, singularize } from 'inflected';
import { primaryKeyOf, type Table } from '../../table';
import { defineOrm } from '../shared/project';
import {
  addColumn,
  addIndex,
  addRelation,
  columnNamed,
  newTable,
  setPrimaryKey,
  warnOfUnknownBase,
  warnOfUnknownTarget,
} from '../shared/tables';
import { textOf, textsOf } from '../shared/term';
import {
  columnOf,
  ENT_LIBRARY,
  optionOf,
  readSchema,
  settingIn,
  type Builder,
  type EntSchema,
} from './ent-schema';
import { go } from './file';
import { Packages, type GoType } from './packages';

interface Node extends EntSchema {
  table: Table;
  label: string;
  /** The column that each edge is stored in, when this table holds it. */
  edgeColumns: Map<string, string>;
}

const snake = (name: string): string =>
  name.replace(/(?<=[a-z])(?=[A-Z].)|(?<=[^a-z][A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();

/** Ent's plural rules are case-sensitive, so none that spells a whole word applies: `Person` gives `persons`. */
function usualName(type: string): string {
  const [, head = '', initial = '', rest = ''] = /^(.*)([A-Z])(.*)$/.exec(type) ?? [];
  const isUncountable = !head && pluralize(type) === type;
  return snake(isUncountable || !initial ? type : head + initial + pluralize(`q${rest}`).slice(1));
}

export const ent = defineOrm(go, {
  id: 'ent',
  library: ENT_LIBRARY,
  marker: (text) => /\bent\.Schema\b/.test(text),
  build(project) {
    const packages = new Packages(project);
    const types = packages
      .markedTypes()
      .filter((type) =>
        type.fields?.some(
          (field) => field.embedded && field.name === 'Schema' && field.type.of?.name === 'ent',
        ),
      );
    const schemas = types.map((type) => readSchema(packages, type));
    const mixins = new Set(schemas.flatMap((schema) => schema.mixins));
    const nodes = new Map<GoType | undefined, Node>(
      schemas.filter(({ type }) => !mixins.has(type)).map((schema) => [schema.type, nodeOf(schema)]),
    );
    const targetOf = (edge: Builder): Node | undefined => nodes.get(edge.start.args?.[1]?.of?.type);
    const joinTables: Table[] = [];
    for (const node of nodes.values()) {
      if (node.unknown) warnOfUnknownBase(project, node.table, node.unknown);
      for (const edge of node.edges.filter((each) => each.start.name === 'To')) {
        const target = targetOf(edge);
        const inverse = target?.edges.find(
          (each) => optionOf(each, 'Ref') === edge.name && targetOf(each) === node,
        );
        const isManyToMany =
          !edge.calls.has('Unique') && (inverse ? !inverse.calls.has('Unique') : target === node);
        if (!target) warnOfUnknownTarget(project, edge, edge.name);
        else if (!isManyToMany) addForeignKey(node, edge, target, inverse);
        else if (edge.calls.has('Through') || inverse?.calls.has('Through'))
          markEdgeSchema(
            nodes.get((edge.calls.get('Through') ?? inverse?.calls.get('Through'))?.[1]?.of?.type),
            [node, target],
            targetOf,
          );
        else joinTables.push(joinTable(node, edge, target, inverse));
      }
    }
    for (const node of nodes.values()) addIndexes(node);
    const stored = [...nodes.values()].filter((node) => !settingIn(node.annotations, 'Skip'));
    return { tables: [...stored.map((node) => node.table), ...joinTables] };
  },
});

function nodeOf(schema: EntSchema): Node {
  const { type, annotations } = schema;
  const setting = (name: string): string | undefined => textOf(settingIn(annotations, name)?.[0]);
  const table = newTable('ent', setting('Table') ?? usualName(type.name), type, setting('Schema'));
  const compositeKey = settingIn(annotations, 'ID')?.flatMap(textsOf);
  const id = schema.fields.findLast((field) => field.name === 'id');
  if (!compositeKey)
    addColumn(table, id ?? type, {
      ...(id ? columnOf(id) : { name: 'id', type: 'bigint' }),
      primaryKey: true,
    });
  for (const field of schema.fields)
    if (!settingIn(field.calls.get('Annotations'), 'Skip')) addColumn(table, field, columnOf(field));
  if (compositeKey) setPrimaryKey(table, compositeKey);
  return { ...schema, table, label: snake(type.name), edgeColumns: new Map() };
}

function storedName(node: Node, name: string): string {
  return (
    optionOf(
      node.fields.find((field) => field.name === name),
      'StorageKey',
    ) ?? name
  );
}

const storageKey = (edge: Builder, setting: string): string[] =>
  settingIn(edge.calls.get('StorageKey'), setting)?.flatMap(textsOf) ?? [];

function addForeignKey(node: Node, edge: Builder, target: Node, inverse?: Builder): void {
  const isOneToOne = edge.calls.has('Unique') && (inverse ? inverse.calls.has('Unique') : target === node);
  const holdsKey = edge.calls.has('Unique') && !isOneToOne;
  const [holder, referred, held] = holdsKey ? [node, target, edge] : [target, node, inverse];
  const field = optionOf(edge, 'Field') ?? optionOf(inverse, 'Field');
  const name = field
    ? storedName(holder, field)
    : (storageKey(edge, 'Column')[0] ?? `${node.label}_${snake(edge.name)}`);
  const column = addColumn(holder.table, held ?? edge, {
    name,
    type: primaryKeyOf(referred.table)[0]?.type ?? 'bigint',
  });
  if (!column.primaryKey) {
    column.nullable = node === target || !held?.calls.has('Required');
    column.unique = isOneToOne;
  }
  holder.edgeColumns.set((held ?? edge).name, name);
  addRelation(holder.table, [name], referred.table);
}

/** An edge schema with its own id gets a unique index on the two ends. */
function markEdgeSchema(
  through: Node | undefined,
  ends: Node[],
  targetOf: (edge: Builder) => Node | undefined,
): void {
  if (!through || !columnNamed(through.table, 'id')) return;
  const edges = new Set(ends.flatMap((end) => through.edges.filter((edge) => targetOf(edge) === end)));
  const columns = [...edges].flatMap((edge) => optionOf(edge, 'Field') ?? []);
  if (columns.length === 2)
    addIndex(
      through.table,
      columns.map((name) => storedName(through, name)),
      true,
    );
}

function joinTable(node: Node, edge: Builder, target: Node, inverse?: Builder): Table {
  const at = { path: edge.path, line: edge.line };
  const table = newTable(
    'ent',
    storageKey(edge, 'Table')[0] ?? `${node.label}_${edge.name}`,
    at,
    node.table.schema,
  );
  const usual = [node.label, target === node ? singularize((inverse ?? edge).name) : target.label];
  for (const [side, end] of [node, target].entries()) {
    const name = storageKey(edge, 'Columns')[side] ?? `${usual[side]}_id`;
    addColumn(table, at, { name, type: primaryKeyOf(end.table)[0]?.type ?? 'bigint', primaryKey: true });
    addRelation(table, [name], end.table);
  }
  return table;
}

function addIndexes(node: Node): void {
  for (const index of node.indexes) {
    const names = (call: string): string[] => index.calls.get(call)?.flatMap(textsOf) ?? [];
    const columns = [
      ...names('Fields').map((name) => storedName(node, name)),
      ...names('Edges').flatMap((name) => node.edgeColumns.get(name) ?? []),
    ];
    const unique = index.calls.has('Unique') && !settingIn(index.calls.get('Annotations'), 'IndexWhere');
    addIndex(
      node.table,
      columns,
      unique,
      optionOf(index, 'StorageKey') ?? [node.type.name.toLowerCase(), ...columns].join('_'),
    );
  }
}
