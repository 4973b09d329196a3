import type { Asker } from './interfaces';
import { millisecondsOf, percentile } from '../harness/measure';
import type { Question } from './questions';

/** A process starts for each, so fewer are asked. */
const CLI_EVERY = 5;

/** p50 / p95 of each kind of question, asked one at a time after others to warm up. */
export async function latencies(
  name: string,
  asker: Asker,
  questions: Map<string, Question[]>,
  warmUp: Map<string, Question[]>,
) {
  const row: Record<string, string> = {};
  for (const [kind, all] of questions) {
    const usable = (list: Question[] = []) =>
      list.filter(
        (question, index) =>
          (asker.accepts?.(question) ?? true) && (name !== 'CLI' || index % CLI_EVERY === 0),
      );
    for (const question of name === 'CLI' ? [] : usable(warmUp.get(kind))) await asker.ask(question);
    const times: number[] = [];
    for (const question of usable(all)) times.push(await millisecondsOf(() => asker.ask(question)));
    if (times.length > 0)
      row[kind] = `${percentile(times, 0.5).toFixed(0)} / ${percentile(times, 0.95).toFixed(0)}`;
  }
  await asker.close?.();
  return row;
}
