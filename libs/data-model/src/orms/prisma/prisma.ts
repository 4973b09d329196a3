import { snakeCase } from 'change-case';
import { groupBy } from '@seismo/common/collections';
import type { BuildContext, ModelPlugin } from '../../plugin';
import { closest } from '../../services';
import { column, sqlString, type Column, type Relation, type Table } from '../../table';
import { attribute, namesIn, readBlocks, stringOf, type Block, type Member } from './blocks';

type Located = Block & { filePath: string };

const SCALARS = ['String', 'Boolean', 'Int', 'BigInt', 'Float', 'Decimal', 'DateTime', 'Json', 'Bytes'];
/** What each provider makes of the scalars, in that order. */
const NATIVE_TYPES: Record<string, string[]> = {
  postgresql: [
    'text',
    'boolean',
    'integer',
    'bigint',
    'double precision',
    'decimal(65,30)',
    'timestamp(3)',
    'jsonb',
    'bytea',
  ],
  mysql: [
    'varchar(191)',
    'boolean',
    'integer',
    'bigint',
    'double',
    'decimal(65,30)',
    'datetime(3)',
    'json',
    'longblob',
  ],
  sqlite: ['text', 'boolean', 'integer', 'bigint', 'real', 'decimal', 'datetime', 'jsonb', 'blob'],
};

export const prisma: ModelPlugin<Block[]> = {
  id: 'prisma',
  extensions: ['.prisma'],
  manifest: /^package\.json$/,
  accessor:
    /\.(\w+)\s*\.(?:find(?:Many|First|Unique)(?:OrThrow)?\b|(?:create|update|delete)Many\w*\(|(?:create|update|upsert|delete|aggregate|groupBy|count)\(\s*\{\s*(?:\.\.\.|(?:data|where|select|include|create|update|by|_\w+)\b)|count\(\))/g,
  marker: () => true,
  extract: readBlocks,

  build(files, context) {
    const blocks = files.flatMap(({ path, facts }) => facts.map((block) => ({ ...block, filePath: path })));
    const sources = blocks.filter((block) => block.keyword === 'datasource');
    // A schema may span files, of which one has the datasource.
    const schemas = groupBy(blocks, ({ filePath }) => {
      const service = context.serviceOf(filePath);
      const own = sources.filter((source) => context.serviceOf(source.filePath) === service);
      return closest(own, filePath, (source) => source.filePath) ?? service;
    });
    const all = [...schemas.values()].map((own) => new Schema(own, context));
    return {
      tables: all.flatMap((schema) => {
        const siblings = all.filter(
          (other) => other.service === schema.service && other.provider === schema.provider,
        );
        const connection = siblings.some((other) => other.url !== schema.url) ? schema.url : undefined;
        return schema.tables().map((table) => ({ ...table, connection }));
      }),
    };
  },
};

const typeName = (field: Member): string => field.type.replace(/\s*(\?|\[\])$/, '');
const isList = (field: Member): boolean => field.type.endsWith('[]');
const firstOr = (args: Record<string, string> | undefined, name: string): string | undefined =>
  args?.[0] ?? args?.[name];
const storedName = (of: Block | Member): string => stringOf(firstOr(attribute(of, 'map'), 'name')) ?? of.name;
const relationName = (field: Member): string | undefined =>
  stringOf(firstOr(attribute(field, 'relation'), 'name'));
const schemaOf = (model: Block): string | undefined => stringOf(attribute(model, 'schema')?.[0]);

function columnNames(model: Block, written: string | undefined): string[] {
  return namesIn(written).map((name) => {
    const field = model.members.find((member) => member.name === name);
    return field ? storedName(field) : name;
  });
}

const keyOf = (model: Block): string[] => [
  ...model.members.filter((field) => attribute(field, 'id')).map(storedName),
  ...columnNames(model, firstOr(attribute(model, 'id'), 'fields')),
];

class Schema {
  readonly service: string;
  readonly provider: string;
  /** The variable that holds the address, never the address itself. */
  readonly url: string | undefined;
  private readonly byName: Map<string, Located>;
  private readonly enforced: false | undefined;

  constructor(
    blocks: [Located, ...Located[]],
    private readonly context: BuildContext<Block[]>,
  ) {
    const settings = blocks.find((block) => block.keyword === 'datasource')?.members;
    const setting = (name: string): string | undefined => settings?.find((each) => each.name === name)?.type;
    this.service = context.serviceOf(blocks[0].filePath);
    this.provider = stringOf(setting('provider'))?.replace(/^postgres$/, 'postgresql') ?? '';
    this.enforced = stringOf(setting('relationMode')) === 'prisma' ? false : undefined;
    this.url = /^env\("(\w+)"\)/.exec(setting('url') ?? '')?.[1];
    this.byName = new Map(
      blocks
        .filter(({ keyword }) => !['datasource', 'generator'].includes(keyword))
        .map((block) => [block.name, block]),
    );
  }

  tables(): Table[] {
    const models = [...this.byName.values()].filter((block) => block.keyword === 'model');
    return models.flatMap((model) => [
      this.table(model),
      ...model.members.flatMap((field) => this.joinTable(model, field)),
    ]);
  }

  private modelOf(field: Member): Located | undefined {
    const block = this.byName.get(typeName(field));
    return block?.keyword === 'model' || block?.keyword === 'view' ? block : undefined;
  }

  private table(model: Located): Table {
    const key = keyOf(model);
    const fields = model.members.filter((field) => !this.modelOf(field));
    return {
      name: storedName(model),
      schema: schemaOf(model),
      className: model.name,
      source: 'prisma',
      filePath: model.filePath,
      lineStart: model.lineStart,
      lineEnd: model.lineEnd,
      columns: fields.flatMap((field) => {
        if (
          this.byName.has(typeName(field)) ||
          SCALARS.includes(typeName(field)) ||
          field.type.startsWith('Unsupported')
        )
          return this.column(field, key.includes(storedName(field)));
        this.context.warn(
          model.filePath,
          field.line,
          `The type ${typeName(field)} is not declared in this schema, so ${field.name} was skipped.`,
        );
        return [];
      }),
      relations: model.members.flatMap((field) => {
        const [target, args] = [this.modelOf(field), attribute(field, 'relation')];
        return target && args?.fields
          ? this.relationTo(
              target,
              columnNames(model, args.fields),
              columnNames(target, args.references),
              field.line,
            )
          : [];
      }),
      indexes: model.attributes
        .filter(({ name }) => ['index', 'unique', 'fulltext'].includes(name))
        .map(({ name, args }) => ({
          name: stringOf(args.map ?? (name === 'index' ? args.name : undefined)),
          columns: columnNames(model, firstOr(args, 'fields')),
          unique: name === 'unique',
          partial: args.where ? true : undefined,
        })),
    };
  }

  private column(field: Member, primaryKey: boolean): Column {
    const declared = this.byName.get(typeName(field));
    const values = declared?.keyword === 'enum' ? declared.members : undefined;
    const written = firstOr(attribute(field, 'default'), 'value');
    const value = values?.find((each) => each.name === written);
    const text = value ? storedName(value) : stringOf(written);
    return column({
      name: storedName(field),
      type: this.typeOf(field) + (isList(field) ? '[]' : ''),
      // Prisma leaves a list's column nullable.
      nullable: field.type.endsWith('?') || isList(field),
      primaryKey,
      unique: !!attribute(field, 'unique'),
      default:
        text === undefined
          ? (stringOf(/^dbgenerated\((.+)\)$/.exec(written ?? '')?.[1]) ?? written)
          : sqlString(text),
      enumValues: values?.map(storedName),
      line: field.line,
    });
  }

  private typeOf(field: Member): string {
    const name = typeName(field);
    const native = field.attributes.find((each) => each.name.includes('.'));
    if (native) {
      const type = snakeCase(native.name.split('.')[1]!)
        .replace(/^unsigned_(.*)/, '$1 unsigned')
        .replace('double_', 'double ')
        .replace('byte_a', 'bytea')
        .replaceAll('_', '');
      const args = Object.values(native.args);
      return args.length > 0 ? `${type}(${args.join(',')})` : type;
    }
    const declared = this.byName.get(name);
    if (declared) return storedName(declared);
    return (
      stringOf(/^Unsupported\((.*)\)$/.exec(name)?.[1]) ??
      NATIVE_TYPES[this.provider]?.[SCALARS.indexOf(name)] ??
      name
    );
  }

  /** Two list fields that name no columns share a table, which is made from the side that sorts first. */
  private joinTable(model: Located, field: Member): Table[] {
    const other = this.modelOf(field);
    if (!other || !isList(field) || attribute(field, 'relation')?.fields) return [];
    const back = other.members.find(
      (each) => each !== field && typeName(each) === model.name && relationName(each) === relationName(field),
    );
    if (!back || !isList(back) || `${model.name} ${field.name}` > `${other.name} ${back.name}`) return [];
    const keyed = this.provider === 'postgresql' && this.majorVersion() >= 6;
    const sides = Object.entries({ A: model, B: other });
    const { line } = field;
    return [
      {
        name: `_${relationName(field) ?? `${model.name}To${other.name}`}`,
        schema: schemaOf(model),
        source: 'prisma',
        filePath: model.filePath,
        lineStart: line,
        lineEnd: line,
        columns: sides.map(([name, side]) => {
          const id = side.members.find((each) => attribute(each, 'id'));
          return column({
            name,
            type: id ? this.typeOf(id) : 'unknown',
            nullable: false,
            primaryKey: keyed,
            line,
          });
        }),
        relations: sides.map(([name, side]) => this.relationTo(side, [name], keyOf(side), line)),
        indexes: [
          ...(keyed ? [] : [{ columns: ['A', 'B'], unique: true }]),
          { columns: ['B'], unique: false },
        ],
      },
    ];
  }

  private majorVersion(): number {
    const manifest = this.context.tree.read(this.service ? `${this.service}/package.json` : 'package.json');
    return Number(/"(?:prisma|@prisma\/client)":\s*"\D?(\d+)/.exec(manifest ?? '')?.[1] ?? Infinity);
  }

  private relationTo(target: Block, columns: string[], targetColumns: string[], line: number): Relation {
    return {
      kind: 'many-to-one',
      columns,
      targetTable: storedName(target),
      targetSchema: schemaOf(target),
      targetColumns,
      enforced: this.enforced,
      line,
    };
  }
}
