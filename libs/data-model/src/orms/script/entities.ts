import { groupBy } from '@seismo/common/collections';
import type { Column, Index, Relation, Table } from '../../table';
import type { Lines } from './outline';
import { namedModel, type Scripts } from './scripts';
import {
  lineageOf,
  nameOf,
  resultOf,
  textOf,
  type Class,
  type Place,
  type Property,
  type Value,
} from './value';

/** A mapped class or a schema object, with its decorators turned into the options that a schema would have. */
export interface Entity extends Place, Lines {
  name: string;
  /** What other entities' relations evaluate to. */
  value: Value;
  options: Value;
  fields: Field[];
}

export interface Field extends Place {
  name: string;
  options: Value;
  property?: Property;
}

/** The parts of a table, as an entity's fields add them. */
export class TableParts {
  readonly columns: Column[] = [];
  readonly relations: Relation[] = [];
  readonly indexes: Index[] = [];
  private readonly byField = new Map<string, string[]>();

  /** A column that is already there stays as it is: a relation may share one with a plain field. */
  add(field: string, column: Column): void {
    if (!this.columns.some(({ name }) => name === column.name)) this.columns.push(column);
    this.byField.set(field, [...new Set([...(this.byField.get(field) ?? []), column.name])]);
  }

  columnsOf(fields: readonly string[]): string[] {
    return fields.flatMap((field) => this.byField.get(field) ?? field);
  }

  get parts(): Pick<Table, 'columns' | 'relations' | 'indexes'> {
    return { columns: this.columns, relations: this.relations, indexes: this.indexes };
  }
}

export class Entities {
  private readonly byValue: Map<Value, Entity>;
  private readonly byName: Map<string, Entity[]>;

  constructor(
    readonly all: Entity[],
    private readonly scripts: Scripts,
  ) {
    this.byValue = new Map(all.map((entity) => [entity.value, entity]));
    this.byName = groupBy(all, (entity) => entity.name);
    scripts.noteModels(all);
  }

  of(value: Value): Entity | undefined {
    return this.byValue.get(value);
  }

  /** The entity that a relation names by a callback, a string or its property's type. */
  target(written: Value | undefined, field: Field): Entity | undefined {
    const named = resultOf(written);
    for (const value of named ? [named] : (field.property?.typeNames ?? []).toReversed()) {
      const found = this.of(value) ?? namedModel(this.byName, textOf(value) ?? nameOf(value), field);
      if (found) return found;
    }
    this.scripts.warn(field, `The entity that ${field.name} refers to could not be found.`);
    return undefined;
  }

  /** The entity and the entities that it extends, nearest first. */
  lineage(entity: Entity): Entity[] {
    return [
      entity,
      ...lineageOf(entity.value)
        .slice(1)
        .flatMap((each) => this.of(each) ?? []),
    ];
  }
}

/** Reports a base class from outside the repository, whose columns are unknown. */
export function checkBase(value: Class, harmless: RegExp, scripts: Scripts): void {
  const base = lineageOf(value).at(-1)?.base;
  if (base && !harmless.test(nameOf(base) ?? ''))
    scripts.warn(
      value,
      `${value.name} extends ${nameOf(base) || 'a class'}, which is not in this repository. Its columns are left out.`,
    );
}

/** The names of the properties that `(user) => [user.a, user.b]` picks, or that a list gives. */
export function pickedFields(value: Value | undefined): string[] {
  const picked = resultOf(value);
  if (picked?.kind === 'object') return [...picked.entries.keys()];
  return (picked?.kind === 'array' ? picked.items : [picked]).flatMap(
    (item) => textOf(item) ?? nameOf(item) ?? [],
  );
}
