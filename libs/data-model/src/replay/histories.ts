import { groupBy } from '@seismo/common/collections';
import type { Migration } from '../migration';
import { tableKey } from '../names';
import type { Table } from '../table';
import { DatabaseState } from './database-state';
import { inReplayOrder, place, type Placed } from './order';

/** The tables that one database's migrations leave. */
export interface Replayed {
  service: string;
  tables: Table[];
  /** False when some changes could not be read, so that the tables may be out of date. */
  complete: boolean;
  /** A store of another kind, which no model describes. */
  standsApart: boolean;
  orphans: DatabaseState['orphans'];
}

/** When one schema is kept for several engines, the first of these describes it. */
const VARIANT_ORDER = [undefined, 'postgresql', 'mysql', 'sqlite'];

export function replayMigrations(
  migrations: readonly Migration[],
  serviceOf: (path: string) => string,
): Replayed[] {
  const rank = ({ migration }: Placed): number => VARIANT_ORDER.indexOf(migration.variant) + 1 || Infinity;
  const databases = groupBy(migrations.map(place), ({ migration }) =>
    JSON.stringify([serviceOf(migration.filePath), migration.connection, migration.variant]),
  );
  return [...databases.values()]
    .sort((a, b) => rank(a[0]) - rank(b[0]) || 0)
    .flatMap((files) => separate(files).map((each) => replay(each, serviceOf(files[0].migration.filePath))));
}

interface History {
  files: Placed[];
  connection?: string;
}

/** Folders are one history, unless two create the same table: then each is a database of its own. */
function separate(files: Placed[]): History[] {
  const snapshots = files.filter(({ migration }) => migration.snapshot);
  if (snapshots.length > 0) return [{ files }];
  const creators = new Map<string, string>();
  const clash = files.some(({ migration, history }) =>
    migration.changes.some((step) => {
      if (history === undefined || step.kind !== 'table' || step.changes[0]?.kind !== 'create') return false;
      const key = tableKey(step.table);
      if (!creators.has(key)) creators.set(key, history);
      return creators.get(key) !== history;
    }),
  );
  if (!clash) return [{ files }];
  return [...groupBy(files, (file) => file.history)].map(([connection, own]) => ({ files: own, connection }));
}

function replay({ files, connection }: History, service: string): Replayed {
  const run = (some: Placed[]): DatabaseState => {
    const state = new DatabaseState();
    for (const { migration, history } of inReplayOrder(some)) state.apply(migration, history === undefined);
    return state;
  };
  const state = run(files);
  // Where two plugins read one file, what one of them passes over may be the other's.
  const readings = groupBy(files, ({ migration }) => migration.filePath);
  const complete = ![...readings.values()].some((each) =>
    each.every(({ migration }) => migration.incomplete),
  );
  // A dump is the better witness when it is declared whole, or when the history has gaps.
  const snapshots = files.filter(({ migration }) => migration.snapshot);
  const trusted =
    snapshots.length > 0 || complete ? snapshots : files.filter(({ history }) => history === undefined);
  const replayed = new Map(state.result().map((table) => [tableKey(table), table]));
  const tables = new Map(snapshots.length > 0 ? [] : replayed);
  for (const table of run(trusted).result()) {
    const changedBy = new Set([
      ...(table.changedBy ?? []),
      ...(replayed.get(tableKey(table))?.changedBy ?? []),
    ]);
    tables.set(tableKey(table), { ...table, changedBy: [...changedBy] });
  }
  connection = files[0]?.migration.connection ?? connection;
  return {
    service,
    tables: [...tables.values()].map((table) => ({ ...table, connection })),
    standsApart: files.some(({ migration }) => migration.standsApart),
    complete: complete || snapshots.length > 0,
    orphans: snapshots.length > 0 ? [] : state.orphans,
  };
}
