import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';

const SAMPLE_MS = 100;

export async function run(
  command: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  cwd?: string,
): Promise<string> {
  const running = promisify(execFile)(command, args, { env, cwd, maxBuffer: 2 ** 30 });
  running.child.stdin?.end();
  return (await running).stdout;
}

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The nearest-rank percentile. */
export const percentile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;

export interface Cost {
  seconds: number;
  megabytes: number;
}

/** A command's time, and the peak of the summed resident memory of all that it starts, detached or not. Linux only. */
export async function costOf(command: string, args: string[], env: NodeJS.ProcessEnv): Promise<Cost> {
  const mark = randomUUID();
  const isOurs = new Map<string, boolean>();
  const read = (pid: string, file: string) => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, 'latin1');
    } catch {
      return '';
    }
  };
  const pids = () => readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  for (const pid of pids()) isOurs.set(pid, false);

  let peak = 0;
  const sampler = setInterval(() => {
    const ours = pids().filter(
      (pid) => isOurs.get(pid) ?? (read(pid, 'environ').includes(mark) && isOurs.set(pid, true)),
    );
    const kilobytes = ours.map((pid) => Number(/VmRSS:\s*(\d+)/.exec(read(pid, 'status'))?.[1] ?? 0));
    peak = Math.max(
      peak,
      kilobytes.reduce((sum, size) => sum + size, 0),
    );
  }, SAMPLE_MS);
  try {
    const milliseconds = await millisecondsOf(() => run(command, args, { ...env, BENCHMARK_RUN: mark }));
    return { seconds: milliseconds / 1000, megabytes: peak / 1024 };
  } finally {
    clearInterval(sampler);
  }
}

export function printTable(title: string, rows: readonly Record<string, string>[]): void {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const lines = [
    columns,
    columns.map(() => '---'),
    ...rows.map((row) => columns.map((column) => row[column] ?? '')),
  ];
  console.log(`\n### ${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}
