import { abridged, offsetOf } from '../src/data-model/pages';

const column = { name: 'id', type: 'integer', nullable: false, primaryKey: true };
const tables = Array.from({ length: 200 }, (_, at) => ({
  name: `t${at}`,
  filePath: 'db/schema.sql',
  columns: Array(30).fill(column),
}));

test.each(['summary', 'detail'])(
  'a long %s is cut to fit, and its cursors reach every table once',
  (mode) => {
    const listing: any = { mode, totals: { tables: tables.length }, repositories: [{ commitSha: 'c' }] };
    const seen = [];
    let cursor;
    do {
      const offset = offsetOf(cursor, listing);
      const rest = tables.slice(offset);
      const answer = abridged({
        ...listing,
        offset,
        repositories: [{ commitSha: 'c', warnings: [], tables: rest }],
      });
      expect(JSON.stringify(answer).length).toBeLessThan(10_000);
      seen.push(...answer.repositories[0].tables.map(({ name }) => name));
      cursor = answer.nextCursor;
    } while (cursor);
    expect(seen).toEqual(tables.map(({ name }) => name));
  },
);
