import { checkBase, type Entity, type Field } from './entities';
import { literal } from './outline';
import type { Scripts } from './scripts';
import {
  chainOf,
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
  resultOf,
  textOf,
  type Call,
  type Class,
  type Decorator,
  type Property,
  type Value,
} from './value';

const YES = literal(true);

/** By decorator, and by the builder of `defineEntity` that has the same name. */
const KINDS: Record<string, string> = {
  manytoone: 'm:1',
  onetoone: '1:1',
  manytomany: 'm:n',
  onetomany: '1:m',
  embedded: 'embedded',
};

export function entitiesOf(scripts: Scripts): Entity[] {
  const classes = scripts.classes().filter((each) => decorator(each, 'Entity'));
  for (const each of classes) checkBase(each, /^(BaseEntity|AggregateRoot)$/, scripts);
  const schemas = scripts
    .calls('EntitySchema', 'defineEntity')
    .filter((call) => get(call.args[0], 'properties'));
  return [...classes, ...schemas].map((value) => {
    const options = value.kind === 'class' ? classOptions(value) : value.args[0]!;
    const name =
      value.kind === 'class'
        ? value.name
        : (nameOf(get(options, 'class')) ?? textOf(get(options, 'name')) ?? '');
    return { ...placeOf(value), endLine: value.endLine, name, value, options, fields: fieldsOf(value) };
  });
}

function classOptions(value: Class): Value {
  const all = (wanted: string): Value => ({
    kind: 'array',
    items: lineageOf(value)
      .flatMap((each) => each.decorators)
      .flatMap(({ name, args }) => (name === wanted ? args : [])),
  });
  return merged(
    decorator(value, 'Entity')?.args[0],
    objectOf({ indexes: all('Index'), uniques: all('Unique') }),
  );
}

export function fieldsOf(value: Value | undefined, depth = 0): Field[] {
  if (value?.kind === 'class') return decoratedProperties(value).flatMap(fieldOfProperty);
  const schema = value?.kind === 'call' ? value.args[0] : undefined;
  const own = entriesOf(resultOf(get(schema, 'properties'))).map(([name, entry]) => {
    const written = resultOf(entry.value);
    const options =
      written?.kind === 'call'
        ? builtOptions(chainOf(written))
        : merged(objectOf({ kind: get(written, 'reference') }), written);
    return { name, ...placeOf(entry), options };
  });
  return [...(schema && depth < 8 ? fieldsOf(get(schema, 'extends'), depth + 1) : []), ...own];
}

/** `p.string().nullable()` as `{ type: 'string', nullable: true }`. */
function builtOptions([builder, ...modifiers]: Call[]): Value {
  const kind = KINDS[builder!.name.toLowerCase()];
  const [first] = builder!.args;
  const head = kind
    ? { kind: literal(kind), entity: first }
    : builder!.name === 'enum'
      ? { enum: YES, items: first }
      : { type: literal(builder!.name) };
  return objectOf({
    ...head,
    ...Object.fromEntries(modifiers.map(({ name, args }) => [name, args[0] ?? YES])),
  });
}

function fieldOfProperty(property: Property): Field[] {
  const options = property.decorators.flatMap((each) => decoratorOptions(each) ?? []);
  if (options.length === 0) return [];
  const marks = objectOf({
    index: decorator(property, 'Index') && YES,
    unique: decorator(property, 'Unique') && YES,
  });
  return [{ name: property.name, ...placeOf(property), property, options: merged(...options, marks) }];
}

function decoratorOptions({ name, args }: Decorator): Value | undefined {
  const [first, second] = args.map((arg) => (arg.kind === 'object' ? undefined : arg));
  const kind = KINDS[name.toLowerCase()];
  if (kind)
    return merged(objectOf({ kind: literal(kind), entity: first, mappedBy: second }), optionsIn(args));
  if (name === 'Enum') return merged(objectOf({ enum: YES, items: first }), optionsIn(args));
  if (name === 'PrimaryKey') return merged(optionsIn(args), objectOf({ primary: YES }));
  return name === 'Property' ? merged(optionsIn(args)) : undefined;
}
