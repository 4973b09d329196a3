import {
  annotationOn,
  substituted,
  type Ancestor,
  type DeclaredType,
  type TypeUse,
} from '../shared/declared-types';
import type { Place } from '../shared/tables';
import { textOf, type Term } from '../shared/term';
import { SETTABLE } from './file';
import { propertiesOf, type Property, type Types } from './properties';

/** The fluent calls made on something, by name, each with its arguments. The last one counts. */
export type Settings = Map<string, Term>;

export interface PropertyConfig extends Place {
  settings: Settings;
  /** For a shadow property, which no class declares. */
  use?: TypeUse;
}

export interface Entity extends Place {
  name: string;
  /** Absent for a join entity that has no class. */
  type?: DeclaredType;
  ancestors: Ancestor[];
  properties: Map<string, Property>;
  setName?: string;
  settings: Settings;
  configured: Map<string, PropertyConfig>;
  ignored: Set<string>;
  /** Those that a fluent call names. */
  navigations: Set<string>;
  key?: string[];
  indexes: { properties: string[]; settings: Settings }[];
  /** Owned and complex types, by the property that holds them. */
  owned: Map<string, Entity>;
}

/** `from` has the navigation `forward` to `to`, which has `backward`. */
export interface Relationship {
  from: Entity;
  to: Entity;
  forward?: string;
  backward?: string;
  toMany: boolean;
  fromMany: boolean;
  /** Of a one-to-one, when it is said. */
  dependent?: Entity;
  foreignKey?: string[];
  principalKey?: string[];
  required?: boolean;
  /** Of a many-to-many, when it is configured. */
  join?: Entity;
}

export function newEntity(name: string, { path, line }: Place): Entity {
  const empty = {
    properties: new Map(),
    settings: new Map(),
    configured: new Map(),
    ignored: new Set<string>(),
    navigations: new Set<string>(),
    owned: new Map(),
  };
  return { ...empty, name, path, line, ancestors: [], indexes: [] };
}

export const settingOf = (
  holder: { settings: Settings } | undefined,
  name: string,
  at = 0,
): Term | undefined => holder?.settings.get(name)?.args?.[at];

export const attributeText = (
  target: { annotations: Term[] } | undefined,
  name: string,
): string | undefined => target && textOf(annotationOn(target, name)?.args?.[0]);

/** What one `DbContext` maps. */
export class Model {
  readonly entities = new Map<DeclaredType | string, Entity>();
  readonly relationships: Relationship[] = [];
  readonly ignored = new Set<DeclaredType | undefined>();
  readonly settings: Settings = new Map();

  constructor(readonly types: Types) {}

  /** The entity of a class, which joins the model by being named. */
  entity(use: TypeUse | undefined): Entity | undefined {
    const type = this.types.resolve(use);
    if (type?.kind !== 'class') return undefined;
    if (!this.entities.has(type)) this.entities.set(type, this.describe(type, use!));
    return this.entities.get(type);
  }

  /** Each place that owns a type has an entity of its own. */
  owned(owner: Entity, name: string): Entity | undefined {
    const property = owner.properties.get(name);
    if (property?.declared && !owner.owned.has(name))
      owner.owned.set(name, this.describe(property.declared, property.use));
    return owner.owned.get(name);
  }

  /** The nearest base class that is an entity too. */
  parentOf(entity: Entity): Entity | undefined {
    if (settingOf(entity, 'HasBaseType')?.value === null) return undefined;
    return entity.ancestors
      .slice(1)
      .map(({ type }) => (this.ignored.has(type) ? undefined : this.entities.get(type)))
      .find(Boolean);
  }

  /** The properties that convention or configuration maps, without those that a parent entity has. */
  mapped(entity: Entity): Property[] {
    const parent =
      entity.type && this.entities.get(entity.type) === entity ? this.parentOf(entity) : undefined;
    return [...entity.properties.values()].filter((property) => {
      const { name, modifiers, declared } = property;
      if (parent?.properties.has(name) || entity.ignored.has(name)) return false;
      if (
        [entity.configured, entity.owned, entity.navigations].some((each) => each.has(name)) ||
        entity.key?.includes(name)
      )
        return true;
      if (
        annotationOn(property, 'NotMapped') ||
        (declared && (this.ignored.has(declared) || annotationOn(declared, 'NotMapped')))
      )
        return false;
      const isUsable = modifiers.includes(SETTABLE) || (property.isCollection && declared?.kind === 'class');
      return property.kind === 'property' && modifiers.includes('public') && isUsable;
    });
  }

  /** Whether a property leads to another entity, rather than being stored. */
  navigates(entity: Entity, property: Property): boolean {
    const isStored =
      entity.configured.has(property.name) ||
      entity.owned.has(property.name) ||
      annotationOn(property, 'Column')?.named?.TypeName;
    return property.declared?.kind === 'class' && !isStored;
  }

  private describe(type: DeclaredType, use: TypeUse): Entity {
    const ancestors = this.types.ancestors(type, this.types.bind(type, substituted(use)));
    return {
      ...newEntity(type.name, type),
      type,
      ancestors,
      properties: propertiesOf(this.types, ancestors),
    };
  }
}
