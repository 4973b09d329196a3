import type { Column } from '../../table';
import { annotationOn } from '../shared/declared-types';
import { sized, typeTable } from '../shared/tables';
import { flagOf, numberOf, sqlLiteral, textOf } from '../shared/term';
import { settingOf, type PropertyConfig } from './model';
import type { Property } from './properties';

const TYPES = typeTable({
  text: 'string String',
  integer: 'int Int32 ushort',
  bigint: 'long Int64 uint ulong',
  smallint: 'short Int16 byte sbyte',
  boolean: 'bool Boolean',
  real: 'float',
  uuid: 'Guid',
  datetime: 'DateTime',
  datetimeoffset: 'DateTimeOffset',
  date: 'DateOnly',
  time: 'TimeOnly',
});

/** A fluent switch such as `IsRequired()` or `IsUnique(false)`. */
export const switchOf = (
  holder: Pick<PropertyConfig, 'settings'> | undefined,
  name: string,
): boolean | undefined =>
  holder?.settings.has(name) ? (flagOf(settingOf(holder, name)) ?? true) : undefined;

/** All of a property's column but its name. Fluent settings come before attributes. */
export function describeProperty(
  property: Property | undefined,
  config: PropertyConfig | undefined,
): Pick<Column, 'type'> & Partial<Column> {
  const attribute = (...names: string[]) => property && annotationOn(property, ...names);
  const size = (name: string, at: number, ...attributes: string[]) =>
    numberOf(settingOf(config, name, at) ?? attribute(...attributes)?.args?.[at]);
  const isEnum = property?.declared?.kind === 'enum' && !property.isCollection;
  const written =
    config?.settings.get('HasConversion')?.types?.[0]?.name ??
    (isEnum ? 'int' : property?.use.term.name) ??
    'unknown';
  let type = property?.isCollection
    ? written === 'byte'
      ? 'blob'
      : `${TYPES.get(written) ?? written}[]`
    : (TYPES.get(written) ?? written);
  const length = size('HasMaxLength', 0, 'MaxLength', 'StringLength');
  if (type === 'text' && length) type = sized('varchar', length);
  if (type === 'decimal')
    type = sized(type, size('HasPrecision', 0, 'Precision'), size('HasPrecision', 1, 'Precision'));
  return {
    type: textOf(settingOf(config, 'HasColumnType') ?? attribute('Column')?.named?.TypeName) ?? type,
    nullable: !(switchOf(config, 'IsRequired') ?? property?.required),
    default:
      textOf(settingOf(config, 'HasDefaultValueSql')) ?? sqlLiteral(settingOf(config, 'HasDefaultValue')),
    enumValues: isEnum ? property.declared!.members.map((each) => each.name) : undefined,
  };
}

/** PostgreSQL's provider keeps a `uint` row version in a column that every table has. */
export const systemColumnOf = (property: Property, config: PropertyConfig | undefined): string | undefined =>
  property.use.term.name === 'uint' &&
  (annotationOn(property, 'Timestamp') || config?.settings.has('IsRowVersion'))
    ? 'xmin'
    : undefined;
