import type { Table } from '../../table';
import { cached, defineOrm } from '../shared/project';
import { addModel, newTable, warnOfComputedName, type Declaration } from '../shared/tables';
import { dottedName, flagOf, termsIn, textOf } from '../shared/term';
import { AlchemyTables, type ColumnSource } from './alchemy-columns';
import { annotationOf, attributesOf, markedClasses, marksModels, noteUnknownBases, placeOf } from './classes';
import { Evaluator } from './evaluator';
import { python } from './module';
import { unwrapAnnotation, type Attribute, type PythonClass, type Value } from './values';

const DECLARATIVE = /^(DeclarativeBase\w*|declarative_base|generate_base|Model)$/;
const MAPPING_DECORATOR = /(^|\.)(as_declarative\w*|mapped\w*)$/;
const NEUTRAL_BASE = /^(object|Generic|ABC|MappedAsDataclass)$/;

const FASTAPI_USERS = `
class SQLAlchemyBaseUserTable:
  __tablename__ = 'user'
  email = Column(String(320), unique=True, index=True, nullable=False)
  hashed_password = Column(String(1024), nullable=False)
  is_active = Column(Boolean, default=True, nullable=False)
  is_superuser = Column(Boolean, default=False, nullable=False)
  is_verified = Column(Boolean, default=False, nullable=False)
class SQLAlchemyBaseUserTableUUID(SQLAlchemyBaseUserTable):
  id = Column(Uuid, primary_key=True)
`;

export const sqlalchemy = defineOrm(python, {
  id: 'sqlalchemy',
  library: FASTAPI_USERS,
  marker: marksModels(
    /__tablename__|__mapper_args__|\b(Column\(|mapped_column\(|Mapped\[|db\.Model\b|SQLAlchemyBaseUserTable)/,
  ),
  build: (project) => ({ tables: new Mapper(new Evaluator(project)).tables() }),
});

class Mapper {
  private readonly schema: AlchemyTables;
  private readonly coreTables = new Map<string, Table>();

  constructor(private readonly code: Evaluator) {
    this.schema = new AlchemyTables(code);
  }

  tables(): Table[] {
    const { code, schema } = this;
    const statements = code.project.files.flatMap(({ path, facts }) =>
      [...facts.bindings, ...facts.calls.map((value) => ({ value, name: undefined }))].flatMap(
        ({ name, value }) =>
          value?.kind === 'call'
            ? [{ name, path, line: value.line, value: code.evaluate(value, { path }) }]
            : [],
      ),
    );
    for (const statement of statements) this.coreTable(statement.value, statement);
    for (const model of markedClasses(code)) this.tableOf(model);
    for (const { value } of statements) {
      const table = /^(Index|UniqueConstraint)$/.test(value.name ?? '') && schema.tableOf(value.args?.at(-1));
      if (table) schema.addConstraint(table, value);
    }
    return schema.finish();
  }

  private coreTable(call: Value, at: Declaration): Table | undefined {
    const [name, metadata, ...parts] = call.args ?? [];
    const items = metadata ? [metadata, ...parts] : [];
    if (call.name !== 'Table' || !items.some((each) => each.name === 'Column')) return undefined;
    if (textOf(name) === undefined) return void warnOfComputedName(this.code.project, at);
    const schema = textOf(call.named?.schema ?? metadata?.named?.schema);
    const key = [this.code.project.serviceOf(at.path), schema, textOf(name)].join();
    if (this.coreTables.has(key)) return this.coreTables.get(key);
    const table = newTable(
      'sqlalchemy',
      textOf(name)!,
      { ...at, endLine: Math.max(at.line, items.at(-1)!.line) },
      schema,
    );
    for (const each of items)
      if (each.name === 'Column')
        this.schema.addColumn(table, { path: at.path, line: each.line, call: each });
    for (const each of items) this.schema.addConstraint(table, each);
    this.coreTables.set(key, table);
    this.schema.tables.push(table);
    return table;
  }

  /** Undefined for mixins, bases and all that is no model. */
  private readonly tableOf = cached((model: PythonClass): Table | undefined => {
    const { code, schema } = this;
    if (!this.isMapped(model)) return undefined;
    const parent = code.lineage(model).slice(1).find(this.tableOf);
    const inherited = new Set(parent && code.lineage(parent));
    const own = code.lineage(model).filter((each) => !inherited.has(each));
    const columns = attributesOf(own).flatMap((attribute) => this.columnOf(attribute, model) ?? []);
    const given = code.read(code.find([model], '__table__'));
    const table = given
      ? this.coreTable(given, model)
      : this.declaredTable(model, own, columns, parent && this.tableOf(parent));
    if (!table) return undefined;
    if (table.className !== model.name) addModel(table, model);
    schema.byClass.set(model, table);
    for (const column of given ? [] : columns) schema.addColumn(table, column);
    schema.addTableArguments(table, code.read(code.find(own, '__table_args__'), model));
    for (const attribute of attributesOf(own)) {
      const secondary = attribute.binding.value?.named?.secondary;
      if (secondary?.kind === 'call')
        this.coreTable(code.read(attribute)!.named!.secondary!, placeOf(attribute));
    }
    return table;
  });

  private isMapped(model: PythonClass): boolean {
    const { code } = this;
    const bases = code.externalBases(model);
    if (flagOf(code.read(code.find([model], '__abstract__')))) return false;
    if (
      bases.some(
        (base) => base.name === 'SQLModel' || /^(django|peewee|tortoise|pydantic)/.test(base.origin ?? ''),
      )
    )
      return false;
    if (code.basesOf(model)?.some((base) => base.name?.startsWith('DeclarativeBase') && !base.class))
      return false;
    if (bases.some((base) => DECLARATIVE.test(base.name ?? ''))) return true;
    if (
      code
        .lineage(model)
        .some((each) => each.decorators.some((term) => MAPPING_DECORATOR.test(dottedName(term))))
    )
      return true;
    return (
      bases.some((base) => !NEUTRAL_BASE.test(base.name ?? '')) &&
      !!code.find(code.lineage(model), '__tablename__')
    );
  }

  /** The model's own table, or its parent's under single-table inheritance. */
  private declaredTable(
    model: PythonClass,
    own: PythonClass[],
    columns: ColumnSource[],
    parent?: Table,
  ): Table | undefined {
    const { code } = this;
    const lineage = code.lineage(model);
    const found = code.find(lineage, '__tablename__');
    const written =
      found && (own.includes(found.owner) || found.binding.decorators) ? code.read(found, model) : undefined;
    const hasKey = columns.some(({ call }) => flagOf(call.named?.primary_key));
    if (
      parent &&
      (written?.value === null || textOf(written) === parent.name || (!hasKey && !textOf(written)))
    )
      return parent;
    const bases = code.externalBases(model);
    const name = written
      ? textOf(written)
      : bases.some((base) => base.name === 'Model')
        ? flaskName(model.name)
        : null;
    if (name === null || columns.length === 0) return undefined;
    if (name === undefined) return void warnOfComputedName(code.project, model);
    const metadata = [code.read(code.find(lineage, 'metadata')), ...bases].flatMap((each) =>
      each ? [...termsIn(each)] : [],
    );
    const table = newTable(
      'sqlalchemy',
      name,
      model,
      textOf(metadata.find((each) => each.name === 'MetaData')?.named?.schema),
    );
    table.connection = textOf(code.read(code.find(lineage, '__bind_key__')));
    noteUnknownBases(code, model, table);
    this.schema.tables.push(table);
    return table;
  }

  private columnOf(attribute: Attribute, model: PythonClass): ColumnSource | undefined {
    const { binding } = attribute;
    if (binding.decorators && !binding.decorators.some((each) => dottedName(each).includes('declared_attr')))
      return undefined;
    let value = binding.value && this.code.read(attribute, model);
    // A second name for a column is no second column.
    if (value?.attribute?.owner === attribute.owner) return undefined;
    if (value?.name === 'deferred' || value?.name === 'column_property') value = value.args?.[0];
    const source = { ...placeOf(attribute), key: binding.name };
    if (value?.name === 'Column') return { ...source, call: value };
    if (binding.value && value?.name !== 'mapped_column') return undefined;
    const written = annotationOf(this.code, attribute);
    const mapped = written?.class ? this.code.externalBases(written.class)[0] : written;
    if (mapped?.name !== 'Mapped') return value && { ...source, call: value };
    const annotation = unwrapAnnotation(written?.types?.[0]);
    const shared = annotation.extras.find((each) => each.name === 'mapped_column');
    const call = {
      args: [...(value?.args ?? []), ...(shared?.args ?? [])],
      named: { ...shared?.named, ...value?.named },
    };
    return { ...source, call, annotation };
  }
}

/** Flask-SQLAlchemy names a table that names none. */
const flaskName = (name: string): string =>
  name
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=.)(?=[A-Z][a-z])/g, '_')
    .replace(/^_+/, '')
    .toLowerCase();
