import { isInMigrations } from '../shared/project';
import { typeTable } from '../shared/tables';
import { dottedName, type Term } from '../shared/term';
import { evaluateIn } from './evaluate';
import { POINTER, SLICE } from './expressions';
import type { StructField } from './file';
import type { GoType, Packages } from './packages';

const TYPES = typeTable({
  bigint: 'int int64 uint uint64 sql.NullInt64 time.Duration',
  integer: 'int32 uint32 sql.NullInt32',
  smallint: 'int8 int16 uint8 uint16 byte sql.NullInt16',
  boolean: 'bool sql.NullBool',
  text: 'string sql.NullString',
  real: 'float32',
  double: 'float64 sql.NullFloat64',
  timestamp: 'time.Time sql.NullTime bun.NullTime gorm.DeletedAt',
  blob: '[]byte',
  json: 'datatypes.JSON json.RawMessage',
});

/** One key's value in a struct tag. */
export const tagOf = ({ tag }: StructField, key: string): string | undefined =>
  new RegExp(`(?:^|[\\s"])${key}:"((?:[^"\\\\]|\\\\.)*)"`).exec(tag)?.[1];

export const isExported = (field: StructField): boolean => /^\p{Lu}/u.test(field.name);

export interface FieldType {
  /** The struct that it holds, or holds a list of. */
  struct?: GoType;
  isList: boolean;
  /** Whether the repository's type converts itself to a database value. */
  isValuer: boolean;
  /** Its SQL type where Go's fixes it, else as written. */
  sql: string;
}

export function fieldType(packages: Packages, term: Term, path: string, seen: GoType[] = []): FieldType {
  const element = term.name === POINTER || term.name === SLICE ? term.types?.[0] : undefined;
  if (element) {
    const inner = fieldType(packages, element, path, seen);
    if (term.name === POINTER) return inner;
    return {
      ...inner,
      isList: true,
      isValuer: false,
      sql: TYPES.get(SLICE + element.name) ?? `${inner.sql}[]`,
    };
  }
  const type = packages.typeOf(term, path);
  if (!type || seen.includes(type))
    return { isList: false, isValuer: false, sql: TYPES.get(dottedName(term)) ?? dottedName(term) };
  const isValuer = ['Value', 'GormDataType'].some((method) => packages.methodOf(type, method));
  if (type.fields) return { struct: type, isList: false, isValuer, sql: type.name };
  const inner = fieldType(packages, type.underlying, type.path, [...seen, type]);
  return { ...inner, isValuer: isValuer || inner.isValuer };
}

/** The structs that calls of these names are given. A loop over a list stands for the file's lists. */
export function structsGivenTo(
  packages: Packages,
  matches: (call: Term) => boolean,
  throughLists: boolean,
): Set<GoType> {
  const given = packages.project.files.flatMap(({ path, facts }) => {
    const args = facts.uses.filter(matches).flatMap((call) => call.args ?? []);
    const indirect = throughLists && args.some((each) => each.kind === 'name' || each.kind === 'spread');
    return evaluateIn(packages, path, {
      kind: 'list',
      args: indirect ? [...args, ...facts.listed] : args,
      line: 0,
    }).args!;
  });
  return new Set(given.flatMap(({ type }) => (type?.fields && isCurrent(type) ? type : [])));
}

export const isCurrent = (type: GoType): boolean => !isInMigrations(type.path);

/** Tells a base struct, which has no table, from a model that a result struct embeds. */
export function baseStructs(
  embedders: GoType[],
  embedsOf: (struct: GoType) => GoType[],
  isModel: (struct: GoType) => boolean,
): Set<GoType> {
  const soundsLikeBase = (struct: GoType): boolean =>
    /base|common|mixin|audit|^(model|entity|id|timestamps?)$|_model$/i.test(struct.name) ||
    !struct.fields?.some(isOwnData);
  return new Set(
    embedders.flatMap((struct) =>
      embedsOf(struct).filter((each) => !isModel(each) && (isModel(struct) || soundsLikeBase(each))),
    ),
  );
}

const isOwnData = (field: StructField): boolean =>
  !field.embedded && !/^(id|uuid|version)$|creat|updat|delet/i.test(field.name);
