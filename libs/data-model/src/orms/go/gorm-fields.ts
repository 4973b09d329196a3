import type { Place } from '../shared/tables';
import { dottedName } from '../shared/term';
import type { StructField } from './file';
import type { GoType, Packages } from './packages';
import { fieldType, isExported, tagOf, type FieldType } from './structs';

export interface GormField extends Place {
  name: string;
  /** Absent for an association. */
  column?: string;
  type: FieldType;
  /** The tag's settings by upper-case key. `INDEX` and `UNIQUEINDEX` may repeat, so `all` keeps each. */
  tag: Map<string, string>;
  all: [string, string][];
  depth: number;
}

export interface Naming {
  prefix: string;
  singular: boolean;
  keepsCase: boolean;
}

const INITIALISMS =
  /API|ASCII|CPU|CSS|DNS|EOF|GUID|HTML|HTTP|ID|IP|JSON|LHS|QPS|RAM|RHS|RPC|SLA|SMTP|SSH|TLS|TTL|UID|UI|UUID|URI|URL|UTF8|VM|XML|XSRF|XSS/g;

/** GORM's snake case, which knows Go's initialisms: `UserIDs` is `user_ids`. */
export function databaseName(name: string, naming: Naming): string {
  if (naming.keepsCase) return name;
  return name
    .replace(INITIALISMS, (word) => word[0] + word.slice(1).toLowerCase())
    .replace(/(?<=[^A-Z_])(?=[A-Z](?!_))|(?<=[A-Z])(?=[A-Z][a-z])/g, '_')
    .toLowerCase();
}

function settingsOf(field: StructField): [string, string][] {
  return (tagOf(field, 'gorm') ?? '').split(/(?<!\\);/).map((setting) => {
    const [key = '', ...rest] = setting.split(':');
    return [key.trim().toUpperCase(), rest.join(':')];
  });
}

export const isOn = ({ tag }: GormField, ...keys: string[]): boolean =>
  keys.some((key) => tag.has(key) && tag.get(key)!.toLowerCase() !== 'false');

export interface Flattened {
  fields: GormField[];
  /** The structs that it embeds, at any depth. */
  embeds: GoType[];
  /** Embedded structs from packages. */
  unknown: string[];
}

/** A struct's fields, with those of the structs that it embeds in their place. */
export function flatten(packages: Packages, struct: GoType, naming: Naming): Flattened {
  const result: Flattened = { fields: [], embeds: [], unknown: [] };
  const visit = (owner: GoType, prefix: string, trail: GoType[]): void => {
    for (const field of owner.fields?.filter(isExported) ?? []) {
      const all = settingsOf(field);
      const tag = new Map(all);
      if (tag.has('-')) continue;
      const type = fieldType(packages, field.type, owner.path);
      const isScalar = type.isValuer || tag.has('SERIALIZER') || tag.has('JSON');
      if (tag.has('EMBEDDED') || (field.embedded && !isScalar && (type.struct || type.sql.includes('.')))) {
        if (!type.struct) result.unknown.push(dottedName(field.type));
        if (!type.struct || trail.includes(type.struct)) continue;
        result.embeds.push(type.struct);
        visit(type.struct, prefix + (tag.get('EMBEDDEDPREFIX') ?? ''), [...trail, type.struct]);
        continue;
      }
      const linksOut =
        ['FOREIGNKEY', 'MANY2MANY', 'POLYMORPHIC', 'REFERENCES'].some((key) => tag.has(key)) &&
        type.sql.includes('.');
      const isAssociation = linksOut || (type.struct && !isScalar && !tag.has('TYPE'));
      const column = isAssociation
        ? undefined
        : prefix + (tag.get('COLUMN') || databaseName(field.name, naming));
      result.fields.push({
        name: field.name,
        column,
        type,
        tag,
        all,
        depth: trail.length,
        path: owner.path,
        line: field.line,
      });
    }
  };
  visit(struct, '', [struct]);
  // Of two fields for one column, the less deeply embedded counts.
  const hides = (one: GormField, other: GormField): boolean =>
    !!one.column && one.column === other.column && one.depth < other.depth;
  return {
    ...result,
    fields: result.fields.filter((field) => !result.fields.some((each) => hides(each, field))),
  };
}
