import type { TypeUse } from '../shared/declared-types';
import type { Place } from '../shared/tables';
import { flagOf, itemsOf, textOf, type Term } from '../shared/term';
import { newEntity, type Entity, type Model, type Relationship, type Settings } from './model';

/** What a variable or a call stands for while the fluent configuration is read. */
export interface Builder {
  entity?: Entity;
  relationship?: Relationship;
  /** Where calls with no meaning of their own are noted. */
  settings?: Settings;
  isModel?: boolean;
}

/** One fluent call, with its constants filled in. */
export interface Call extends Term, Place {
  name: string;
  args: Term[];
  /** Its first type argument, or a type given by `typeof` or by name. */
  use?: TypeUse;
  /** Runs an argument, if it is a lambda or a method, on a builder. */
  configure(argument: Term | undefined, builder: Builder): Builder | undefined;
}

export const entityBuilder = (entity: Entity | undefined): Builder => ({
  entity,
  settings: entity?.settings,
});

/** The properties in `x => x.A`, `x => new { x.A, x.B }` or `"A", "B"`. */
function propertyNames(args: Term[]): string[] {
  const selected = args[0]?.kind === 'lambda' ? itemsOf(args[0].args?.[0]) : args.flatMap(itemsOf);
  return selected.flatMap((each) => textOf(each) ?? (each.of && each.name) ?? []);
}

export function applyCall(model: Model, builder: Builder, call: Call): Builder {
  const result = builder.isModel
    ? onModel(model, call)
    : builder.relationship
      ? onRelationship(model, builder.relationship, call)
      : builder.entity && onEntity(model, builder.entity, call);
  if (!result) builder.settings?.set(call.name, call);
  return result ?? builder;
}

function onModel(model: Model, { name, use, args, configure }: Call): Builder | undefined {
  if (name === 'Ignore') model.ignored.add(model.types.resolve(use));
  if (name !== 'Entity') return undefined;
  const builder = entityBuilder(model.entity(use));
  return configure(args.at(-1), builder) ? { isModel: true } : builder;
}

function onEntity(model: Model, entity: Entity, call: Call): Builder | undefined {
  const { name, args, use, path, line } = call;
  const names = propertyNames(args);
  const [first = ''] = names;
  switch (name) {
    case 'Property':
    case 'IndexerProperty':
    case 'PrimitiveCollection': {
      const config = entity.configured.get(first) ?? {
        settings: new Map(),
        use: call.types && use,
        path,
        line,
      };
      if (first) entity.configured.set(first, config);
      return { settings: config.settings };
    }
    case 'HasKey':
      entity.key = names;
      return {};
    case 'Ignore':
      entity.ignored.add(first);
      return undefined;
    case 'HasIndex':
    case 'HasAlternateKey': {
      const given: [string, Term][] =
        args[0]?.kind !== 'literal' && args[1] ? [['HasDatabaseName', { ...call, args: [args[1]] }]] : [];
      const properties = given[0] ? propertyNames(args.slice(0, 1)) : names;
      const same = given[0]
        ? undefined
        : entity.indexes.find((each) => each.properties.join() === properties.join());
      const index = same ?? { properties, settings: new Map<string, Term>(given) };
      if (name === 'HasAlternateKey') index.settings.set('IsUnique', { ...call, args: [] });
      if (!same) entity.indexes.push(index);
      return { settings: index.settings };
    }
    case 'OwnsOne':
    case 'OwnsMany':
    case 'ComplexProperty': {
      const builder = entityBuilder(model.owned(entity, first));
      return args[1] && call.configure(args.at(-1), builder) ? entityBuilder(entity) : builder;
    }
    case 'WithOwner':
      entity.ignored.add(first);
      return { settings: entity.settings };
    case 'Navigation':
      return { settings: entity.owned.get(first)?.settings };
    case 'HasOne':
    case 'HasMany': {
      const property = entity.properties.get(names.at(-1) ?? '');
      const to = model.entity(property?.use ?? use);
      if (!to) return {};
      const relationship = {
        from: entity,
        to,
        forward: property?.name,
        toMany: name === 'HasMany',
        fromMany: name === 'HasOne',
      };
      if (property) entity.navigations.add(property.name);
      return { relationship };
    }
    case 'HasValue':
      if (call.types) model.entity(use);
      return undefined;
    default:
      return undefined;
  }
}

function onRelationship(model: Model, relationship: Relationship, call: Call): Builder | undefined {
  const { name, args } = call;
  if (name === 'UsingEntity') return usingEntity(model, relationship, call);
  if (name === 'IsRequired') relationship.required = flagOf(args[0]) ?? true;
  // Until its other end is said, a relationship is left to convention.
  if (name === 'WithOne' || name === 'WithMany')
    model.relationships.push(
      Object.assign(relationship, { backward: propertyNames(args)[0], fromMany: name === 'WithMany' }),
    );
  if (name !== 'HasForeignKey' && name !== 'HasPrincipalKey') return undefined;
  // A one-to-one names its side first, as a type argument or an argument.
  const isOneToOne = !relationship.toMany && !relationship.fromMany;
  relationship[name === 'HasForeignKey' ? 'foreignKey' : 'principalKey'] = propertyNames(
    isOneToOne && !call.types ? args.slice(1) : args,
  );
  const isFrom = model.types.resolve(call.use) === relationship.from.type;
  if (isOneToOne)
    relationship.dependent = isFrom === (name === 'HasForeignKey') ? relationship.from : relationship.to;
  return undefined;
}

function usingEntity(model: Model, relationship: Relationship, call: Call): Builder {
  const name = textOf(call.args[0]);
  const typed = name === undefined ? model.entity(call.use) : undefined;
  relationship.join = typed ?? newEntity(name ?? '', call);
  const builder = entityBuilder(relationship.join);
  for (const each of call.args) if (each.kind === 'lambda') call.configure(each, builder);
  return call.args.some((each) => each.kind === 'lambda') &&
    call.args.filter((each) => each.kind === 'lambda').length !== 2
    ? entityBuilder(relationship.from)
    : builder;
}
