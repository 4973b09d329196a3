import { execFileSync } from 'node:child_process';

function git(checkout: string, ...args: string[]): string {
  return execFileSync('git', args, { cwd: checkout, encoding: 'utf8', maxBuffer: Infinity });
}

const REGULAR_FILE = /^100\d{3} /;

/** The tracked files, without links and submodules. */
export function trackedFiles(checkout: string): string[] {
  return git(checkout, 'ls-files', '--stage', '-z')
    .split('\0')
    .filter((entry) => REGULAR_FILE.test(entry))
    .map((entry) => entry.slice(entry.indexOf('\t') + 1));
}

export function headCommit(checkout: string): string {
  return git(checkout, 'rev-parse', '--short=12', 'HEAD').trim();
}

/** Writes the tracked files into `folder`, for a tool that leaves its own files beside them. */
export function copyTrackedFiles(checkout: string, folder: string): void {
  git(checkout, 'checkout-index', '--all', '--force', `--prefix=${folder}/`);
}
