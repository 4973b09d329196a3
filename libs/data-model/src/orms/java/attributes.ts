import type { Column } from '../../table';
import {
  annotationOn,
  substituted,
  type Ancestor,
  type DeclaredType,
  type Member,
  type TypeIndex,
  type TypeUse,
} from '../shared/declared-types';
import { sized, typeTable } from '../shared/tables';
import { flagOf, itemsOf, numberOf, textOf, type Term } from '../shared/term';

/** A persistent field or property. Its annotations' constants are filled in. */
export interface Attribute extends Member {
  use: TypeUse;
}

const TYPES = typeTable({
  varchar: 'String',
  integer: 'int Integer Int',
  bigint: 'long Long',
  smallint: 'short Short byte Byte',
  boolean: 'boolean Boolean',
  real: 'float Float',
  double: 'double Double',
  numeric: 'BigDecimal BigInteger',
  char: 'char Character',
  date: 'LocalDate',
  time: 'LocalTime',
  timestamp: 'Date Calendar Timestamp Instant LocalDateTime OffsetDateTime ZonedDateTime',
  uuid: 'UUID',
  blob: 'byte[] Byte[] Blob ByteArray',
});

const PRIMITIVE = /^(int|long|short|byte|boolean|float|double|char)$/;

export function withConstants(types: TypeIndex, term: Term, from: DeclaredType): Term {
  const inner = (each: Term): Term => withConstants(types, each, from);
  if (term.kind === 'list') return { ...term, args: term.args?.map(inner) };
  if (term.kind !== 'call') return types.constant(term, from)!;
  return {
    ...term,
    named: Object.fromEntries(Object.entries(term.named ?? {}).map(([key, value]) => [key, inner(value)])),
  };
}

/** Annotations of a name, whether repeated or wrapped in their plural. */
export const repeated = (target: { annotations: Term[] }, name: string): Term[] =>
  target.annotations.flatMap((each) =>
    each.name === name ? [each] : each.name === `${name}s` ? itemsOf(each.named?.value) : [],
  );

/** Where `@Id` stands decides whether fields or getters are mapped. */
export const usesGetters = (ancestors: Ancestor[]): boolean =>
  ancestors.some(({ type }) =>
    type.members.some((each) => each.kind === 'property' && annotationOn(each, 'Id', 'EmbeddedId')),
  );

/** The attributes of these classes, the furthest ancestor's first. */
export function attributesOf(types: TypeIndex, ancestors: Ancestor[], getters: boolean): Attribute[] {
  const byName = new Map<string, Attribute>();
  for (const { type, bound } of ancestors.toReversed()) {
    const access = annotationOn(type, 'Access')?.named?.value?.name;
    const kind =
      (access ? access === 'PROPERTY' : getters) && type.members.some((each) => each.kind === 'property')
        ? 'property'
        : 'field';
    for (const member of type.members) {
      const isMapped = member.kind === kind || (member.kind !== 'constant' && annotationOn(member, 'Access'));
      if (
        !isMapped ||
        annotationOn(member, 'Transient', 'Formula') ||
        member.modifiers.some((each) => each === 'transient' || each === 'static')
      )
        continue;
      const annotations = member.annotations.map((each) => withConstants(types, each, type));
      byName.set(member.name, {
        ...member,
        annotations,
        use: substituted({ term: member.type, from: type, bound }),
      });
    }
  }
  return [...byName.values()];
}

/** Hibernate copies Bean Validation's constraints into the schema; version 6 began to count the two that imply `@NotNull`. */
export function isRequired(types: TypeIndex, attribute: Attribute): boolean {
  const imports = types.project.read(attribute.path)?.imports ?? [];
  const implied = annotationOn(attribute, 'NotBlank', 'NotEmpty')?.name;
  const isValidated =
    annotationOn(attribute, 'NotNull') && !imports.includes('org.jetbrains.annotations.NotNull');
  return (
    !!isValidated ||
    (!!implied && !imports.includes(`javax.validation.constraints.${implied}`)) ||
    flagOf(annotationOn(attribute, 'Basic', 'ManyToOne', 'OneToOne')?.named?.optional) === false
  );
}

/** All of a basic attribute's column but its name. `column` is its `@Column`, or what overrides that. */
export function describeBasic(
  types: TypeIndex,
  attribute: Attribute,
  column: Term | undefined,
  /** Whether a row may lack it whatever its type, so that only the column can rule out null. */
  mayBeAbsent = false,
): Pick<Column, 'type'> & Partial<Column> {
  const { named = {} } = column ?? {};
  const name = attribute.use.term.name ?? 'unknown';
  const declared = types.resolve(attribute.use);
  const definition = textOf(named.columnDefinition);
  const isEnum = declared?.kind === 'enum' && !annotationOn(attribute, 'Convert');
  const byName = annotationOn(attribute, 'Enumerated')?.named?.value?.name === 'STRING';
  const length =
    numberOf(annotationOn(attribute, 'Size', 'Length')?.named?.max) ?? numberOf(named.length) ?? 255;
  let type = byName ? 'varchar' : isEnum ? 'smallint' : (TYPES.get(name) ?? name);
  if (type === 'timestamp')
    type = annotationOn(attribute, 'Temporal')?.named?.value?.name?.toLowerCase() ?? type;
  if (type === 'varchar') type = annotationOn(attribute, 'Lob') ? 'text' : sized(type, length);
  if (type === 'numeric') type = sized(type, numberOf(named.precision), numberOf(named.scale));
  const isImplied = !mayBeAbsent && PRIMITIVE.test(name) && !column;
  return {
    type: definition?.replace(/\s+(not null|null|default|unique|comment)\b[^]*/i, '') ?? type,
    nullable:
      flagOf(named.nullable) !== false &&
      !isImplied &&
      !isRequired(types, attribute) &&
      !/\bnot null\b/i.test(definition ?? ''),
    unique: flagOf(named.unique),
    default:
      textOf(annotationOn(attribute, 'ColumnDefault')?.named?.value) ??
      /\bdefault\s+('[^']*'|\S+)/i.exec(definition ?? '')?.[1],
    enumValues: isEnum
      ? declared.members.filter((each) => each.kind === 'constant' && !each.value).map((each) => each.name)
      : undefined,
  };
}
