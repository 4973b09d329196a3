import { checkBase, type Entity, type Field } from './entities';
import { literal } from './outline';
import type { Scripts } from './scripts';
import {
  decoratedProperties,
  decorator,
  entriesOf,
  get,
  lineageOf,
  merged,
  nameOf,
  objectOf,
  optionsIn,
  placeOf,
  textOf,
  type Class,
  type Decorator,
  type Property,
  type Value,
} from './value';

const YES = literal(true);

/** The options that each column decorator stands for. */
const COLUMNS: Record<string, Record<string, Value>> = {
  Column: {},
  TreeLevelColumn: {},
  PrimaryColumn: { primary: YES },
  PrimaryGeneratedColumn: { primary: YES, generated: YES },
  ObjectIdColumn: { primary: YES, name: literal('_id') },
  CreateDateColumn: { createDate: YES },
  UpdateDateColumn: { updateDate: YES },
  DeleteDateColumn: { deleteDate: YES },
  VersionColumn: {},
};
const RELATIONS: Record<string, string> = {
  ManyToOne: 'many-to-one',
  TreeParent: 'many-to-one',
  OneToOne: 'one-to-one',
  ManyToMany: 'many-to-many',
};

export function entitiesOf(scripts: Scripts): Entity[] {
  const classes = scripts.classes().filter((each) => decorator(each, 'Entity', 'ChildEntity'));
  for (const each of classes) checkBase(each, /^(BaseEntity|AggregateRoot)$/, scripts);
  const schemas = scripts.calls('EntitySchema').filter((call) => get(call.args[0], 'columns'));
  return [
    ...classes.map((value) => ({
      ...placeOf(value),
      endLine: value.endLine,
      name: value.name,
      value,
      options: classOptions(value),
      fields: fieldsOf(value),
    })),
    ...schemas.map((call) => {
      const options = call.args[0]!;
      const name = nameOf(get(options, 'target')) ?? textOf(get(options, 'name')) ?? '';
      return { ...placeOf(call), endLine: call.endLine, name, value: call, options, fields: fieldsOf(call) };
    }),
  ];
}

function classOptions(value: Class): Value {
  const args = decorator(value, 'Entity')?.args;
  const options = optionsIn(args);
  const indices = lineageOf(value)
    .flatMap((each) => each.decorators)
    .flatMap((each) => indexOf(each) ?? []);
  return merged(
    options,
    objectOf({
      tableName: args?.find(textOf) ?? get(options, 'name'),
      child: decorator(value, 'ChildEntity') && YES,
      inheritance: decorator(value, 'TableInheritance')?.args[0],
      tree: decorator(value, 'Tree')?.args[0],
      indices: { kind: 'array', items: indices },
    }),
  );
}

function indexOf({ name, args }: Decorator): Value | undefined {
  if (name !== 'Index' && name !== 'Unique') return undefined;
  const columns = args.find(({ kind }) => kind === 'array' || kind === 'function');
  return merged(
    optionsIn(args),
    objectOf({ name: args.find(textOf), columns, unique: name === 'Unique' ? YES : undefined }),
  );
}

export function fieldsOf(value: Value | undefined): Field[] {
  if (value?.kind === 'class')
    return decoratedProperties(value).flatMap((property) => fieldsOfProperty(property, value));
  const schema = value?.kind === 'call' ? value.args[0] : undefined;
  const each = (key: string, extra: (options: Value) => Record<string, Value | undefined>): Field[] =>
    entriesOf(get(schema, key)).map(([name, entry]) => ({
      name,
      ...placeOf(entry),
      options: merged(entry.value, objectOf(extra(entry.value))),
    }));
  return [
    ...each('columns', () => ({})),
    ...each('embeddeds', (options) => ({ embeds: get(options, 'schema') })),
    ...each('relations', (options) => ({ relation: get(options, 'type') })),
  ];
}

function fieldsOfProperty(property: Property, owner: Class): Field[] {
  const index = property.decorators.map(indexOf).find(Boolean);
  const field = (...options: (Value | undefined)[]): Field => ({
    name: property.name,
    ...placeOf(property),
    property,
    options: merged(...options, objectOf({ index })),
  });
  const argumentOf = (name: string): Value | undefined =>
    decorator(property, name) && (decorator(property, name)?.args[0] ?? YES);

  return property.decorators.flatMap(({ name, args }) => {
    const [first] = args;
    if (Object.hasOwn(RELATIONS, name)) {
      const target = name === 'TreeParent' ? owner : first;
      return field(
        optionsIn(args),
        objectOf({
          relation: literal(RELATIONS[name]!),
          target,
          joinColumn: argumentOf('JoinColumn'),
          joinTable: argumentOf('JoinTable'),
        }),
      );
    }
    if (!Object.hasOwn(COLUMNS, name)) return [];
    if (first?.kind === 'function') return field(optionsIn(args), objectOf({ embeds: first.apply([]) }));
    const type =
      first?.kind === 'object' || /^(increment|identity|rowid)$/.test(textOf(first) ?? '')
        ? undefined
        : first;
    const [references, referenced] = decorator(property, 'ForeignKey')?.args ?? [];
    return field(objectOf(COLUMNS[name]!), optionsIn(args), objectOf({ type, references, referenced }));
  });
}
