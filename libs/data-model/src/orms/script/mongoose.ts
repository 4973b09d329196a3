import { groupBy } from '@seismo/common/collections';
import { column, type Table } from '../../table';
import { TableParts } from './entities';
import { literal } from './outline';
import { namedModel, type Scripts } from './scripts';
import {
  chainOf,
  decoratedProperties,
  decorator,
  entriesOf,
  enumValuesOf,
  flagOf,
  get,
  itemsOf,
  merged,
  nameOf,
  objectOf,
  placeOf,
  resultOf,
  spanOf,
  sqlLiteral,
  textOf,
  writtenType,
  type Call,
  type Class,
  type Entry,
  type Place,
  type Value,
} from './value';

/** Mongoose's own plurals, which are not English's: the first ending that fits decides. */
const PLURALS: [RegExp, string][] = [
  [
    /^(advice|cooperation|deer|digestion|energy|equipment|excretion|expertise|fish|health|information|justice|labour|machinery|media|money|moose|paper|pollution|rain|rice|sewage|sheep|status)$/,
    '$&',
  ],
  [/(?<!hu)man$/, 'men'],
  [/person$/, 'people'],
  [/child$/, 'children'],
  [/^ox$/, 'oxen'],
  [/^goose$/, 'geese'],
  [/(?<=ax|test|s)is$/, 'es'],
  [/(?<=octop|vir)us$/, 'i'],
  [/(?<=[ti])um$/, 'a'],
  [/(?<=[^f])fe$|(?<=[lr])f$/, 'ves'],
  [/(?<=[^aeiouy]|qu)y$/, 'ies'],
  [/(?<=[ml])ouse$/, 'ice'],
  [/quiz$/, 'quizzes'],
  [/(alias|status|bus|buffalo|tomato|potato|x|ch|ss|sh)$/, '$&es'],
  [/(?<=[a-rt-z])$/, 's'],
];
const MAX_NESTING = 12;

function collectionName(model: string): string {
  const name = model.toLowerCase();
  const rule = PLURALS.find(([ending]) => ending.test(name));
  return rule ? name.replace(...rule) : name;
}

interface Model extends Place {
  name: string;
  className: string;
  endLine: number;
  schema: Call;
  collection: string;
  call?: Call;
}

const schemaOf = (value: Value | undefined): Call | undefined =>
  chainOf(value).find(({ name }) => name === 'Schema' || name === 'createForClass');

export function tablesOf(scripts: Scripts): Table[] {
  const reader = new Reader(scripts);
  return reader.models.map((model) => reader.table(model));
}

class Reader {
  readonly models: Model[];
  private readonly byName: Map<string, Model[]>;
  /** `schema.index(...)` and the like, by the schema that they are called on. */
  private readonly amendments: Map<string | undefined, Call[]>;
  private readonly discriminators: Map<string | undefined, Call[]>;

  constructor(private readonly scripts: Scripts) {
    this.amendments = groupBy(scripts.calls('index', 'add', 'set'), (call) => schemaOf(call.of)?.site);
    this.discriminators = groupBy(scripts.calls('discriminator'), ({ of }) =>
      of?.kind === 'call' ? of.site : undefined,
    );
    const compiled = scripts.calls('model').flatMap((call) => this.model(call.args, call));
    const injected = scripts
      .objects('name')
      .flatMap((each) =>
        this.model([
          get(each, 'name'),
          get(each, 'schema') ?? resultOf(get(each, 'useFactory')),
          get(each, 'collection'),
        ]),
      );
    this.models = [
      ...groupBy([...compiled, ...injected], (each) => `${each.schema.site} ${each.collection}`).values(),
    ].map(([first]) => first);
    this.byName = groupBy(this.models, ({ name }) => name);
  }

  private model([written, given, collection]: (Value | undefined)[], call?: Call): Model[] {
    const inline = call && given?.kind === 'object' ? { ...call, args: [given] } : undefined;
    const [name, schema] = [textOf(written), schemaOf(given) ?? inline];
    if (!name || !schema) {
      if (call && given && (name ?? schema))
        this.scripts.warn(call, 'The name or schema of this model is only known when the code runs.');
      return [];
    }
    const declared = schema.args[0]?.kind === 'class' ? schema.args[0] : undefined;
    const place =
      declared ??
      (call?.filePath === schema.filePath
        ? { ...schema, endLine: Math.max(schema.endLine, call.endLine) }
        : schema);
    const stored =
      textOf(collection) ?? textOf(get(this.optionsOf(schema), 'collection')) ?? collectionName(name);
    return [
      {
        name,
        className: declared?.name ?? call?.holder ?? name,
        ...placeOf(place),
        endLine: place.endLine,
        schema,
        collection: stored,
        call,
      },
    ];
  }

  private callsOn(schema: Call, name: string): Call[] {
    return this.amendments.get(schema.site)?.filter((call) => call.name === name) ?? [];
  }

  private optionsOf(schema: Call): Value {
    const [definition, options] = schema.args;
    const set = this.callsOn(schema, 'set').map(({ args }) => objectOf({ [textOf(args[0]) ?? '']: args[1] }));
    return merged(definition?.kind === 'class' ? decorator(definition, 'Schema')?.args[0] : options, ...set);
  }

  private fieldsOf(schema: Call): [string, Entry][] {
    const definitions = [
      ...itemsOf(schema.args[0]),
      ...this.callsOn(schema, 'add').flatMap(({ args }) => args[0] ?? []),
    ];
    return definitions.flatMap((each) => {
      if (each.kind === 'class') return propsOf(each);
      const other = schemaOf(each.kind === 'name' ? each.of : each);
      return other && other.site !== schema.site
        ? entriesOf(other.args[0])
        : this.scripts.fields(each, schema);
    });
  }

  table(model: Model): Table {
    const { schema } = model;
    const options = this.optionsOf(schema);
    const table = new TableParts();
    const implicit = (name: string, type: string): void =>
      table.add(name, column({ name, type, primaryKey: name === '_id', ...placeOf(schema) }));
    const fields = this.fieldsOf(schema);
    if (!fields.some(([name]) => name === '_id')) implicit('_id', 'ObjectId');
    const typeKey = textOf(get(options, 'typeKey')) ?? 'type';
    for (const [name, entry] of fields) this.addPath(table, name, entry, typeKey, false);

    const variants = (model.call && this.discriminators.get(model.call.site)) ?? [];
    if (variants.length > 0) implicit(textOf(get(options, 'discriminatorKey')) ?? '__t', 'String');
    for (const variant of variants.flatMap(({ args }) => schemaOf(args[1]) ?? []))
      for (const [name, entry] of this.fieldsOf(variant)) this.addPath(table, name, entry, typeKey, true);

    const stamps = get(options, 'timestamps');
    for (const key of stamps && flagOf(stamps) !== false ? ['createdAt', 'updatedAt'] : [])
      if (flagOf(get(stamps, key)) !== false) implicit(textOf(get(stamps, key)) ?? key, 'Date');
    if (flagOf(get(options, 'versionKey')) !== false)
      implicit(textOf(get(options, 'versionKey')) ?? '__v', 'Number');
    for (const { args } of this.callsOn(schema, 'index')) {
      const partial = get(args[1], 'partialFilterExpression') && true;
      table.indexes.push({
        name: textOf(get(args[1], 'name')),
        columns: entriesOf(args[0]).map(([name]) => name),
        unique: !!flagOf(get(args[1], 'unique')),
        partial,
      });
    }
    const otherModels = [model.call, ...variants].flatMap((call) =>
      call?.holder ? { name: call.holder, filePath: call.filePath } : [],
    );
    if (schema.holder) otherModels.push({ name: schema.holder, filePath: schema.filePath });
    return {
      name: model.collection,
      className: model.className,
      otherModels,
      source: 'mongoose',
      ...spanOf(model),
      ...table.parts,
    };
  }

  /** A nested object's fields are paths of their own, `address.city`. A subdocument or a list is one path. */
  private addPath(table: TableParts, name: string, entry: Entry, typeKey: string, optional: boolean): void {
    const { value } = entry;
    const declaresType = (each: Value | undefined): boolean =>
      !!get(each, typeKey) && !get(get(each, typeKey), typeKey);
    if (value.kind === 'object' && value.entries.size > 0 && !declaresType(value)) {
      if (name.split('.').length < MAX_NESTING)
        for (const [key, inner] of this.scripts.fields(value, entry))
          this.addPath(table, `${name}.${key}`, inner, typeKey, optional);
      return;
    }
    if (flagOf(value) === false) return;
    const type = declaresType(value) ? get(value, typeKey) : value;
    const item = type?.kind === 'array' ? (type.items[0] ?? objectOf({})) : undefined;
    const option = (key: string): Value | undefined =>
      get(value, key) ?? (declaresType(item) ? get(item, key) : undefined);
    const required = get(value, 'required');
    const written = get(value, 'default');
    table.add(
      name,
      column({
        name,
        type: item ? `${typeName(declaresType(item) ? get(item, typeKey) : item)}[]` : typeName(type),
        primaryKey: name === '_id',
        nullable: optional || !flagOf(itemsOf(required)[0]),
        unique: flagOf(itemsOf(option('unique') ?? get(option('index'), 'unique'))[0]),
        default: sqlLiteral(written) ?? (nameOf(written) === 'now' ? 'now()' : undefined),
        enumValues: enumValuesOf(get(option('enum'), 'values') ?? option('enum')),
        ...placeOf(entry),
      }),
    );
    if (flagOf(option('index'))) table.indexes.push({ columns: [name], unique: false });

    const ref = resultOf(option('ref'));
    const targetName =
      textOf(ref?.kind === 'call' ? ref.args[0] : ref) ?? (ref?.kind === 'class' ? ref.name : undefined);
    if (!targetName) return;
    const targetTable = namedModel(this.byName, targetName, entry)?.collection ?? collectionName(targetName);
    table.relations.push({
      kind: item ? 'many-to-many' : 'many-to-one',
      columns: [name],
      targetTable,
      targetColumns: ['_id'],
      ...placeOf(entry),
    });
  }
}

function typeName(type: Value | undefined): string {
  if (schemaOf(type) || type?.kind === 'class' || entriesOf(type).length > 0) return 'Subdocument';
  const name = textOf(type) ?? nameOf(type) ?? 'Mixed';
  return name === 'Object' ? 'Mixed' : name.replace(/^./, (letter) => letter.toUpperCase()) || 'unknown';
}

/** The `@Prop` properties of a NestJS schema class, as a schema's definition would have them. */
function propsOf(value: Class): [string, Entry][] {
  return decoratedProperties(value).flatMap((property): [string, Entry][] => {
    const prop = decorator(property, 'Prop');
    if (!prop) return [];
    const [given] = prop.args;
    const [, item = '', isList] = /^(?:\w+\.)*(.*?)(\[\])?$/s.exec(writtenType(property)) ?? [];
    const implied =
      property.typeNames[0]?.kind === 'class'
        ? property.typeNames[0]
        : literal(/^\w+$/.test(item) ? item : 'Mixed');
    const type: Value = isList ? { kind: 'array', items: [implied] } : implied;
    const raw = given?.kind === 'call' && given.name === 'raw' ? given.args[0] : undefined;
    const definition = raw ?? (given && given.kind !== 'object' ? given : merged(objectOf({ type }), given));
    return [[property.name, { ...placeOf(property), value: definition }]];
  });
}
