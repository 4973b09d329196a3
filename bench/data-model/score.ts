import type { TrueTable } from './truth';

/** Names are compared exactly, case and all. Nullability is graded on the columns that both sides have. */
export function score(found: TrueTable[], truth: TrueTable[]): { summary: string; faults: string[] } {
  const faults: string[] = [];
  const compare = (what: string, itemsOf: (table: TrueTable) => string[]): string => {
    const [ours, theirs] = [found.flatMap(itemsOf), new Set(truth.flatMap(itemsOf))];
    const total = theirs.size;
    // Taking each match out makes a second copy of a table count as wrong.
    const wrong = ours.filter((item) => !theirs.delete(item));
    faults.push(
      ...wrong.map((item) => `wrong ${what} ${item}`),
      ...[...theirs].map((item) => `missed ${what} ${item}`),
    );
    return `${what}s ${total - theirs.size}/${total} (${wrong.length} wrong)`;
  };
  const parts = [
    compare('table', (table) => [table.name]),
    compare('column', (table) => table.columns.map((column) => `${table.name}.${column.name}`)),
    compare('relation', (table) => [
      ...new Set(
        table.relations.map((each) => `${table.name}(${each.columns.toSorted()}) -> ${each.targetTable}`),
      ),
    ]),
  ];

  const nullability = (tables: TrueTable[]): Map<string, boolean> =>
    new Map(
      tables.flatMap((table) =>
        table.columns.map((column) => [`${table.name}.${column.name}`, column.nullable]),
      ),
    );
  const expected = nullability(truth);
  const shared = [...nullability(found)].filter(([name]) => expected.has(name));
  const differing = shared.filter(([name, nullable]) => expected.get(name) !== nullable);
  faults.push(
    ...differing.map(([name, nullable]) => `wrongly ${nullable ? 'nullable' : 'required'} ${name}`),
  );
  return {
    summary: [...parts, `nullability ${shared.length - differing.length}/${shared.length}`].join(', '),
    faults,
  };
}
