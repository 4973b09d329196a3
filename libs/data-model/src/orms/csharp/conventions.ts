import { groupBy } from '@seismo/common/collections';
import { annotationOn } from '../shared/declared-types';
import { numberOf, textsOf } from '../shared/term';
import { attributeText, type Entity, type Model, type Relationship } from './model';
import type { Property } from './properties';

interface Navigation {
  from: Entity;
  to: Entity;
  property: Property;
}

/** Brings in the entities that navigations reach, and pairs the navigations that nothing has configured. */
export function discover(model: Model): void {
  const isOwned = ({ declared }: Property): boolean =>
    !!declared && !!annotationOn(declared, 'Owned', 'ComplexType');
  const visit = (entity: Entity, depth: number): void => {
    for (const property of model.mapped(entity).filter((each) => model.navigates(entity, each))) {
      if (!isOwned(property)) model.entity(property.use);
      else if (depth < 8) model.owned(entity, property.name);
    }
    for (const owned of entity.owned.values()) visit(owned, depth + 1);
  };
  for (const entity of model.entities.values()) visit(entity, 0);

  const taken = new Set(
    model.relationships.flatMap(({ from, to, forward = '', backward = '' }) => [
      declarer(model, from, forward),
      declarer(model, to, backward),
    ]),
  );
  const open = [...model.entities.values()].flatMap((from) =>
    model
      .mapped(from)
      .filter((property) => model.navigates(from, property) && !taken.has(property))
      .flatMap((property) =>
        model.entity(property.use) ? { from, to: model.entity(property.use)!, property } : [],
      ),
  );
  const byOwner = groupBy(open, (each) => each.from);
  const paired = new Set<Navigation>();
  for (const navigation of open) {
    if (paired.has(navigation)) continue;
    const { from, to, property } = navigation;
    const inverse = inverseOf(navigation, byOwner);
    if (inverse) paired.add(inverse);
    const fromMany = inverse ? inverse.property.isCollection : !property.isCollection;
    model.relationships.push({
      from,
      to,
      forward: property.name,
      backward: inverse?.property.name,
      toMany: property.isCollection,
      fromMany,
    });
  }
}

/** A property as the topmost entity that has it knows it. */
function declarer(model: Model, entity: Entity, name: string): Property | undefined {
  const parent = model.parentOf(entity);
  return (parent && declarer(model, parent, name)) ?? entity.properties.get(name);
}

function inverseOf(navigation: Navigation, byOwner: Map<Entity, Navigation[]>): Navigation | undefined {
  const between = (from: Entity, to: Entity): Navigation[] =>
    byOwner.get(from)?.filter((each) => each.to === to && each !== navigation) ?? [];
  const names = (one: Navigation, other: Navigation): boolean =>
    attributeText(one.property, 'InverseProperty') === other.property.name;
  const [back, along] = [between(navigation.to, navigation.from), between(navigation.from, navigation.to)];
  const written = back.find((each) => names(each, navigation) || names(navigation, each));
  const unpaired = (side: Navigation[], others: Navigation[]) =>
    side.filter((each) => !others.some((other) => names(each, other) || names(other, each)));
  const candidates = unpaired(back, along);
  const isAlone = navigation.from === navigation.to || unpaired(along, back).length === 0;
  return written ?? (isAlone && candidates.length === 1 ? candidates[0] : undefined);
}

export function keyOf(model: Model, entity: Entity): string[] {
  const parent = model.parentOf(entity);
  if (parent) return keyOf(model, parent);
  if (entity.settings.has('HasNoKey') || (entity.type && annotationOn(entity.type, 'Keyless'))) return [];
  const written =
    entity.key ??
    entity.ancestors
      .map(({ type }) => annotationOn(type, 'PrimaryKey')?.args?.flatMap(textsOf))
      .find(Boolean);
  const properties = model.mapped(entity);
  const order = (property: Property): number => numberOf(annotationOn(property, 'Column')?.named?.Order) ?? 0;
  const marked = properties.filter((each) => annotationOn(each, 'Key')).sort((a, b) => order(a) - order(b));
  const names = [...properties.map((each) => each.name), ...entity.configured.keys()];
  return (
    written ??
    (marked[0]
      ? marked.map((each) => each.name)
      : ['Id', `${entity.name}Id`].flatMap((each) => spelt(names, each)).slice(0, 1))
  );
}

const spelt = (names: string[], wanted: string): string[] =>
  names.filter((name) => name.toLowerCase() === wanted.toLowerCase()).slice(0, 1);

/** A relationship seen from the entity that holds the key. */
export interface Dependency extends Pick<Relationship, 'foreignKey' | 'principalKey' | 'required'> {
  dependent: Entity;
  principal: Entity;
  toPrincipal?: string;
  toDependent?: string;
  unique: boolean;
}

export function dependencyOf(model: Model, relationship: Relationship): Dependency {
  const { from, to, forward, backward, toMany, fromMany } = relationship;
  const shared = { ...relationship, unique: !toMany && !fromMany };
  const fromHolds = {
    ...shared,
    dependent: from,
    principal: to,
    toPrincipal: forward,
    toDependent: backward,
  };
  const toHolds = { ...shared, dependent: to, principal: from, toPrincipal: backward, toDependent: forward };
  if (!shared.unique) return toMany ? toHolds : fromHolds;
  if (relationship.dependent) return relationship.dependent === from ? fromHolds : toHolds;
  return !foreignKeyOf(model, fromHolds) && foreignKeyOf(model, toHolds) ? toHolds : fromHolds;
}

/** The properties that hold the key: those said, or those with a conventional name. */
export function foreignKeyOf(model: Model, dependency: Dependency): string[] | undefined {
  const { dependent, principal, toPrincipal, toDependent } = dependency;
  if (dependency.foreignKey) return dependency.foreignKey;
  const properties = [...dependent.properties.values()].filter(
    (each) =>
      each.kind === 'property' && !dependent.ignored.has(each.name) && !annotationOn(each, 'NotMapped'),
  );
  const written =
    attributeText(dependent.properties.get(toPrincipal ?? ''), 'ForeignKey') ??
    attributeText(principal.properties.get(toDependent ?? ''), 'ForeignKey');
  const names = [...properties.map((each) => each.name), ...dependent.configured.keys()];
  const listed = written?.split(',').map((each) => each.trim());
  if (listed && (!dependency.unique || listed.every((name) => names.includes(name)))) return listed;
  const marked = properties.filter(
    (each) => toPrincipal && attributeText(each, 'ForeignKey') === toPrincipal,
  );
  if (marked[0]) return marked.map((each) => each.name);
  const keys = dependency.principalKey ?? keyOf(model, principal);
  const patterns = [toPrincipal, principal.name].flatMap((stem) =>
    stem ? [keys.map((key) => stem + key), ...(keys[1] ? [] : [[`${stem}Id`]])] : [],
  );
  if (keys.every((key) => key.toLowerCase() !== 'id')) patterns.push(keys);
  const typeOf = (entity: Entity, name = '') => entity.properties.get(name)?.use.term.name?.toLowerCase();
  const fits = (name: string, at: number): boolean => {
    const [own, wanted] = [typeOf(dependent, name), typeOf(principal, keys[at])];
    return !own || !wanted || own === wanted;
  };
  const ownKey = keyOf(model, dependent).join();
  return patterns
    .map((pattern) => pattern.flatMap((name) => spelt(names, name)))
    .find(
      (found) =>
        found.length === keys.length &&
        found.every(fits) &&
        found[0] &&
        (found.join() !== ownKey || (dependency.unique && dependent !== principal)),
    );
}
