import { column, primaryKeyOf, type Column, type Relation, type Table } from '../../table';
import { Entities, pickedFields, TableParts, type Entity, type Field } from './entities';
import { entitiesOf, fieldsOf } from './mikro-entities';
import type { Scripts } from './scripts';
import {
  enumValuesOf,
  flagOf,
  get,
  itemsOf,
  nameOf,
  placeOf,
  resultOf,
  sized,
  spanOf,
  sqlLiteral,
  textOf,
  textsOf,
  writtenType,
  type Value,
} from './value';

const TYPES: Record<string, string> = {
  string: 'varchar',
  number: 'integer',
  date: 'timestamp',
  datetime: 'timestamp',
  buffer: 'blob',
};
const MAX_EMBEDDING = 8;

export function tablesOf(scripts: Scripts): Table[] {
  const entities = new Entities(entitiesOf(scripts), scripts);
  const reader = new Reader(entities, scripts);
  const isStored = ({ options }: Entity): boolean =>
    !['embeddable', 'expression', 'virtual', 'view'].some((key) => get(options, key)) &&
    (!flagOf(get(options, 'abstract')) || !!get(options, 'discriminatorColumn'));
  return entities.all
    .filter((entity) => reader.rootOf(entity) === entity && isStored(entity))
    .flatMap((entity) => reader.tables(entity));
}

interface Placed extends Field {
  path: string;
  prefix: string;
  /** It belongs to a subclass in a shared table, or to an optional embeddable. */
  optional: boolean;
}

const kindOf = ({ options }: Field): string =>
  textOf(get(options, 'kind')) ?? nameOf(get(options, 'kind')) ?? 'scalar';
const owns = ({ options }: Field): boolean => !!flagOf(get(options, 'owner')) || !get(options, 'mappedBy');
const writtenNames = (options: Value, ...keys: string[]): string[] =>
  keys.flatMap((key) => [...textsOf(get(options, key)), ...textsOf(get(options, `${key}s`))]);

class Reader {
  private readonly built = new Map<Entity, TableParts>();

  constructor(
    private readonly entities: Entities,
    private readonly scripts: Scripts,
  ) {}

  rootOf(entity: Entity): Entity {
    return (
      this.entities.lineage(entity).findLast(({ options }) => get(options, 'discriminatorColumn')) ?? entity
    );
  }

  tables(entity: Entity): Table[] {
    const table = this.keyOf(entity);
    const family = this.familyOf(entity);
    const fields = family.flatMap((each) => this.flatten(each.fields, entity, '', '', each !== entity));
    for (const field of fields)
      if (!flagOf(get(field.options, 'primary'))) this.addField(entity, field, table);

    const discriminator = textOf(get(entity.options, 'discriminatorColumn'));
    if (discriminator && !entity.fields.some(({ name }) => name === discriminator))
      table.add(
        discriminator,
        column({
          name: this.spelled(entity, discriminator),
          type: 'text',
          nullable: false,
          ...placeOf(entity),
        }),
      );
    for (const key of ['indexes', 'uniques'])
      for (const index of new Set(family.flatMap(({ options }) => itemsOf(get(options, key))))) {
        const columns = table.columnsOf(pickedFields(get(index, 'properties')));
        if (columns.length > 0)
          table.indexes.push({ name: textOf(get(index, 'name')), columns, unique: key === 'uniques' });
      }
    const head = { schema: textOf(get(entity.options, 'schema')), source: 'mikro-orm' };
    const otherModels = family.slice(1).map(({ name, filePath }) => ({ name, filePath }));
    return [
      {
        name: this.tableName(entity),
        ...head,
        className: entity.name,
        otherModels,
        ...spanOf(entity),
        ...table.parts,
      },
      ...fields.flatMap((field) => this.pivotTable(entity, field)).map((each) => ({ ...head, ...each })),
    ];
  }

  private familyOf(entity: Entity): Entity[] {
    if (!get(entity.options, 'discriminatorColumn')) return [entity];
    const own = new Set(entity.fields.map(({ name }) => name));
    const children = this.entities.all.filter((each) => each !== entity && this.rootOf(each) === entity);
    return [
      entity,
      ...children.map((each) => ({ ...each, fields: each.fields.filter(({ name }) => !own.has(name)) })),
    ];
  }

  private flatten(
    fields: Field[],
    entity: Entity,
    path: string,
    prefix: string,
    optional: boolean,
  ): Placed[] {
    return fields.flatMap((field) => {
      const option = (key: string): Value | undefined => get(field.options, key);
      if (flagOf(option('persist')) === false || option('formula')) return [];
      const placed = {
        ...field,
        path: path + field.name,
        prefix,
        optional: optional || this.isOptional(field),
      };
      if (kindOf(field) !== 'embedded' || isJson(field) || path.split('.').length > MAX_EMBEDDING)
        return placed;
      const own =
        flagOf(option('prefix')) === false
          ? ''
          : (textOf(option('prefix')) ?? `${this.spelled(entity, field.name)}_`);
      const embeddables = itemsOf(resultOf(option('entity')) ?? field.property?.typeNames.at(-1));
      return this.flatten(
        embeddables.flatMap((each) => fieldsOf(each)),
        entity,
        `${placed.path}.`,
        prefix + own,
        placed.optional,
      );
    });
  }

  /** Only the provider that reads the source can see a `?`. */
  private isOptional(field: Field): boolean {
    const readsTypes = (): boolean =>
      /TsMorph/.test(nameOf(this.scripts.setting('metadataProvider', field.filePath)) ?? '');
    return flagOf(get(field.options, 'nullable')) ?? (!!field.property?.optional && readsTypes());
  }

  /** The table with its key columns alone, which is all that another entity's relation needs. */
  private keyOf(entity: Entity): TableParts {
    const known = this.built.get(entity);
    if (known) return known;
    const table = new TableParts();
    this.built.set(entity, table);
    for (const field of this.flatten(entity.fields, entity, '', '', false))
      if (flagOf(get(field.options, 'primary'))) this.addField(entity, field, table);
    return table;
  }

  private addField(entity: Entity, field: Placed, table: TableParts): void {
    const { options } = field;
    const kind = kindOf(field);
    const written = writtenNames(options, 'fieldName', 'joinColumn', 'name');
    const shared = {
      primaryKey: flagOf(get(options, 'primary')),
      nullable: field.optional,
      ...placeOf(field),
    };
    if (kind === 'scalar' || kind === 'embedded') {
      table.add(
        field.path,
        column({
          name: field.prefix + (written[0] ?? this.spelled(entity, field.name)),
          ...typeOf(field),
          ...shared,
        }),
      );
    } else if (kind === 'm:1' || (kind === '1:1' && owns(field))) {
      const target = this.entities.target(get(options, 'entity'), field);
      if (!target) return;
      const key = primaryKeyOf(this.keyOf(this.rootOf(target)));
      const columns = key.map(
        (each, at) => field.prefix + (written[at] ?? this.keyName(entity, field.name, each, key.length)),
      );
      columns.forEach((name, at) => table.add(field.path, column({ name, type: key[at]!.type, ...shared })));
      table.relations.push({
        ...this.relation(columns, target, field),
        enforced: flagOf(get(options, 'createForeignKeyConstraint')),
      });
    } else return;
    const unique = flagOf(get(options, 'unique')) ?? (kind === '1:1' && !shared.primaryKey);
    if (unique || flagOf(get(options, 'index')))
      table.indexes.push({ columns: table.columnsOf([field.path]), unique });
  }

  private pivotTable(entity: Entity, field: Placed): Omit<Table, 'source'>[] {
    const { options, filePath, line } = field;
    if (
      kindOf(field) !== 'm:n' ||
      !owns(field) ||
      get(options, 'pivotEntity') ||
      this.strategyOf(entity) === 'mongo'
    )
      return [];
    const target = this.entities.target(get(options, 'entity'), field);
    if (!target) return [];
    const order =
      textOf(get(options, 'fixedOrderColumn')) ?? (flagOf(get(options, 'fixedOrder')) ? 'id' : undefined);
    const sides = [entity, this.rootOf(target)].map((side, at, both) => {
      const written = writtenNames(options, at === 0 ? 'joinColumn' : 'inverseJoinColumn');
      const stem =
        side.name.replace(/^./, (letter) => letter.toLowerCase()) + (both[0] === both[1] ? `_${at + 1}` : '');
      const key = primaryKeyOf(this.keyOf(side));
      const columns = key.map((each, index) =>
        column({
          name: written[index] ?? this.keyName(entity, stem, each, key.length),
          type: each.type,
          nullable: false,
          primaryKey: !order,
          line,
        }),
      );
      return {
        columns,
        relation: this.relation(
          columns.map(({ name }) => name),
          side,
          field,
        ),
      };
    });
    return [
      {
        name:
          textOf(get(options, 'pivotTable')) ??
          `${this.spelled(entity, this.tableName(entity))}_${this.spelled(entity, field.name)}`,
        filePath,
        lineStart: line,
        lineEnd: line,
        columns: [
          ...(order ? [column({ name: order, type: 'integer', primaryKey: true, line })] : []),
          ...sides.flatMap(({ columns }) => columns),
        ],
        relations: sides.map(({ relation }) => relation),
        indexes: [],
      },
    ];
  }

  private relation(columns: string[], target: Entity, field: Field): Relation {
    const root = this.rootOf(target);
    const targetColumns = writtenNames(field.options, 'referencedColumnName');
    return {
      kind: 'many-to-one',
      columns,
      targetTable: this.tableName(root),
      targetSchema: textOf(get(root.options, 'schema')),
      targetColumns,
      ...placeOf(field),
    };
  }

  private strategyOf(entity: Entity): 'underscore' | 'entity' | 'mongo' {
    const name = nameOf(this.scripts.setting('namingStrategy', entity.filePath)) ?? '';
    if (name.startsWith('EntityCase')) return 'entity';
    return name.startsWith('Mongo') || (!name && entity.fields.some((field) => field.name === '_id'))
      ? 'mongo'
      : 'underscore';
  }

  private tableName(entity: Entity): string {
    const written = textOf(get(entity.options, 'tableName') ?? get(entity.options, 'collection'));
    return (
      written ??
      (this.strategyOf(entity) === 'mongo' ? separated(entity.name, '-') : this.spelled(entity, entity.name))
    );
  }

  private spelled(entity: Entity, name: string): string {
    return this.strategyOf(entity) === 'underscore' ? separated(name, '_') : name;
  }

  private keyName(entity: Entity, stem: string, referenced: Column, keySize: number): string {
    return this.strategyOf(entity) === 'underscore' || keySize > 1
      ? `${this.spelled(entity, stem)}_${referenced.name}`
      : stem;
  }
}

/** MikroORM breaks a name only between a small letter and a capital. */
const separated = (name: string, separator: string): string =>
  name.replace(/(?<=[a-z])(?=[A-Z])/g, separator).toLowerCase();

const isJson = ({ options, property }: Field): boolean =>
  !!(flagOf(get(options, 'object')) ?? flagOf(get(options, 'array')) ?? property?.type?.endsWith('[]'));

function typeOf(field: Field): Pick<Column, 'type' | 'default' | 'enumValues'> {
  const option = (key: string): Value | undefined => get(field.options, key);
  const given = textOf(option('type')) ?? nameOf(option('type'))?.replace(/Type$/, '').toLowerCase();
  const written = given ?? writtenType(field.property ?? { value: undefined });
  const enumValues =
    option('enum') && enumValuesOf(resultOf(option('items')) ?? field.property?.typeNames[0]);
  const type =
    kindOf(field) === 'embedded'
      ? 'json'
      : option('enum')
        ? 'enum'
        : given === 'date'
          ? given
          : (TYPES[written.toLowerCase()] ?? written);
  return {
    type: textOf(option('columnType')) ?? sized(type, option('length'), option('precision'), option('scale')),
    default: textOf(option('defaultRaw')) ?? sqlLiteral(option('default') ?? field.property?.value),
    enumValues,
  };
}
