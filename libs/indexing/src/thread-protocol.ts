import type { Head, Source } from '@seismo/graph/record-schema';
import type { Origin } from '@seismo/source/revisions';
import type { RunResult } from './index-runner';

export type ThreadTask =
  | { kind: 'index'; source: Source; head: Head; origin: Origin }
  | { kind: 'sweep'; sourceId: string; removed: boolean }
  | { kind: 'close' };

export type ThreadMessage =
  | { kind: 'progress'; phase: string; progress: number }
  | { kind: 'done'; result?: RunResult }
  | { kind: 'failed'; code: string; message: string; stack?: string };
