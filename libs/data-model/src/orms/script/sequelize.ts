import { pluralize, singularize, underscore } from 'inflection';
import { groupBy } from '@seismo/common/collections';
import { column, type Column, type Index, type Relation, type Table } from '../../table';
import { literal } from './outline';
import { namedModel, type Scripts } from './scripts';
import { associationsOf, dataTypeOf, modelsOf, type Association, type Model } from './sequelize-models';
import {
  enumValuesOf,
  flagOf,
  get,
  itemsOf,
  merged,
  nameOf,
  objectOf,
  placeOf,
  resultOf,
  sized,
  spanOf,
  sqlLiteral,
  textOf,
  type Place,
  type Value,
} from './value';

const TYPES: Record<string, string> = {
  STRING: 'varchar',
  DATE: 'timestamp',
  DATEONLY: 'date',
  DOUBLE: 'double precision',
};
const [YES, NO] = [literal(true), literal(false)];
const typed = (name: string): Value => ({ kind: 'name', name });
/** Sequelize keeps the first letter as it is: `User` and `id` give `UserId`. */
const camelize = (...words: string[]): string =>
  words.join('_').replace(/[-_\s]+(.?)/g, (_, letter: string) => letter.toUpperCase());

export function tablesOf(scripts: Scripts): Table[] {
  const models = modelsOf(scripts);
  return models.length > 0 ? new Reader(models, scripts).tables() : [];
}

class Reader {
  private readonly byName: Map<string, Model[]>;
  private readonly bySite: Map<unknown, Model>;
  private readonly relations = new Map<Model, Map<string, Relation>>();
  private readonly autoIds = new Set<Model>();

  constructor(
    private readonly models: Model[],
    private readonly scripts: Scripts,
  ) {
    scripts.noteModels(models);
    const names = models.flatMap((model) =>
      [...new Set([model.name, model.className ?? ''].map((name) => name.toLowerCase()))].map((name) => ({
        name,
        model,
      })),
    );
    this.byName = new Map(
      [...groupBy(names, ({ name }) => name)].map(([name, list]) => [name, list.map(({ model }) => model)]),
    );
    this.bySite = new Map(models.map((model) => [siteOf(model.value), model]));
    for (const model of models) this.addImplicitAttributes(model);
  }

  tables(): Table[] {
    const all = associationsOf(this.scripts, this.models).flatMap((association) => {
      const [source, target] = [association.source, association.target].map((value) =>
        this.modelOf(value, association),
      );
      if (source && !target)
        this.scripts.warn(association, `The model that this ${association.kind} names could not be found.`);
      return source && target ? [{ ...association, source, target }] : [];
    });
    for (const association of all) {
      if (association.kind === 'belongsToMany') this.addJoin(association, all);
      else this.addDirect(association);
    }
    return this.models.map((model) => this.table(model));
  }

  private modelOf(written: Value | undefined, from: Place): Model | undefined {
    const value =
      written?.kind === 'call' && /^(scope|unscoped|schema)$/.test(written.name)
        ? written.of
        : resultOf(written);
    const name = value?.kind === 'call' ? textOf(value.args[0]) : nameOf(value);
    return (
      this.bySite.get(siteOf(value)) ??
      namedModel(this.byName, name?.toLowerCase(), from) ??
      namedModel(this.byName, name?.toLowerCase().replace(/model$/, ''), from)
    );
  }

  private option(model: Model, key: string): Value | undefined {
    return get(model.options, key) ?? get(this.scripts.setting('define', model.filePath), key);
  }

  private addImplicitAttributes(model: Model): void {
    const add = (name: string, options: Record<string, Value>): void => {
      if (!model.attributes.has(name))
        model.attributes.set(name, { ...placeOf(model), options: objectOf(options) });
    };
    if (this.keyOf(model) === undefined) {
      const declared = [...model.attributes];
      model.attributes = new Map([
        ['id', { ...placeOf(model), options: objectOf({ type: typed('INTEGER'), primaryKey: YES }) }],
        ...declared,
      ]);
      this.autoIds.add(model);
    }
    const stamped = flagOf(this.option(model, 'timestamps')) !== false;
    const wanted = {
      createdAt: stamped,
      updatedAt: stamped,
      deletedAt: stamped && flagOf(this.option(model, 'paranoid')),
      version: flagOf(this.option(model, 'version')),
    };
    for (const [key, isWanted] of Object.entries(wanted))
      if (isWanted && flagOf(this.option(model, key)) !== false)
        add(textOf(this.option(model, key)) ?? key, {
          type: typed(key === 'version' ? 'INTEGER' : 'DATE'),
          allowNull: literal(key === 'deletedAt'),
        });
  }

  private keyOf(model: Model): string | undefined {
    return [...model.attributes].find(([, { options }]) => flagOf(get(options, 'primaryKey')))?.[0];
  }

  private addDirect(association: Linked): void {
    const { kind, source, target, options } = association;
    const [holder, referenced] = kind === 'belongsTo' ? [source, target] : [target, source];
    const key =
      textOf(get(options, kind === 'belongsTo' ? 'targetKey' : 'sourceKey')) ??
      this.keyOf(referenced) ??
      'id';
    const alias = kind === 'hasMany' ? undefined : textOf(get(options, 'as'));
    const stem = kind === 'belongsTo' && alias ? alias : singularize(alias ?? referenced.name);
    const foreignKey = get(options, 'foreignKey');
    const name = keyName(foreignKey) ?? this.declaredKey(holder, referenced, options) ?? camelize(stem, key);
    this.addKey(holder, name, foreignKey, referenced, key, association);
  }

  /** The attribute that `@ForeignKey` gives a decorated association. */
  private declaredKey(holder: Model, referenced: Model, options: Value): string | undefined {
    if (!get(options, 'decorated')) return undefined;
    return [...holder.attributes].find(
      ([, each]) => each.points && this.modelOf(each.points, each) === referenced,
    )?.[0];
  }

  private addKey(
    holder: Model,
    name: string,
    written: Value | undefined,
    referenced: Model,
    key: string,
    association: Linked,
  ): void {
    const declared = holder.attributes.get(name);
    const type = get(referenced.attributes.get(key)?.options, 'type');
    const options = merged(objectOf({ type }), written, declared?.options, objectOf({ implied: NO }));
    holder.attributes.set(name, { ...declared, ...placeOf(declared ?? association), options });
    const enforced = flagOf(get(association.options, 'constraints'));
    const known = this.relationsOf(holder).get(name);
    // A key that several models share with no constraint has no one target.
    const id =
      known && known.targetTable !== this.tableName(referenced) && enforced === false
        ? `${name} ${referenced.name}`
        : name;
    if (known && id === name && known.enforced !== false) return;
    this.relationsOf(holder).set(id, {
      kind: association.kind === 'hasOne' ? 'one-to-one' : 'many-to-one',
      columns: [name],
      targetTable: this.tableName(referenced),
      targetSchema: textOf(this.option(referenced, 'schema')),
      targetColumns: [this.fieldName(referenced, key)],
      enforced,
      ...placeOf(association),
    });
  }

  private addJoin(association: Linked, all: Linked[]): void {
    const { source, target, options } = association;
    const through = this.throughOf(association);
    if (!through)
      return this.scripts.warn(
        association,
        'The table that this belongsToMany goes through could not be found.',
      );
    const paired = all.find(
      (other) =>
        other !== association &&
        other.kind === association.kind &&
        other.source === target &&
        this.throughOf(other) === through,
    );
    const otherStem = singularize(
      source === target ? (textOf(get(options, 'as')) ?? target.name) : target.name,
    );
    const sides = [
      {
        model: source,
        written: get(options, 'foreignKey') ?? get(paired?.options, 'otherKey'),
        stem: singularize(source.name),
        key: get(options, 'sourceKey'),
      },
      {
        model: target,
        written: get(options, 'otherKey') ?? get(paired?.options, 'foreignKey'),
        stem: otherStem,
        key: get(options, 'targetKey'),
      },
    ];
    if (this.autoIds.delete(through)) through.attributes.delete('id');
    const primaryKey = this.keyOf(through) === undefined ? YES : undefined;
    for (const { model, written, stem, key: given } of sides) {
      const key = textOf(given) ?? this.keyOf(model) ?? 'id';
      const name = keyName(written) ?? this.declaredKey(through, model, options) ?? camelize(stem, key);
      this.addKey(through, name, merged(written, objectOf({ primaryKey })), model, key, association);
    }
  }

  /** A join table given by name alone is made by the first association that names it. */
  private throughOf(association: Linked): Model | undefined {
    const given = get(association.options, 'through');
    const through = get(given, 'model') ?? given;
    const name = textOf(through);
    if (name === undefined) return this.modelOf(through, association);
    const named = this.byName.get(name.toLowerCase())?.find((model) => model.name === name);
    if (named) return named;
    const inherited = Object.fromEntries(
      ['underscored', 'createdAt', 'updatedAt', 'schema'].map((key) => [
        key,
        get(association.source.options, key),
      ]),
    );
    const options = objectOf({
      ...inherited,
      timestamps: get(association.options, 'timestamps'),
      tableName: through,
    });
    const model: Model = {
      ...placeOf(association),
      endLine: association.line,
      name,
      options,
      attributes: new Map(),
    };
    this.byName.set(name.toLowerCase(), [...(this.byName.get(name.toLowerCase()) ?? []), model]);
    this.models.push(model);
    this.addImplicitAttributes(model);
    return model;
  }

  private relationsOf(model: Model): Map<string, Relation> {
    if (!this.relations.has(model)) this.relations.set(model, new Map());
    return this.relations.get(model)!;
  }

  private spelled(model: Model, name: string): string {
    return flagOf(this.option(model, 'underscored')) ? underscore(name) : name;
  }

  private tableName(model: Model): string {
    const derived = flagOf(this.option(model, 'freezeTableName'))
      ? model.name
      : this.spelled(model, pluralize(model.name));
    return textOf(get(model.options, 'tableName')) ?? derived;
  }

  private fieldName(model: Model, attribute: string): string {
    const options = model.attributes.get(attribute)?.options;
    return textOf(get(options, 'field') ?? get(options, 'columnName')) ?? this.spelled(model, attribute);
  }

  private table(model: Model): Table {
    const stored = [...model.attributes]
      .filter(
        ([, { options }]) =>
          dataTypeOf(get(options, 'type')).name !== 'VIRTUAL' && !flagOf(get(options, 'implied')),
      )
      .map(([attribute, each]) => ({ ...each, name: this.fieldName(model, attribute) }));
    const columns = [...groupBy(stored, ({ name }) => name).values()].map((same) =>
      columnOf({ ...same[0], options: merged(...same.map(({ options }) => options)) }),
    );
    const associated = [...this.relationsOf(model).values()].map((each) => ({
      ...each,
      columns: each.columns.map((name) => this.fieldName(model, name)),
    }));
    const written = stored.flatMap((each): Relation[] => {
      const references = get(each.options, 'references');
      const target = get(references, 'model') ?? get(references, 'table') ?? references;
      const found = textOf(target) === undefined ? this.modelOf(target, each) : undefined;
      const targetTable = found ? this.tableName(found) : textOf(get(target, 'tableName') ?? target);
      if (!targetTable || associated.some((other) => other.columns[0] === each.name)) return [];
      return [
        {
          kind: 'many-to-one',
          columns: [each.name],
          targetTable,
          targetColumns: [textOf(get(references, 'key')) ?? 'id'],
          ...placeOf(each),
        },
      ];
    });
    const grouped = (key: string): Index[] => {
      const members = stored.filter(
        ({ options }) => textOf(get(options, key)) ?? (key === 'index' && get(options, key)),
      );
      return [...groupBy(members, ({ options, name }) => textOf(get(options, key)) ?? [name])].map(
        ([name, list]) => ({
          name: typeof name === 'string' ? name : undefined,
          columns: list.map((each) => each.name),
          unique: key === 'unique',
        }),
      );
    };
    const indexes = itemsOf(get(model.options, 'indexes')).map((index) => ({
      name: textOf(get(index, 'name')),
      columns: itemsOf(get(index, 'fields')).map(
        (each) => textOf(get(each, 'name') ?? get(each, 'attribute') ?? each) ?? '(expression)',
      ),
      unique: !!flagOf(get(index, 'unique')),
      partial: get(index, 'where') && true,
    }));
    return {
      name: this.tableName(model),
      schema: textOf(this.option(model, 'schema')),
      className: model.className,
      source: 'sequelize',
      ...spanOf(model),
      columns,
      relations: [...associated, ...written],
      indexes: [...grouped('unique'), ...grouped('index'), ...indexes],
    };
  }
}

type Linked = Omit<Association, 'source' | 'target'> & { source: Model; target: Model };

/** A model made inside a function is evaluated once for each caller, so it is known by where it is written. */
const siteOf = (value: Value | undefined): unknown =>
  value?.kind === 'call' ? value.site : value?.kind === 'class' ? `${value.filePath}:${value.name}` : null;

const keyName = (written: Value | undefined): string | undefined =>
  textOf(get(written, 'name') ?? get(written, 'fieldName') ?? written);

function columnOf({ name, options, filePath, line }: Place & { name: string; options: Value }): Column {
  const { name: kind, args } = dataTypeOf(get(options, 'type'));
  const scalar = (type: string, sizes: Value[]): string =>
    sized(
      TYPES[type] ?? (type.toLowerCase() || 'unknown'),
      ...(type === 'STRING' && sizes.length === 0 ? [literal(255)] : sizes),
    );
  const values =
    get(options, 'values') ??
    get(args[0], 'values') ??
    (args[0]?.kind === 'array' ? args[0] : { kind: 'array' as const, items: args });
  const [written, unique] = [get(options, 'defaultValue'), get(options, 'unique')];
  return column({
    name,
    type:
      kind === 'ARRAY'
        ? `${scalar(dataTypeOf(args[0]).name, dataTypeOf(args[0]).args)}[]`
        : scalar(kind, kind === 'ENUM' ? [] : args),
    primaryKey: flagOf(get(options, 'primaryKey')),
    nullable: flagOf(get(options, 'allowNull')),
    unique: !!unique && textOf(unique) === undefined && flagOf(unique) !== false,
    default:
      sqlLiteral(written) ??
      (written?.kind === 'call' && written.name === 'literal'
        ? textOf(written.args[0])
        : nameOf(written) === 'NOW'
          ? 'now()'
          : undefined),
    enumValues: kind === 'ENUM' ? enumValuesOf(values) : undefined,
    filePath,
    line,
  });
}
