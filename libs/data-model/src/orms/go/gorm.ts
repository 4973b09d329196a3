import { groupBy } from '@seismo/common/collections';
import { sqlString, type Table } from '../../table';
import { cached, defineOrm, LIBRARY } from '../shared/project';
import {
  addColumn,
  addIndex,
  addModel,
  newQualifiedTable,
  warnOfComputedName,
  warnOfUnknownBase,
} from '../shared/tables';
import { flagOf, textOf } from '../shared/term';
import { callMethod, evaluateIn } from './evaluate';
import { go } from './file';
import { databaseName, flatten, isOn, type GormField, type Naming } from './gorm-fields';
import { addAssociation, addJoinTable, joinTableName, tableName, type GormModel } from './gorm-relations';
import { Packages, type GoType } from './packages';
import { baseStructs, isCurrent, structsGivenTo, tagOf } from './structs';

export const gorm = defineOrm(go, {
  id: 'gorm',
  library:
    'package gorm\ntype Model struct { ID uint `gorm:"primaryKey"`; CreatedAt, UpdatedAt time.Time; DeletedAt time.Time `gorm:"index"` }',
  marker: (text) =>
    /gorm:"|\bgorm\.(Model|Config)\b|\.AutoMigrate\(|\) TableName\(\)|\.NamingStrategy\{/.test(text),
  build: (project) => ({ tables: new Models(new Packages(project)).tables() }),
});

const USUAL_NAMING: Naming = { prefix: '', singular: false, keepsCase: false };

class Models {
  private readonly namings = new Map<string, Naming>();
  private readonly byName = new Map<string, Table>();
  private readonly models: (GormModel & { path: string })[] = [];

  constructor(private readonly packages: Packages) {
    for (const { path, facts } of packages.project.files)
      for (const use of facts.uses.filter((each) => each.name === 'NamingStrategy')) {
        const { named = {} } = evaluateIn(packages, path, use);
        const [singular = false, keepsCase = false] = [
          flagOf(named.SingularTable),
          flagOf(named.NoLowerCase),
        ];
        this.namings.set(packages.project.serviceOf(path), {
          prefix: textOf(named.TablePrefix) ?? '',
          singular,
          keepsCase,
        });
      }
  }

  tables(): Table[] {
    for (const struct of this.roots()) this.modelOf(struct);
    const joins: [GormModel & { path: string }, GormField, GormModel][] = [];
    // The list grows as associations bring in more models.
    for (const model of this.models)
      for (const field of model.fields) {
        const other = !field.column && field.type.struct && this.modelOf(field.type.struct);
        if (other && field.tag.get('MANY2MANY')) joins.push([model, field, other]);
        else if (other) addAssociation(this.packages.project, model, field, other);
      }
    for (const [model, field, other] of joins) {
      const key = this.keyOf(model.path, joinTableName(field, model.naming));
      this.byName.set(key, addJoinTable(model, field, other, this.byName.get(key)));
    }
    return [...this.byName.values()];
  }

  /** Any struct can be given to GORM, so a model is one that is migrated or that declares itself. */
  private roots(): GoType[] {
    const { packages } = this;
    const { serviceOf, files, tree } = packages.project;
    const migrated = structsGivenTo(
      packages,
      (call) => /^(AutoMigrate|CreateTable|SetupJoinTable)$/.test(call.name ?? ''),
      true,
    );
    const migrating = new Set([...migrated].map((struct) => serviceOf(struct.path)));
    const using = new Set(
      files.filter(({ path }) => /\bgorm\b/.test(tree.read(path) ?? '')).map(({ path }) => serviceOf(path)),
    );
    const structs = packages.markedTypes().filter((type) => type.fields && isCurrent(type));

    const isNamed = (struct: GoType): boolean => !!packages.methodOf(struct, 'TableName');
    const bases = baseStructs(
      [...structs, ...migrated],
      (struct) => this.flat(struct)!.embeds,
      (struct) => migrated.has(struct) || isNamed(struct),
    );
    const declaresItself = (struct: GoType): boolean => {
      const { fields, embeds } = this.flat(struct)!;
      if (isNamed(struct)) return using.has(serviceOf(struct.path)) && fields.length > 0;
      const wrapsModel = embeds.some(
        (each) => !bases.has(each) && this.flat(each)!.fields.some((field) => field.column === 'id'),
      );
      if (bases.has(struct) || wrapsModel) return false;
      if (fields.some((field) => isOn(field, 'PRIMARYKEY', 'PRIMARY_KEY'))) return true;
      const isTagged = struct.fields!.some((field) => tagOf(field, 'gorm'));
      return (
        isTagged && !migrating.has(serviceOf(struct.path)) && fields.some((field) => field.column === 'id')
      );
    };
    // Of several structs for one table, the first describes it.
    const size = (struct: GoType): number => this.flat(struct)!.fields.length;
    const others = structs.filter((struct) => !migrated.has(struct) && declaresItself(struct));
    // Where nearly all are migrated, the rest are requests and results that kept a model's tags.
    const queried = structsGivenTo(packages, (call) => call.name === 'Model', false);
    const kept =
      others.length * 4 > migrated.size
        ? others
        : others.filter((each) => isNamed(each) || queried.has(each) || !migrating.has(serviceOf(each.path)));
    return [...migrated, ...kept.sort((a, b) => size(b) - size(a))];
  }

  private namingFor = (struct: GoType): Naming =>
    this.namings.get(this.packages.project.serviceOf(struct.path)) ?? USUAL_NAMING;

  private keyOf = (path: string, name: string): string => `${this.packages.project.serviceOf(path)}:${name}`;

  private readonly flat = cached((struct: GoType) => flatten(this.packages, struct, this.namingFor(struct)));

  private readonly modelOf = cached((struct: GoType): GormModel | undefined => {
    const { packages } = this;
    if (struct.path === LIBRARY) return undefined;
    const { fields, embeds, unknown } = this.flat(struct)!;
    const naming = this.namingFor(struct);
    const written = [struct, ...embeds]
      .map((type) => callMethod(packages, { kind: 'name', type, line: 0 }, 'TableName'))
      .find(Boolean);
    const name = written ? textOf(written) : tableName(struct.name, naming);
    if (name === undefined) return void warnOfComputedName(packages.project, struct);
    const columns = fields.filter((field) => field.column);
    const marked = columns.filter((field) => isOn(field, 'PRIMARYKEY', 'PRIMARY_KEY'));
    const keys = marked[0]
      ? marked
      : columns.filter((field) => field.column === 'id' || field.name === 'ID').slice(0, 1);
    const model = {
      name: struct.name,
      path: struct.path,
      table: newQualifiedTable('gorm', name, struct),
      fields,
      keys,
      naming,
    };
    addColumns(model);
    const first = this.byName.get(this.keyOf(struct.path, name));
    if (first) addModel(first, struct);
    else this.byName.set(this.keyOf(struct.path, name), model.table);
    if (!first && unknown[0]) warnOfUnknownBase(packages.project, model.table, unknown[0]);
    this.models.push(model);
    return model;
  });
}

function addColumns({ table, fields, keys, naming }: GormModel): void {
  const columns = fields.filter((field) => field.column);
  for (const field of columns) {
    const { tag, type } = field;
    const [written, size] = [tag.get('TYPE'), tag.get('SIZE')];
    const usual =
      type.sql === 'text' && size ? `varchar(${size})` : tag.has('SERIALIZER') ? 'text' : type.sql;
    addColumn(table, field, {
      name: field.column!,
      // The tag's type goes into the DDL as it is, so people put constraints in it.
      type:
        written?.replace(/\s+(not null|null|default|primary key|unique|auto_increment|comment)\b.*/i, '') ??
        usual,
      primaryKey: keys.includes(field),
      nullable: !isOn(field, 'NOT NULL', 'NOTNULL') && !/\bnot null\b/i.test(written ?? ''),
      unique: isOn(field, 'UNIQUE'),
      default: defaultOf(field),
    });
  }
  const entries = columns.flatMap((field) =>
    field.all.flatMap(([key, value]) => {
      if (key !== 'INDEX' && key !== 'UNIQUEINDEX') return [];
      const [name, ...options] = value.split(',').map((each) => each.trim());
      const option = (wanted: string) =>
        options.find((each) => each.toLowerCase().split(':')[0] === wanted)?.slice(wanted.length + 1);
      const unique = key === 'UNIQUEINDEX' || option('unique') !== undefined || option('class') === 'UNIQUE';
      const usual = `idx_${table.name}_${databaseName(option('composite') ?? field.name, naming)}`;
      return {
        name: name || usual,
        column: field.column!,
        unique,
        partial: !!option('where'),
        priority: Number(option('priority') ?? 10),
      };
    }),
  );
  for (const [name, parts] of groupBy(entries, (entry) => entry.name)) {
    const ordered = parts.toSorted((a, b) => a.priority - b.priority).map((part) => part.column);
    addIndex(table, ordered, parts.some((part) => part.unique) && !parts.some((part) => part.partial), name);
  }
}

function defaultOf({ tag, type }: GormField): string | undefined {
  const value = tag.get('DEFAULT')?.trim();
  if (!value || /^(null|\(-\))$/i.test(value)) return undefined;
  return type.sql === 'text' && !/\(.*\)/.test(value) ? sqlString(value.replace(/^'|'$/g, '')) : value;
}
