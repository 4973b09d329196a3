import type { BatchRequest, BatchResponse } from 'typescript-native/proto';
import type { Channel, Method, Params, Result, Ticket } from './channel';

/** A computation that asks the compiler. It yields its questions and is resumed with their answers. */
export type Asking<T> = Generator<BatchRequest[], T, BatchResponse[]>;

/** Undefined where the compiler has no answer, or fails on this question alone. */
export function* ask<M extends Method & BatchRequest['method']>(
  method: M,
  params: Params<M>,
): Asking<NonNullable<Result<M>> | undefined> {
  const [response] = yield [{ method, params }];
  return (response?.result ?? undefined) as NonNullable<Result<M>> | undefined;
}

/** Runs computations in step, with one round trip for each step. */
export function* all<T>(computations: readonly Asking<T>[]): Asking<T[]> {
  const results: T[] = [];
  let running = computations.map((computation, index) => ({ computation, index, count: 0 }));
  let answers: BatchResponse[] = [];
  for (;;) {
    const questions: BatchRequest[] = [];
    let taken = 0;
    running = running.filter((run) => {
      const step = run.computation.next(answers.slice(taken, (taken += run.count)));
      if (step.done) results[run.index] = step.value;
      else for (const question of step.value) questions.push(question);
      run.count = step.done ? 0 : step.value.length;
      return !step.done;
    });
    if (running.length === 0) return results;
    answers = yield questions;
  }
}

/** How many files the compiler has questions about at once. */
export const FILES_IN_FLIGHT = 64;

/** Runs one computation for each file, reading the answers about one while the compiler works on the next. */
export function runForEach(
  channel: Channel,
  paths: Iterable<string>,
  start: (path: string) => Asking<void>,
): void {
  const inFlight: { path: string; computation: Asking<void>; ticket: Ticket }[] = [];
  const resume = (path: string, computation: Asking<void>, answers: BatchResponse[]) => {
    const step = computation.next(answers);
    if (step.done) return;
    inFlight.push({
      path,
      computation,
      ticket: channel.send('batchRequests', { requests: step.value }, path),
    });
  };
  const drainTo = (count: number) => {
    while (inFlight.length > count) {
      const { path, computation, ticket } = inFlight.shift()!;
      resume(path, computation, channel.json<'batchRequests'>(ticket).responses);
    }
  };
  for (const path of paths) {
    resume(path, start(path), []);
    drainTo(FILES_IN_FLIGHT);
  }
  drainTo(0);
}
