import { column, primaryKeyOf, type Column, type Relation, type Table } from '../../table';
import { Entities, pickedFields, TableParts, type Entity, type Field } from './entities';
import type { Scripts } from './scripts';
import { entitiesOf, fieldsOf } from './typeorm-entities';
import {
  enumValuesOf,
  flagOf,
  get,
  itemsOf,
  lineageOf,
  nameOf,
  placeOf,
  resultOf,
  sized,
  spanOf,
  sqlLiteral,
  textOf,
  writtenType,
  type Value,
} from './value';

// TypeORM's own word rules, which differ from the usual ones at digits, acronyms and existing underscores.
const snake = (name: string): string =>
  name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();
const camel = (name: string): string =>
  name
    .replace(/[\s_-](\w)/g, (_, letter: string) => letter.toUpperCase())
    .replace(/^[A-Z]/, (letter) => letter.toLowerCase());

const TYPES: Record<string, string> = {
  string: 'varchar',
  number: 'integer',
  date: 'timestamp',
  buffer: 'blob',
};
const MAX_EMBEDDING = 8;

export function tablesOf(scripts: Scripts): Table[] {
  const entities = new Entities(entitiesOf(scripts), scripts);
  const reader = new Reader(entities, scripts);
  return entities.all
    .filter((entity) => reader.rootOf(entity) === entity)
    .flatMap((entity) => reader.tables(entity));
}

/** A field with the embedded properties that lead to it. */
interface Placed extends Field {
  path: string;
  prefixes: string[];
  /** It belongs to a subclass in a shared table. */
  optional: boolean;
}

class Reader {
  private readonly built = new Map<Entity, TableParts>();
  private readonly warned = new Set<Value>();

  constructor(
    private readonly entities: Entities,
    private readonly scripts: Scripts,
  ) {}

  rootOf(entity: Entity): Entity {
    return this.entities.lineage(entity).find((each) => !get(each.options, 'child')) ?? entity;
  }

  tables(entity: Entity): Table[] {
    const table = this.partsOf(entity);
    const family = this.familyOf(entity);
    const fields = this.fieldsOf(entity);
    for (const field of fields) {
      const [index, references] = [get(field.options, 'index'), get(field.options, 'references')];
      if (!isKey(field)) this.addJoinColumns(entity, field, table);
      if (index) addIndex(table, index, [field.path]);
      const target = references && this.entities.target(references, field);
      if (target) table.relations.push(this.relation(table.columnsOf([field.path]), target, [], field));
    }
    for (const { options } of family) {
      for (const index of itemsOf(get(options, 'indices')))
        addIndex(table, index, pickedFields(get(index, 'columns')));
      for (const index of itemsOf(get(options, 'uniques')))
        addIndex(table, index, pickedFields(get(index, 'columns')), true);
    }
    const otherModels = family.slice(1).map(({ name, filePath }) => ({ name, filePath }));
    const head = {
      schema: textOf(get(entity.options, 'schema')),
      source: 'typeorm',
      connection: textOf(get(entity.options, 'database')),
    };
    return [
      {
        name: this.tableName(entity),
        ...head,
        className: entity.name,
        otherModels,
        ...spanOf(entity),
        ...table.parts,
      },
      ...[...fields.flatMap((field) => this.joinTable(entity, field)), ...this.closureTable(entity)].map(
        (each) => ({ ...head, ...each }),
      ),
    ];
  }

  private familyOf(entity: Entity): Entity[] {
    if (!get(entity.options, 'inheritance')) return [entity];
    return [entity, ...this.entities.all.filter((each) => each !== entity && this.rootOf(each) === entity)];
  }

  private fieldsOf(entity: Entity): Placed[] {
    const flatten = (fields: Field[], path: string[], prefixes: string[], optional: boolean): Placed[] =>
      fields.flatMap((field) => {
        const embeds = get(field.options, 'embeds');
        if (!embeds) return { ...field, path: [...path, field.name].join('.'), prefixes, optional };
        const prefix = get(field.options, 'prefix');
        const own = flagOf(prefix) === false ? [] : [textOf(prefix) ?? field.name];
        return path.length < MAX_EMBEDDING
          ? flatten(fieldsOf(embeds), [...path, field.name], [...prefixes, ...own], optional)
          : [];
      });
    return this.familyOf(entity).flatMap((each) =>
      flatten(
        each.fields.filter(
          (field) => each === entity || !entity.fields.some(({ name }) => name === field.name),
        ),
        [],
        [],
        each !== entity,
      ),
    );
  }

  /** The entity's own columns and its key, which is all that another entity's relation needs. */
  private partsOf(entity: Entity): TableParts {
    const known = this.built.get(entity);
    if (known) return known;
    const table = new TableParts();
    this.built.set(entity, table);
    const fields = this.fieldsOf(entity);
    for (const field of fields.filter(({ options }) => !get(options, 'relation')))
      table.add(
        field.path,
        columnOf(field, this.columnName(entity, field, textOf(get(field.options, 'name')))),
      );
    for (const field of fields.filter(isKey)) this.addJoinColumns(entity, field, table);

    const add = (name: string, type: string, extra: Partial<Column>): void =>
      table.add(name, column({ name, type, nullable: false, ...placeOf(entity), ...extra }));
    const discriminator = get(get(entity.options, 'inheritance'), 'column');
    if (discriminator) {
      const name = textOf(discriminator) ?? textOf(get(discriminator, 'name')) ?? 'type';
      add(name, textOf(get(discriminator, 'type')) ?? 'varchar', {
        nullable: flagOf(get(discriminator, 'nullable')) ?? false,
      });
      table.indexes.push({ columns: [name], unique: false });
    }
    const tree = textOf(get(entity.options, 'tree'));
    if (tree === 'materialized-path') add('mpath', 'varchar', { nullable: true, default: "''" });
    if (tree === 'nested-set')
      ['nsleft', 'nsright'].forEach((name, at) => add(name, 'integer', { default: String(at + 1) }));
    return table;
  }

  private addJoinColumns(entity: Entity, field: Placed, table: TableParts): void {
    const { options } = field;
    const [kind, joinColumn] = [textOf(get(options, 'relation')), get(options, 'joinColumn')];
    if (kind !== 'many-to-one' && !(kind === 'one-to-one' && joinColumn)) return;
    const target = this.entities.target(get(options, 'target'), field);
    if (!target) return;
    const pairs = this.referenced(target, joinColumn, field).map(({ written, property, referenced }) => {
      const name = this.columnName(entity, field, written ?? this.joined(entity, field.name, property));
      const nullable = flagOf(get(options, 'nullable')) !== false || field.optional;
      table.add(
        field.path,
        column({ name, type: referenced.type, nullable, primaryKey: isKey(field), ...placeOf(field) }),
      );
      return [name, referenced.name] as const;
    });
    const columns = pairs.map(([name]) => name);
    const enforced = flagOf(get(options, 'createForeignKeyConstraints'));
    table.relations.push({
      ...this.relation(
        columns,
        target,
        pairs.map(([, name]) => name),
        field,
      ),
      kind,
      enforced,
    });
    const isWholeKey =
      primaryKeyOf(table).filter(({ name }) => columns.includes(name)).length === columns.length;
    if (kind === 'one-to-one' && enforced !== false && !isWholeKey)
      table.indexes.push({ columns, unique: true });
  }

  /** The target's columns that join-column options name, or else its key. */
  private referenced(target: Entity, joinColumns: Value | undefined, field: Field) {
    const root = this.rootOf(target);
    const table = this.partsOf(root);
    const given = itemsOf(joinColumns);
    const wanted = given.flatMap((each) => textOf(get(each, 'referencedColumnName')) ?? []);
    const properties =
      wanted.length > 0
        ? wanted
        : this.fieldsOf(root)
            .filter(({ options }) => flagOf(get(options, 'primary')))
            .map(({ path }) => path);
    if (properties.length === 0)
      this.scripts.warn(
        field,
        `The primary key of ${target.name} is unknown, so ${field.name} has no column here.`,
      );
    return properties.flatMap((property, at) =>
      table.columns
        .filter(({ name }) => table.columnsOf([property]).includes(name))
        .map((referenced) => ({
          written: textOf(get(given[at], 'name')),
          property: property.split('.').at(-1)!,
          referenced,
        })),
    );
  }

  private joinTable(entity: Entity, field: Placed): JoinTable[] {
    const options = get(field.options, 'joinTable');
    const target = options && this.entities.target(get(field.options, 'target'), field);
    if (!target) return [];
    const sides = (
      [
        [entity, 'joinColumn'],
        [target, 'inverseJoinColumn'],
      ] as const
    ).map(([side, key]) => ({
      side,
      keys: this.referenced(side, get(options, key) ?? get(options, `${key}s`), field).map(
        ({ written, referenced }) => ({
          name: written ?? this.joined(entity, this.bareName(side), referenced.name),
          referenced,
        }),
      ),
    }));
    for (const own of sides[0]!.keys) {
      const clash = sides[1]!.keys.find(({ name }) => name === own.name);
      if (clash) [own.name, clash.name] = [`${own.name}_1`, `${own.name}_2`];
    }
    const name =
      textOf(get(options, 'name')) ??
      snake([this.bareName(entity), ...field.path.split('.'), this.bareName(target)].join('_'));
    // A join table that is also an entity is described by that entity.
    const fullName = this.prefix(entity) + name;
    return this.entities.all.some((each) => this.tableName(each) === fullName)
      ? []
      : [this.linking(fullName, sides, field)];
  }

  private closureTable(entity: Entity): JoinTable[] {
    if (textOf(get(entity.options, 'tree')) !== 'closure-table') return [];
    const sides = ['ancestor', 'descendant'].map((role) => ({
      side: entity,
      keys: primaryKeyOf(this.partsOf(entity)).map((referenced) => ({
        name: `${referenced.name}_${role}`,
        referenced,
      })),
    }));
    return [this.linking(`${this.tableName(entity)}_closure`, sides, entity)];
  }

  private linking(
    name: string,
    sides: { side: Entity; keys: { name: string; referenced: Column }[] }[],
    place: Field | Entity,
  ): JoinTable {
    const { filePath, line } = place;
    return {
      name,
      filePath,
      lineStart: line,
      lineEnd: line,
      columns: sides.flatMap(({ keys }) =>
        keys.map((key) => column({ name: key.name, type: key.referenced.type, primaryKey: true, line })),
      ),
      relations: sides.map(({ side, keys }) =>
        this.relation(
          keys.map((key) => key.name),
          side,
          keys.map((key) => key.referenced.name),
          place,
        ),
      ),
      indexes: sides.map(({ keys }) => ({ columns: keys.map((key) => key.name), unique: false })),
    };
  }

  private relation(
    columns: string[],
    target: Entity,
    targetColumns: string[],
    place: Field | Entity,
  ): Relation {
    const targetSchema = textOf(get(this.rootOf(target).options, 'schema'));
    return {
      kind: 'many-to-one',
      columns,
      targetTable: this.tableName(target),
      targetSchema,
      targetColumns,
      ...placeOf(place),
    };
  }

  private tableName(entity: Entity): string {
    return this.prefix(entity) + this.bareName(entity);
  }

  private prefix(entity: Entity): string {
    return textOf(this.scripts.setting('entityPrefix', entity.filePath)) ?? '';
  }

  private bareName(entity: Entity): string {
    const root = this.rootOf(entity);
    return textOf(get(root.options, 'tableName')) ?? snake(root.name);
  }

  private columnName(entity: Entity, { name, prefixes }: Placed, written: string | undefined): string {
    if (this.usesSnakeCase(entity)) return snake([...prefixes, ''].join('_')) + (written ?? snake(name));
    const own = written ?? name;
    return prefixes.length > 0
      ? camel(prefixes.join('_')) + own.charAt(0).toUpperCase() + own.slice(1).toLowerCase()
      : own;
  }

  private joined(entity: Entity, ...words: string[]): string {
    return (this.usesSnakeCase(entity) ? snake : camel)(words.join('_'));
  }

  private usesSnakeCase(entity: Entity): boolean {
    const strategy = this.scripts.setting('namingStrategy', entity.filePath);
    if (strategy?.kind !== 'call') return false;
    const lineage = lineageOf(strategy.callee);
    const isSnake = [strategy, ...lineage, lineage.at(-1)?.base].some((each) =>
      /snake/i.test(nameOf(each) ?? ''),
    );
    if (lineage.length > 0 && !this.warned.has(strategy)) {
      this.warned.add(strategy);
      this.scripts.warn(
        strategy,
        `${strategy.name} is not run, so names follow the ${isSnake ? 'snake-case' : 'default'} strategy and may differ.`,
      );
    }
    return isSnake;
  }
}

type JoinTable = Omit<Table, 'source'>;

const isKey = ({ options }: Field): boolean =>
  !!get(options, 'relation') && !!flagOf(get(options, 'primary'));

function addIndex(
  table: TableParts,
  options: Value,
  fields: string[],
  unique = !!flagOf(get(options, 'unique')),
): void {
  const index = {
    name: textOf(get(options, 'name')),
    columns: table.columnsOf(fields),
    unique,
    partial: get(options, 'where') && true,
  };
  if (fields.length > 0 && !table.indexes.some((each) => JSON.stringify(each) === JSON.stringify(index)))
    table.indexes.push(index);
}

function columnOf(field: Placed, name: string): Column {
  const option = (key: string): Value | undefined => get(field.options, key);
  const isDate = option('createDate') ?? option('updateDate') ?? option('deleteDate');
  const implied = isDate
    ? 'date'
    : option('generated')
      ? 'number'
      : nameOf(option('type')) || writtenType(field.property ?? { value: undefined });
  const enumValues = enumValuesOf(option('enum'));
  const type =
    textOf(option('type')) ??
    TYPES[implied.toLowerCase()] ??
    (enumValues ? 'varchar' : implied.replace('Boolean', 'boolean'));
  const written = option('default');
  return column({
    name,
    type:
      sized(type, option('length'), option('precision'), option('scale')) +
      (flagOf(option('array')) ? '[]' : ''),
    primaryKey: flagOf(option('primary')),
    nullable: field.optional || !!option('deleteDate') || !!flagOf(option('nullable')),
    unique: flagOf(option('unique')),
    default:
      written?.kind === 'function'
        ? textOf(resultOf(written))
        : (sqlLiteral(written) ?? (isDate && !option('deleteDate') ? 'now()' : undefined)),
    enumValues,
    ...placeOf(field),
  });
}
