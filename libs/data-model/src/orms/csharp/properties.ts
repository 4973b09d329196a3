import {
  annotationOn,
  substituted,
  typeArgument,
  type Ancestor,
  type DeclaredType,
  type Member,
  type TypeIndex,
  type TypeUse,
} from '../shared/declared-types';
import { assemblyOf } from './assemblies';
import { ARRAY, NULLABLE } from './expressions';
import type { CSharpFile } from './file';

export type Types = TypeIndex<CSharpFile>;

export interface Property extends Member {
  /** Without `?`; for a collection, its element. */
  use: TypeUse;
  declared?: DeclaredType;
  isCollection: boolean;
  /** Whether its type or `[Required]` rules out null. */
  required: boolean;
}

const VALUE_TYPE =
  /^(s?byte|u?short|u?int|u?long|float|double|decimal|bool|char|U?Int(16|32|64)|Boolean|Decimal|Double|Single|Guid|Ulid|DateTime(Offset)?|DateOnly|TimeOnly|TimeSpan|DayOfWeek|Instant|Local(Date|Time|DateTime))$/;
const COLLECTION =
  /^(I?(ReadOnly)?(List|Collection|Set)|IEnumerable|HashSet|SortedSet|ObservableCollection)$/;

const hasNullableReferences = ({ project }: Types, { path, line }: Member): boolean =>
  project.read(path)?.nullable.findLast((directive) => directive.line <= line)?.enabled ??
  assemblyOf(project.tree, path).nullableReferences;

export function propertyOf(types: Types, member: Member, written: TypeUse): Property {
  const bare = (use: TypeUse): TypeUse => (use.term.name === NULLABLE ? typeArgument(use, 0)! : use);
  const whole = substituted(written);
  const held = bare(whole);
  const isCollection =
    (COLLECTION.test(held.term.name ?? '') || held.term.name === ARRAY) && !!held.term.types;
  const use = isCollection ? bare(typeArgument(held, 0)!) : held;
  const declared = types.resolve(use);
  const isValue =
    !isCollection &&
    (declared
      ? declared.kind === 'enum' || declared.kind === 'struct'
      : VALUE_TYPE.test(use.term.name ?? ''));
  const required =
    !!annotationOn(member, 'Required') ||
    (whole === held && (isValue || hasNullableReferences(types, member)));
  return { ...member, use, declared, isCollection, required };
}

/** The fields and properties of these classes by name, the furthest ancestor's first. */
export function propertiesOf(types: Types, ancestors: Ancestor[]): Map<string, Property> {
  const properties = new Map<string, Property>();
  for (const { type, bound } of ancestors.toReversed())
    for (const member of type.members) {
      if ((member.kind !== 'property' && member.kind !== 'field') || member.modifiers.includes('static'))
        continue;
      const inherited = member.modifiers.includes('override')
        ? (properties.get(member.name)?.annotations ?? [])
        : [];
      const annotations = [...member.annotations, ...inherited].map((each) => ({
        ...each,
        args: each.args?.map((arg) => types.constant(arg, type)!),
      }));
      properties.set(
        member.name,
        propertyOf(types, { ...member, annotations }, { term: member.type, from: type, bound }),
      );
    }
  return properties;
}
