import type { Column, Table } from '../../table';
import { annotationOn, type Member, type TypeUse } from '../shared/declared-types';
import { cached, LIBRARY } from '../shared/project';
import {
  addColumn,
  addModel,
  addRelation,
  newTable,
  warnOfComputedName,
  warnOfUnknownBase,
  type Place,
} from '../shared/tables';
import { textOf } from '../shared/term';
import { describeProperty, switchOf, systemColumnOf } from './columns';
import { keyOf } from './conventions';
import { attributeText, settingOf, type Entity, type Model } from './model';
import { propertyOf, type Property } from './properties';

/** Where an entity is stored. */
export interface Stored {
  table: Table;
  /** By property name, with those of the entities above it. */
  columns: Map<string, Column>;
  /** What goes before the name of an owned type's column. */
  prefix: string;
  /** Whether it shares rows that may not have it, so that its columns are nullable. */
  optional: boolean;
  key: string[];
}

/** Lays entities out in tables, all but their foreign keys. */
export class Storage {
  readonly tables: Table[] = [];
  readonly stored = new Map<Entity, Stored>();

  constructor(
    readonly model: Model,
    /** The context, for the entities that packages declare. */
    private readonly context: Place,
    /** The naming convention for names that nothing spells out. */
    readonly usual: (name: string) => string,
  ) {}

  readonly of = cached((entity: Entity): Stored | undefined => {
    const { model } = this;
    const isView =
      ['ToView', 'ToSqlQuery', 'ToFunction'].some((name) => entity.settings.has(name)) &&
      !entity.settings.has('ToTable');
    if (
      isView ||
      settingOf(entity, 'ToTable')?.value === null ||
      (entity.type && model.ignored.has(entity.type))
    )
      return undefined;
    const parent = model.parentOf(entity);
    const above = parent && this.of(parent);
    const key = keyOf(model, entity);
    const root = this.rootOf(entity);
    const written = this.writtenName(entity);
    const perClass = root.settings.has('UseTpcMappingStrategy');
    const isApart =
      perClass ||
      root.settings.has('UseTptMappingStrategy') ||
      (written !== undefined && written !== this.writtenName(root) && written !== above?.table.name);
    if (above && !isApart) {
      addModel(above.table, entity);
      this.addDiscriminator(root, above);
      return this.fill(entity, { ...above, columns: new Map(above.columns), optional: true });
    }
    const table = this.newTable(
      entity,
      entity.setName ?? entity.name,
      !(perClass && entity.type?.modifiers.includes('abstract')),
    );
    if (!table) return undefined;
    const stored: Stored = { table, columns: new Map(), prefix: '', optional: false, key };
    for (const [name, column] of above?.columns ?? []) {
      if (!perClass && !column.primaryKey) continue;
      stored.columns.set(
        name,
        addColumn(
          table,
          { path: column.filePath ?? above!.table.filePath, line: column.line },
          { ...column, filePath: undefined },
        ),
      );
    }
    if (above && !perClass) addRelation(table, this.names(stored, key), above.table);
    this.fill(entity, stored);
    if (entity.settings.has('HasDiscriminator')) this.addDiscriminator(entity, stored);
    const last = entity.ancestors.at(-1)?.type;
    const base = last?.bases[0];
    if (
      !parent &&
      base &&
      !/^I[A-Z]/.test(base.name ?? '') &&
      !model.types.resolve({ term: base, from: last })
    )
      warnOfUnknownBase(model.types.project, table, base.name ?? '');
    return stored;
  });

  names = ({ columns }: Stored, properties: string[]): string[] =>
    properties.flatMap((name) => columns.get(name)?.name ?? []);

  /** A column for a property that no class declares. */
  addShadow(stored: Stored, at: Place, name: string, fields: Pick<Column, 'type'> & Partial<Column>): Column {
    const column = addColumn(stored.table, at, { name: this.usual(stored.prefix + name), ...fields });
    stored.columns.set(name, column);
    return column;
  }

  private rootOf(entity: Entity): Entity {
    const parent = this.model.parentOf(entity);
    return parent ? this.rootOf(parent) : entity;
  }

  private writtenName(entity: Entity): string | undefined {
    const attribute = entity.type && annotationOn(entity.type, 'Table')?.args?.[0];
    return (
      textOf(settingOf(entity, 'ToTable')) ??
      textOf(entity.type && this.model.types.constant(attribute, entity.type))
    );
  }

  private newTable(entity: Entity, usual: string, isReal = true): Table | undefined {
    const { type } = entity;
    const { types } = this.model;
    const written = this.writtenName(entity);
    const given = settingOf(entity, 'ToTable');
    if (written === undefined && given && given.kind !== 'lambda')
      return void warnOfComputedName(types.project, entity);
    const attribute = type && types.constant(annotationOn(type, 'Table')?.named?.Schema, type);
    const schema =
      textOf(settingOf(entity, 'ToTable', 1)) ??
      textOf(attribute ?? settingOf(this.model, 'HasDefaultSchema'));
    const at = entity.path === LIBRARY ? this.context : (type ?? entity);
    const table = newTable(
      'efcore',
      written ?? this.usual(usual),
      at === type ? type : { path: at.path, line: at.line },
      schema,
    );
    // Two entities may split one table between them.
    const same = this.tables.find((each) => each.name === table.name && each.schema === schema);
    if (same && type) addModel(same, type);
    if (!same && isReal) this.tables.push(table);
    return same ?? table;
  }

  private addDiscriminator(root: Entity, stored: Stored): void {
    const given = settingOf(root, 'HasDiscriminator');
    const name = textOf(given) ?? given?.args?.[0]?.name ?? 'Discriminator';
    const isNumber = root.settings.get('HasDiscriminator')?.types?.[0]?.name === 'int';
    const column =
      stored.columns.get(name) ?? this.addShadow(stored, root, name, { type: isNumber ? 'integer' : 'text' });
    column.nullable = false;
  }

  private fill(entity: Entity, stored: Stored): Stored {
    const { model } = this;
    this.stored.set(entity, stored);
    const shadows = [...entity.configured].flatMap(([name, { use, path, line }]) =>
      use && !entity.properties.has(name)
        ? this.shadowProperty(
            { name, path, line, kind: 'field', type: use.term, annotations: [], modifiers: [] },
            use,
          )
        : [],
    );
    const properties = [...model.mapped(entity), ...shadows];
    for (const property of properties) {
      const { name } = property;
      if (model.navigates(entity, property) || entity.owned.has(name)) continue;
      const config = entity.configured.get(name);
      const described = describeProperty(property, config);
      const column = addColumn(stored.table, property, {
        ...described,
        name:
          textOf(settingOf(config, 'HasColumnName')) ??
          attributeText(property, 'Column') ??
          systemColumnOf(property, config) ??
          this.usual(stored.prefix + name),
        primaryKey: !stored.prefix && stored.key.includes(name),
        nullable: stored.optional || described.nullable,
      });
      stored.columns.set(name, column);
    }
    for (const [name, owned] of entity.owned)
      this.addOwned(entity, stored, entity.properties.get(name)!, owned);
    return stored;
  }

  /** A type argument says nothing of null, so a shadow property of a reference type is nullable. */
  private shadowProperty(member: Member, use: TypeUse): Property {
    const property = propertyOf(this.model.types, member, use);
    return { ...property, required: property.required && use.term.name !== 'string' };
  }

  private addOwned(owner: Entity, outer: Stored, property: Property, owned: Entity): void {
    const optional = outer.optional || !(switchOf(owned, 'IsRequired') ?? property.required);
    if (owned.settings.has('ToJson')) {
      const name = textOf(settingOf(owned, 'ToJson')) ?? this.usual(outer.prefix + property.name);
      return void addColumn(outer.table, property, {
        name,
        type: 'json',
        nullable: optional || property.isCollection,
      });
    }
    const written = this.writtenName(owned);
    if (!property.isCollection && (written ?? outer.table.name) === outer.table.name) {
      const columns = new Map([...outer.columns].filter(([name]) => outer.key.includes(name)));
      return void this.fill(owned, {
        ...outer,
        columns,
        prefix: `${outer.prefix}${property.name}_`,
        optional,
      });
    }
    const table = this.newTable(owned, owned.name);
    if (!table) return;
    const given = owned.settings
      .get('HasForeignKey')
      ?.args?.map((each) => textOf(each) ?? each.args?.[0]?.name ?? '');
    const foreignKey = given ?? outer.key.map((key) => (key.startsWith(owner.name) ? key : owner.name + key));
    const key = owned.key ?? [...foreignKey, ...(property.isCollection ? ['Id'] : [])];
    const stored = this.fill(owned, { table, columns: new Map(), prefix: '', optional: false, key });
    for (const name of new Set([...foreignKey, ...key])) {
      const type = outer.columns.get(outer.key[foreignKey.indexOf(name)] ?? '')?.type ?? 'integer';
      if (!stored.columns.has(name))
        this.addShadow(stored, property, name, { type, nullable: false, primaryKey: key.includes(name) });
    }
    addRelation(table, this.names(stored, foreignKey), outer.table);
  }
}
