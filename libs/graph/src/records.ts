import type { GraphStore } from './graph-store';
import { RECORD_FIELDS, type FieldType, type RecordLabel, type RecordTypes } from './record-schema';
import { listOf, statement, type Statement } from './statements';

type Fields<Label extends RecordLabel> = Partial<RecordTypes[Label]>;
type Row = Record<string, unknown>;

/** Typed access to the records of either engine. */
export class Records {
  constructor(private readonly graph: GraphStore) {}

  async find<Label extends RecordLabel>(
    label: Label,
    where: Fields<Label> = {},
  ): Promise<RecordTypes[Label][]> {
    const rows = await this.graph.read<Row>(recordStatement('find', label, where, {}));
    return rows.map((row) => decode(label, row));
  }

  async get<Label extends RecordLabel>(label: Label, id: string): Promise<RecordTypes[Label] | undefined> {
    return (await this.find(label, { id } as Fields<Label>))[0];
  }

  /** Creates the record unless its id is taken, and returns what is stored. */
  async ensure<Label extends RecordLabel>(
    label: Label,
    record: RecordTypes[Label],
  ): Promise<RecordTypes[Label]> {
    const { id, ...fields } = record;
    const [row = {}] = await this.graph.write<Row>([recordStatement('ensure', label, { id }, fields)]);
    return decode(label, row);
  }

  /** Sets only the given fields, and says whether the record exists. */
  async update<Label extends RecordLabel>(label: Label, id: string, fields: Fields<Label>): Promise<boolean> {
    return (await this.graph.write([updateStatement(label, id, fields)])).length > 0;
  }

  async remove<Label extends RecordLabel>(label: Label, where: Fields<Label>): Promise<void> {
    await this.graph.write([recordStatement('remove', label, where, {})]);
  }
}

export const updateStatement = <Label extends RecordLabel>(label: Label, id: string, fields: Fields<Label>) =>
  recordStatement('update', label, { id }, fields);

const typesOf = (label: RecordLabel): Record<string, FieldType> => RECORD_FIELDS[label];

function recordStatement(name: string, label: RecordLabel, where: object, fields: object): Statement {
  const types = typesOf(label);
  const params = Object.entries({ ...where, ...fields }).map(([field, value]) => [
    field,
    types[field] === 'json' && value !== null ? JSON.stringify(value) : value,
  ]);
  const match = listOf(Object.keys(where), (field) => `${field}: $${field}`);
  return statement(`records/${name}`, Object.fromEntries(params) as Row, {
    label,
    match: match && `{${match}}`,
    assignments: listOf(Object.keys(fields), (field) => `r.${field} = $${field}`),
    columns: listOf(Object.keys(types), (field) => `r.${field} AS ${field}`),
  });
}

function decode<Label extends RecordLabel>(label: Label, row: Row): RecordTypes[Label] {
  const types = typesOf(label);
  for (const [field, value] of Object.entries(row)) {
    if (types[field] === 'json' && typeof value === 'string') row[field] = JSON.parse(value);
  }
  return row as unknown as RecordTypes[Label];
}
