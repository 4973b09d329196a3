import type { Table } from '../../table';
import { annotationOn, type Ancestor, type DeclaredType, type TypeIndex } from '../shared/declared-types';
import { cached } from '../shared/project';
import { addIndex, addModel, newTable, warnOfComputedName, warnOfUnknownBase } from '../shared/tables';
import { flagOf, itemsOf, textOf, textsOf, type Term } from '../shared/term';
import { attributesOf, usesGetters, withConstants, type Attribute } from './attributes';
import { namingFor, type Naming } from './naming';

export interface Entity {
  type: DeclaredType;
  /** The name that queries and implied column names use. */
  name: string;
  /** Its class's annotations, with constants filled in. */
  annotations: Term[];
  naming: Naming;
  parent?: Entity;
  strategy: string;
  /** Its parent's, under single-table inheritance. */
  table: Table;
  /** The table's name before the naming strategy. */
  logicalTable: string;
  /** Those stored in `table` on this class's account. */
  attributes: Attribute[];
  getters: boolean;
}

/** Gives the entity of a class with `@Entity`, with its table still empty. */
export function entityReader(types: TypeIndex): (type: DeclaredType) => Entity | undefined {
  const { project } = types;
  const namings = new Map<string, Naming>();
  const entityOf: (type: DeclaredType) => Entity | undefined = cached((type: DeclaredType) => {
    if (!annotationOn(type, 'Entity') || annotationOn(type, 'Subselect')) return undefined;
    const service = project.serviceOf(type.path);
    const naming = namings.get(service) ?? namingFor(project.tree, type.path);
    namings.set(service, naming);
    const annotated = { annotations: type.annotations.map((each) => withConstants(types, each, type)) };
    const ancestors = types.ancestors(type);
    const parentAt = ancestors.findIndex((each) => each.type !== type && annotationOn(each.type, 'Entity'));
    const parent = ancestors[parentAt] && entityOf(ancestors[parentAt].type);
    const strategy =
      parent?.strategy ?? annotationOn(type, 'Inheritance')?.named?.strategy?.name ?? 'SINGLE_TABLE';
    const own = parent && strategy !== 'TABLE_PER_CLASS' ? ancestors.slice(0, parentAt) : ancestors;
    const name = textOf(annotationOn(annotated, 'Entity')?.named?.name) ?? type.name;
    const { named = {} } = annotationOn(annotated, 'Table') ?? {};
    const shared = strategy === 'SINGLE_TABLE' ? parent : undefined;
    const logicalTable = shared?.logicalTable ?? (named.name ? textOf(named.name) : name);
    if (logicalTable === undefined) return void warnOfComputedName(project, type);
    const schema = textOf(named.schema);
    const table =
      shared?.table ??
      newTable('jpa', naming.physical(logicalTable), type, schema && naming.physical(schema));
    if (shared) addModel(table, type);
    const last = ancestors.at(-1)!.type;
    if (!parent && last.bases[0] && !types.resolve({ term: last.bases[0], from: last }))
      warnOfUnknownBase(project, table, last.bases[0].name ?? '');
    const getters = usesGetters(ancestors);
    const attributes = attributesOf(types, own.filter(isMapped), getters);
    return { ...annotated, type, name, naming, parent, strategy, table, logicalTable, attributes, getters };
  });
  return entityOf;
}

export const isMapped = ({ type }: Ancestor): boolean =>
  !!annotationOn(type, 'Entity', 'MappedSuperclass', 'Embeddable');

/** The constraints and indexes of `@Table`, `@JoinTable` or `@CollectionTable`. */
export function addDeclaredIndexes(table: Table, annotation: Term | undefined, naming: Naming): void {
  const stored = (name: string): string =>
    table.columns.find((each) => each.name.toLowerCase() === naming.physical(name).toLowerCase())?.name ??
    naming.physical(name);
  for (const { named = {} } of itemsOf(annotation?.named?.uniqueConstraints))
    addIndex(table, textsOf(named.columnNames).map(stored), true, textOf(named.name));
  for (const { named = {} } of itemsOf(annotation?.named?.indexes)) {
    const columns = textOf(named.columnList)
      ?.split(',')
      .map((each) => stored(each.trim().split(/\s/)[0]!));
    addIndex(table, columns ?? [], flagOf(named.unique) ?? false, textOf(named.name));
  }
}
