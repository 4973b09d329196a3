import { invalidInput } from '@seismo/common/errors';
import { digestOf } from '@seismo/common/ids';

type Answer = Record<string, unknown>;

const bytesOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value));
/** Room for the totals and the cursor. */
const TRAILER_BYTES = 200;

/** One page of an answer. Its lists share the budget item by item, so that no long list starves the others. */
export function page(
  answer: Answer,
  names: readonly string[],
  cursor: string | undefined,
  budgetBytes: number,
): Answer {
  if (cursor === undefined && budgetBytes === Infinity)
    return { ...answer, totals: totalsOf(answer, names), nextCursor: null };

  // What changes while nothing else does, such as a run's progress, must not end a walk through the pages.
  const mark = digestOf(names.map((name) => (answer[name] as Answer[]).map((item) => item.id ?? item)));
  const [givenMark = mark, ...offsets] = cursor?.split('.') ?? [];
  if (givenMark !== mark || !offsets.every((offset) => /^\d+$/.test(offset))) {
    throw invalidInput(
      'The cursor belongs to another question, or the index has changed. Ask again without it.',
    );
  }

  const lists = names.map((name, index) => {
    const start = Number(offsets[index] ?? 0);
    return { name, items: answer[name] as unknown[], start, end: start };
  });
  const paged = () =>
    Object.fromEntries(lists.map(({ name, items, start, end }) => [name, items.slice(start, end)]));
  let room = budgetBytes - TRAILER_BYTES - bytesOf({ ...answer, ...paged() });
  let isEmpty = true;
  for (let open = lists; open.length > 0;) {
    open = open.filter((list) => {
      const size = list.end < list.items.length ? bytesOf(list.items[list.end]) + 1 : undefined;
      if (size === undefined || (size > room && !isEmpty)) return false;
      [room, isEmpty] = [room - size, false];
      list.end++;
      return true;
    });
  }

  const hasMore = lists.some(({ items, end }) => end < items.length);
  return {
    ...answer,
    ...paged(),
    truncated: answer.truncated === true || hasMore || cursor !== undefined,
    totals: totalsOf(answer, names),
    nextCursor: hasMore ? [mark, ...lists.map(({ end }) => end)].join('.') : null,
  };
}

const totalsOf = (answer: Answer, names: readonly string[]) =>
  Object.fromEntries(names.map((name) => [name, (answer[name] as unknown[]).length]));
