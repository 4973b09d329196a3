import fc from 'fast-check';
import { page } from '../src/paging';

const items = fc.array(fc.record({ text: fc.string({ maxLength: 300, unit: 'grapheme' }) }), {
  maxLength: 40,
});

test('pages hold every item once, in order, and keep to the budget unless one item is over it', () => {
  const property = fc.property(items, items, fc.integer({ min: 1, max: 5000 }), (first, second, budget) => {
    const seen = { first: [], second: [] };
    let cursor;
    do {
      const answer: any = page({ first, second, truncated: false }, ['first', 'second'], cursor, budget);
      const isWhole = answer.first.length === first.length && answer.second.length === second.length;
      const fits =
        Buffer.byteLength(JSON.stringify(answer)) <= budget ||
        answer.first.length + answer.second.length <= 1;
      expect([fits, answer.truncated, answer.totals]).toEqual([
        true,
        !isWhole,
        { first: first.length, second: second.length },
      ]);
      seen.first.push(...answer.first);
      seen.second.push(...answer.second);
      cursor = answer.nextCursor ?? undefined;
    } while (cursor);
    expect(seen).toEqual({ first, second });
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a cursor does not outlive its answer', () => {
  const { nextCursor }: any = page({ list: [{ a: 1 }, { a: 2 }] }, ['list'], undefined, 1);
  expect(() => page({ list: [{ a: 0 }, { a: 2 }] }, ['list'], nextCursor, 1)).toThrow(
    'the index has changed',
  );
});
