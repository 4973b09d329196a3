import { primaryKeyOf, type Column, type Table } from '../../table';
import {
  annotationOn,
  typeArgument,
  type DeclaredType,
  type TypeIndex,
  type TypeUse,
} from '../shared/declared-types';
import { cached } from '../shared/project';
import {
  addColumn,
  addRelation,
  columnNamed,
  newTable,
  warnOfUnknownTarget,
  type Place,
} from '../shared/tables';
import { flagOf, itemsOf, textOf, type Term } from '../shared/term';
import { attributesOf, describeBasic, isRequired, repeated, type Attribute } from './attributes';
import { entityReader, isMapped, type Entity } from './entities';

/** Where attributes are being stored. */
export interface Target {
  entity: Entity;
  table: Table;
  /** `@AttributeOverride` and `@AssociationOverride` by attribute path. */
  overrides: Map<string, Term>;
  inKey?: boolean;
  within?: DeclaredType[];
}

const isKey = (attribute: Attribute): boolean => !!annotationOn(attribute, 'Id', 'EmbeddedId', 'MapsId');

/** Rows of the other subclasses have no value for such an entity's columns. */
const sharesTable = (entity: Entity): boolean => entity.table === entity.parent?.table;

const overridesOn = (target: { annotations: Term[] }): [string, Term][] =>
  [...repeated(target, 'AttributeOverride'), ...repeated(target, 'AssociationOverride')].map((each) => [
    textOf(each.named?.name) ?? '',
    each,
  ]);

/** Turns attributes into columns. Those that need a table of their own are left in `elsewhere`. */
export class Columns {
  readonly entityOf;
  readonly secondary = new Map<string, Table>();
  readonly elsewhere: { attribute: Attribute; entity: Entity }[] = [];

  constructor(readonly types: TypeIndex) {
    this.entityOf = entityReader(types);
  }

  addEntity(entity: Entity): void {
    this.keyOf(entity);

    for (const attribute of entity.attributes)
      if (!isKey(attribute)) this.add(attribute, this.targetOf(entity));
  }

  /** Keys come first and on demand, because other tables' column names are made from them. */
  readonly keyOf = cached((entity: Entity): Column[] => {
    const { parent, table, type } = entity;
    if (parent && entity.strategy === 'SINGLE_TABLE') return this.keyOf(parent) ?? [];
    if (parent && entity.strategy === 'JOINED')
      for (const column of this.join(
        table,
        type,
        parent,
        repeated(entity, 'PrimaryKeyJoinColumn'),
        '',
        entity,
      ))
        makeKey(column);
    for (const attribute of entity.attributes.filter(isKey))
      if (!annotationOn(attribute, 'MapsId')) this.add(attribute, this.targetOf(entity));
    for (const attribute of entity.attributes.filter((each) => annotationOn(each, 'MapsId'))) {
      // The association's column takes the place of the key's.
      const part = textOf(annotationOn(attribute, 'MapsId')?.named?.value);
      const replaced = part ? this.columnByAttribute.get(`${table.name}.${part}`) : table.columns[0];
      table.columns = table.columns.filter((column) => column !== replaced);
      this.add(attribute, this.targetOf(entity));
    }
    return primaryKeyOf(table);
  });

  private readonly columnByAttribute = new Map<string, Column>();

  private targetOf = (entity: Entity): Target => ({
    entity,
    table: entity.table,
    overrides: new Map(overridesOn(entity)),
  });

  add(attribute: Attribute, target: Target): void {
    const { entity, overrides } = target;
    const inKey = target.inKey || isKey(attribute);
    const embeddable = this.embeddableOf(attribute.use, attribute);
    if (annotationOn(attribute, 'OneToMany', 'ManyToMany', 'ElementCollection', 'JoinTable'))
      this.elsewhere.push({ attribute, entity });
    else if (annotationOn(attribute, 'ManyToOne', 'OneToOne')) this.addToOne(attribute, { ...target, inKey });
    else if (embeddable) this.addEmbedded(attribute, attribute.use, { ...target, inKey });
    else {
      const column = overrides.get(attribute.name)?.named?.column ?? annotationOn(attribute, 'Column');
      const name = entity.naming.physical(textOf(column?.named?.name) || attribute.name);
      const shares = sharesTable(entity);
      const plain = shares
        ? {
            ...attribute,
            annotations: attribute.annotations.filter((each) => !/^(Not[A-Z]|Basic)/.test(each.name ?? '')),
          }
        : attribute;
      const described = describeBasic(this.types, plain, column, shares || !!target.within);
      const table = this.tableFor(target, column);
      const added = addColumn(table, attribute, {
        ...described,
        name: spelling(table, name),
        primaryKey: inKey,
        unique: described.unique && !inKey,
      });
      if (!described.nullable) added.nullable = false;
      this.columnByAttribute.set(`${table.name}.${attribute.name}`, added);
    }
  }

  /** `@Column(table = …)` puts a column in a secondary table, which shares the entity's key. */
  private tableFor({ entity, table }: Target, column: Term | undefined): Table {
    const name = textOf(column?.named?.table);
    const declared =
      name && repeated(entity, 'SecondaryTable').find((each) => textOf(each.named?.name) === name);
    if (!declared) return table;
    const key = `${entity.type.path}:${name}`;
    if (!this.secondary.has(key)) {
      const added = newTable('jpa', entity.naming.physical(name), entity.type, table.schema);
      this.join(added, entity.type, entity, itemsOf(declared.named?.pkJoinColumns), '', entity).forEach(
        makeKey,
      );
      this.secondary.set(key, added);
    }
    return this.secondary.get(key)!;
  }

  private embeddableOf(use: TypeUse, attribute: Attribute): DeclaredType | undefined {
    const type = this.types.resolve(use);
    const isOneValue =
      annotationOn(attribute, 'Convert', 'JdbcTypeCode', 'Type') && !annotationOn(attribute, 'Embedded');
    return type &&
      !isOneValue &&
      (annotationOn(type, 'Embeddable') || annotationOn(attribute, 'Embedded', 'EmbeddedId'))
      ? type
      : undefined;
  }

  private addEmbedded(attribute: Attribute, use: TypeUse, target: Target): void {
    const type = this.types.resolve(use)!;
    if (target.within?.includes(type)) return;
    const prefix = `${attribute.name}.`;
    const passed = [...target.overrides].flatMap(([path, each]) =>
      path.startsWith(prefix) ? [[path.slice(prefix.length), each] as const] : [],
    );
    const inner = {
      ...target,
      overrides: new Map([...overridesOn(attribute), ...passed]),
      within: [...(target.within ?? []), type],
    };
    const ancestors = this.types
      .ancestors(type, this.types.bind(type, use))
      .filter((each) => each.type === type || isMapped(each));
    for (const each of attributesOf(this.types, ancestors, target.entity.getters)) this.add(each, inner);
  }

  /** The entity at the other end of an association. */
  otherEnd(attribute: Attribute): Entity | undefined {
    const { use } = attribute;
    const written = annotationOn(attribute, 'ManyToOne', 'OneToOne', 'OneToMany', 'ManyToMany')?.named
      ?.targetEntity;
    const type = this.types.resolve(written ? { ...use, term: written } : (typeArgument(use, -1) ?? use));
    return type && this.entityOf(type);
  }

  private addToOne(attribute: Attribute, { entity, table, overrides, inKey }: Target): void {
    const oneToOne = annotationOn(attribute, 'OneToOne');
    if (oneToOne?.named?.mappedBy || annotationOn(attribute, 'JoinFormula')) return;
    const other = this.otherEnd(attribute);
    if (!other) return warnOfUnknownTarget(this.types.project, attribute, attribute.name);
    if (annotationOn(attribute, 'PrimaryKeyJoinColumn') && !inKey)
      return addRelation(
        table,
        primaryKeyOf(table).map((each) => each.name),
        other.table,
      );
    const override = overrides.get(attribute.name)?.named?.joinColumns;
    const written = override ? (override.args ?? [override]) : repeated(attribute, 'JoinColumn');
    const columns = this.join(table, attribute, other, written, attribute.name, entity);
    for (const column of columns) {
      if (inKey) makeKey(column);
      if (isRequired(this.types, attribute) && !sharesTable(entity)) column.nullable = false;
      if (oneToOne && columns.length === 1 && !column.primaryKey) column.unique = true;
    }
  }

  /** Adds the columns that refer to an entity: those written, else `stem_key` for each of its key's. */
  join(table: Table, at: Place, other: Entity, written: Term[], stem: string, { naming }: Entity): Column[] {
    const keys = this.keyOf(other) ?? [];
    const pairs = (written[0] ? written : keys.map(() => undefined)).map((each, position) => {
      const named = each?.named ?? {};
      const referenced = textOf(named.referencedColumnName);
      const key = referenced
        ? spelling(other.table, naming.physical(referenced))
        : (keys[position]?.name ?? 'id');
      const name = naming.physical(textOf(named.name) || (stem ? `${stem}_${key}` : key));
      const column = addColumn(table, at, {
        name: spelling(table, name),
        type: columnNamed(other.table, key)?.type ?? 'unknown',
        unique: flagOf(named.unique),
      });
      if (flagOf(named.nullable) === false) column.nullable = false;
      return { column, key };
    });
    addRelation(
      table,
      pairs.map(({ column }) => column.name),
      other.table,
      pairs.map(({ key }) => key),
    );
    return pairs.map(({ column }) => column);
  }
}

export function makeKey(column: Column): void {
  Object.assign(column, { primaryKey: true, nullable: false });
}

/** Hibernate takes two spellings of a name for one column. */
const spelling = (table: Table, name: string): string =>
  table.columns.find((each) => each.name.toLowerCase() === name.toLowerCase())?.name ?? name;
