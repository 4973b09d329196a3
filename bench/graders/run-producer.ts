import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { packageRoot } from '@seismo/common/package-root';
import { type Truth, truthSchema } from './truth';

/** The absolute path of a producer's source, given relative to bench/graders. */
export function producerPath(relative: string): string {
  return path.join(packageRoot, 'bench', 'graders', relative);
}

/** Runs a program that prints a `Truth` as JSON. `env` adds to this process's environment. */
export function runProducer(
  command: string,
  args: readonly string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
): Truth {
  const output = execFileSync(command, args, {
    cwd: options.cwd,
    env: { ...process.env, ...options.env },
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return truthSchema.parse(JSON.parse(output));
}
