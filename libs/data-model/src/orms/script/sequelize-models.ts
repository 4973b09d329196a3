import { checkBase } from './entities';
import { literal, type Lines } from './outline';
import type { Scripts } from './scripts';
import {
  decoratedProperties,
  decorator,
  get,
  lineageOf,
  merged,
  nameOf,
  objectOf,
  optionsIn,
  placeOf,
  resultOf,
  textOf,
  writtenType,
  type Call,
  type Class,
  type Place,
  type Property,
  type Value,
} from './value';

export interface Attribute extends Place {
  options: Value;
  /** The model that a `@ForeignKey` names. */
  points?: Value;
}

export interface Model extends Place, Lines {
  name: string;
  className?: string;
  /** What a reference to the model evaluates to. */
  value?: Call | Class;
  options: Value;
  attributes: Map<string, Attribute>;
}

export interface Association extends Place {
  kind: string;
  source: Value | undefined;
  target: Value | undefined;
  options: Value;
}

const KINDS = ['belongsTo', 'hasMany', 'hasOne', 'belongsToMany'];
const YES = literal(true);
const INFERRED: Record<string, string> = {
  string: 'STRING',
  number: 'INTEGER',
  boolean: 'BOOLEAN',
  bigint: 'BIGINT',
  Date: 'DATE',
  Buffer: 'BLOB',
};
/** Decorators that set one option, and the value that they set when given none. */
const MODIFIERS: Record<string, [string, Value]> = {
  PrimaryKey: ['primaryKey', YES],
  AllowNull: ['allowNull', YES],
  NotNull: ['allowNull', literal(false)],
  Unique: ['unique', YES],
  Default: ['defaultValue', YES],
  ColumnName: ['field', YES],
  Index: ['index', YES],
};

export function modelsOf(scripts: Scripts): Model[] {
  const attributesIn = (value: Value | undefined, call: Call): Map<string, Attribute> =>
    new Map(
      scripts.fields(value, call).map(([name, entry]) => [
        name,
        {
          ...placeOf(entry),
          options: entry.value.kind === 'object' ? entry.value : objectOf({ type: entry.value }),
        },
      ]),
    );
  const defined = scripts.calls('define').flatMap((call): Model[] => {
    const [name, attributes, options] = call.args;
    if (!textOf(name) || attributes?.kind !== 'object') return [];
    return [
      {
        ...placeOf(call),
        endLine: call.endLine,
        name: textOf(name)!,
        className: call.holder ?? textOf(name),
        value: call,
        options: merged(options),
        attributes: attributesIn(attributes, call),
      },
    ];
  });
  const initialised = scripts.calls('init').flatMap((call): Model[] => {
    const { of: value, args } = call;
    if (
      value?.kind !== 'class' ||
      args.length < 2 ||
      !value.base ||
      (args[0]?.kind !== 'object' && args[1]?.kind !== 'object')
    )
      return [];
    return [classModel(value, merged(args[1]), attributesIn(args[0], call))];
  });
  return [
    ...defined,
    ...initialised,
    ...scripts
      .classes()
      .filter(isDecoratedModel)
      .map((each) => decoratedModel(each, scripts)),
  ];
}

const isDecoratedModel = (value: Class): boolean =>
  !!decorator(value, 'Table') ||
  (!decorator(value, 'Abstract') && value.properties.some((each) => decorator(each, 'Attribute')));

function classModel(value: Class, options: Value, attributes: Map<string, Attribute>): Model {
  return {
    ...placeOf(value),
    endLine: value.endLine,
    name: textOf(get(options, 'modelName')) ?? value.name,
    className: value.name,
    value,
    options,
    attributes,
  };
}

function decoratedModel(value: Class, scripts: Scripts): Model {
  checkBase(value, /Model$/, scripts);
  const properties = decoratedProperties(value);
  const marked = (name: string): Value | undefined => {
    const property = properties.find((each) => decorator(each, name));
    return property && literal(property.name);
  };
  const stamps = objectOf({
    createdAt: marked('CreatedAt'),
    updatedAt: marked('UpdatedAt'),
    deletedAt: marked('DeletedAt'),
    paranoid: marked('DeletedAt') && YES,
  });
  const timestamps = objectOf({
    timestamps: (marked('CreatedAt') ?? marked('UpdatedAt') ?? marked('DeletedAt')) && YES,
  });
  const tables = lineageOf(value)
    .reverse()
    .map((each) => decorator(each, 'Table')?.args[0]);
  const attributes = properties
    .filter((each) => decorator(each, 'Column', 'Attribute'))
    .map((each) => [each.name, attributeOf(each)] as const);
  const model = classModel(value, merged(stamps, timestamps, ...tables), new Map(attributes));
  // A `@ForeignKey` with no `@Column` only names the key that an association will add.
  for (const each of properties)
    if (decorator(each, 'ForeignKey') && !model.attributes.has(each.name))
      model.attributes.set(each.name, { ...attributeOf(each), options: objectOf({ implied: YES }) });
  return model;
}

function attributeOf(property: Property): Attribute {
  const [given] = decorator(property, 'Column', 'Attribute')?.args ?? [];
  const inferred: Value = { kind: 'name', name: INFERRED[writtenType(property)] ?? 'STRING' };
  const modifiers = property.decorators.flatMap(({ name, args }) => {
    const [key, value] = Object.hasOwn(MODIFIERS, name) ? MODIFIERS[name]! : [];
    return key && !(name === 'NotNull' && decorator(property, 'Column'))
      ? objectOf({ [key]: args[0] ?? value })
      : [];
  });
  const options = merged(
    objectOf({ type: !given || given.kind === 'object' ? inferred : given }),
    given,
    ...modifiers,
  );
  return { ...placeOf(property), options, points: resultOf(decorator(property, 'ForeignKey')?.args[0]) };
}

export function associationsOf(scripts: Scripts, models: readonly Model[]): Association[] {
  const called = scripts.calls(...KINDS).map((call) => ({
    ...placeOf(call),
    kind: call.name,
    source: call.of,
    target: call.args[0],
    options: merged(call.args[1]),
  }));
  const decorated = models.flatMap(({ value }) =>
    (value?.kind === 'class' ? decoratedProperties(value) : []).flatMap((property) =>
      property.decorators.flatMap(({ name, args }) => {
        const kind = KINDS.find((each) => each.toLowerCase() === name.toLowerCase());
        if (!kind) return [];
        const [target, ...rest] = args.map((arg) => (arg.kind === 'object' ? undefined : resultOf(arg)));
        const [through, foreignKey, otherKey] = kind === 'belongsToMany' ? rest : [undefined, ...rest];
        const options = merged(
          objectOf({ as: literal(property.name), decorated: YES, through, foreignKey, otherKey }),
          optionsIn(args),
        );
        return { ...placeOf(property), kind, source: value, target, options };
      }),
    ),
  );
  return [...called, ...decorated];
}

/** `DataTypes.STRING(40).BINARY` as its name and arguments. */
export function dataTypeOf(value: Value | undefined): { name: string; args: Value[] } {
  if (value?.kind === 'name' && /^(UNSIGNED|ZEROFILL|BINARY)$/.test(value.name)) return dataTypeOf(value.of);
  return { name: textOf(value) ?? nameOf(value) ?? '', args: value?.kind === 'call' ? value.args : [] };
}
