import { groupBy } from '@seismo/common/collections';
import { schemaKey } from '../names';
import type { Replayed } from '../replay/histories';
import { closest, folderOf } from '../services';
import type { Table } from '../table';

export interface Description {
  table: Table;
  service: string;
  /** Absent for a model. */
  history?: Replayed;
}

/** The descriptions of one table: models first. */
export type Group = [Description, ...Description[]];

/** Below this, two services' shared table names may be chance. */
const MIN_SHARED_TABLES = 3;

/** Decides which descriptions are of one table. */
export function groupDescriptions(models: readonly Description[], histories: readonly Replayed[]): Group[] {
  const modelNames = new Map(
    [...groupBy(models, (model) => model.service)].map(([service, own]) => [
      service,
      new Set(own.map(nameOf)),
    ]),
  );
  const migrated = histories.flatMap((history) => {
    const service = servedBy(history, modelNames, histories) ?? history.service;
    return history.tables.map((table) => ({ table, service, history }));
  });

  // Of two models of one table, the one kept with most others comes first: a stray copy is often stale.
  const inFolders = [...groupBy(models, ({ table }) => folderOf(table.filePath)).values()].sort(
    (a, b) => b.length - a.length,
  );
  const byName = new Map<string, Group[]>();
  for (const description of [...inFolders.flat(), ...migrated]) {
    const key = `${description.service}\0${nameOf(description)}`;
    const groups = byName.get(key) ?? [];
    byName.set(key, groups);
    const fitting = groups.filter(
      (group) =>
        group.every((other) => mayBeOne(other, description)) &&
        (!description.history?.standsApart || group[0].history),
    );
    const group = closest(fitting, description.table.filePath, ([first]) => first.table.filePath);
    if (group) group.push(description);
    else groups.push([description]);
  }
  return [...byName.values()].flat();
}

const nameOf = ({ table }: { table: Table }): string => table.name.toLowerCase();

function mayBeOne(a: Description, b: Description): boolean {
  if (a.history && a.history === b.history) return false;
  // A model seldom says which schema or connection it is given at run time; two of a kind must agree.
  const sameKind = !a.history === !b.history;
  const agree = (x: string | undefined, y: string | undefined): boolean =>
    (x || '') === (y || '') || (!sameKind && !(x && y));
  return (
    agree(schemaKey(a.table.schema), schemaKey(b.table.schema)) &&
    agree(a.table.connection, b.table.connection)
  );
}

/** Migrations kept apart from their models, at the root or in a package of their own, belong to one service. */
function servedBy(
  history: Replayed,
  modelNames: Map<string, Set<string>>,
  histories: readonly Replayed[],
): string | undefined {
  const names = history.tables.map((table) => nameOf({ table }));
  const sharedWith = (service: string): number =>
    names.filter((name) => modelNames.get(service)?.has(name)).length;
  if (sharedWith(history.service) > 0) return undefined;
  const encloses = (outer: string, inner: string): boolean => outer === '' || inner.startsWith(`${outer}/`);
  const candidates = [...modelNames.keys()].filter((service) => {
    const shared = sharedWith(service);
    if (shared === 0 || histories.some((other) => other.service === service && other.tables.length > 0))
      return false;
    return encloses(history.service, service) || (shared >= MIN_SHARED_TABLES && shared * 2 >= names.length);
  });
  const [best, next] = candidates.sort((a, b) => sharedWith(b) - sharedWith(a));
  return best !== undefined && (next === undefined || sharedWith(best) > sharedWith(next)) ? best : undefined;
}
