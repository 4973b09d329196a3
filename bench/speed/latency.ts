import type { Asker } from './interfaces';
import { millisecondsOf, percentile } from '../harness/measure';
import type { Question } from './questions';

/** A process starts for each, so fewer are asked. */
const CLI_EVERY = 5;

/** Lets the service's and the stores' compilers settle, on questions that are not timed later. */
export async function warmUp(asker: Asker, questions: Map<string, Question[]>): Promise<void> {
  for (const question of [...questions.values()].flat())
    if (asker.accepts?.(question) ?? true) await asker.ask(question);
}

/** p50 / p95 of each kind of question, asked one at a time. */
export async function latencies(name: string, asker: Asker, questions: Map<string, Question[]>) {
  const row: Record<string, string> = {};
  for (const [kind, all] of questions) {
    const usable = all.filter(
      (question, index) => (asker.accepts?.(question) ?? true) && (name !== 'CLI' || index % CLI_EVERY === 0),
    );
    const times: number[] = [];
    for (const question of usable) times.push(await millisecondsOf(() => asker.ask(question)));
    if (times.length > 0)
      row[kind] = `${percentile(times, 0.5).toFixed(0)} / ${percentile(times, 0.95).toFixed(0)}`;
  }
  await asker.close?.();
  return row;
}
