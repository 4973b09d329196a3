import type { changes } from '@seismo/operations/activity/changes';
import type { BlastAnswer, Caller } from '@seismo/operations/blast-radius/answer-schema';
import type { listRepos } from '@seismo/operations/repositories/list-repos';
import type { searchCode } from '@seismo/operations/search-code';
import type { AnswerOf } from './answers';
import { userLines } from './model-layout';

type Repository = AnswerOf<typeof listRepos>['repositories'][number];
type Status = BlastAnswer['repositories'][number];

/** Names come from repositories, and must not reach a terminal as control characters. */
export const printable = (line: string): string =>
  line.replace(/\p{Cc}/gu, (character) =>
    JSON.stringify(character)
      .slice(1, -1)
      .replace(/\p{Cc}/u, '?'),
  );

export function print(lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

const stamp = ({ repoFullName, indexStatus, branch, lastCommitSha }: Status): string =>
  [
    repoFullName,
    lastCommitSha ? `at ${lastCommitSha.slice(0, 12)}` : `is ${indexStatus}`,
    branch && `(${branch})`,
  ]
    .filter(Boolean)
    .join(' ');

export function repositoryLines(repository: Repository): string[] {
  const { files, symbols, lastRun, lastCommitSha, indexWarnings, indexWarningCount } = repository;
  const more = indexWarningCount - indexWarnings.length;
  return [
    stamp(repository) + (lastCommitSha ? `: ${counted(files, 'file')}, ${counted(symbols, 'symbol')}` : ''),
    ...(lastRun.state === 'running' ? [`  ${lastRun.phase}, ${Math.round(lastRun.progress * 100)}%`] : []),
    ...(lastRun.error ? [`  The last run failed: ${lastRun.error}`] : []),
    ...(repository.checkError ? [`  Cannot look for new commits: ${repository.checkError}`] : []),
    ...indexWarnings.map((warning) => `  ${warning}`),
    ...(more > 0 ? [`  "seismo warnings" lists ${more} more.`] : []),
  ];
}

const placer = (repositories: Status[]) => (entry: { repoFullName: string; filePath: string }) =>
  repositories.length > 1 ? `${entry.repoFullName}:${entry.filePath}` : entry.filePath;

const footer = (repositories: Status[], entries: { repositoryId: string }[]): string[] =>
  repositories
    .filter(
      ({ id, indexStatus }) =>
        repositories.length === 1 || indexStatus !== 'ready' || entries.some((e) => e.repositoryId === id),
    )
    .map(stamp);

export function searchLines({ results, repositories }: AnswerOf<typeof searchCode>): string[] {
  const place = placer(repositories);
  const hits = results.flatMap((hit) => [
    `${place(hit)}  [${hit.match}: ${hit.matchedChannels.join(', ')}]`,
    `  ${hit.summary}`,
    ...hit.symbols
      .slice(0, 5)
      .map((s) => `  ${s.lineStart}-${s.lineEnd}  ${s.kind} ${s.signature ?? s.name}`),
    '',
  ]);
  return [...(hits.length > 0 ? hits : ['No results.']), ...footer(repositories, results)];
}

export function changeLines({ announced, commits }: AnswerOf<typeof changes>): string[] {
  const lines = [
    ...announced.map(
      (work) =>
        `${work.who} is working in ${work.repoFullName}  ${work.branch ?? ''}  ${work.paths.join(' ')}`,
    ),
    ...commits.map(({ date, sha, author, subject, branch, merged }) =>
      [date.slice(0, 10), sha.slice(0, 8), author, merged ? subject : `[${branch}] ${subject}`].join('  '),
    ),
  ];
  return lines.length > 0 ? lines : ['No recent changes.'];
}

const callerLine = ({ symbol, calls, callLines, through }: Caller): string =>
  `      ${symbol} calls ${calls}${through ? ` through ${through}` : ''} on line ${callLines.join(', ')}`;

export function blastLines(answer: BlastAnswer): string[] {
  const { repositories, targets, unresolved, callGraph, truncated } = answer;
  const place = placer(repositories);
  const section = (title: string, files: BlastAnswer['dependentFiles']) => [
    `${title} (${files.length})`,
    ...files.flatMap((file) => [
      `  ${file.depth}  ${place(file)}  [${file.relations.join(', ')}]`,
      ...file.callers.map(callerLine),
    ]),
    '',
  ];
  return [
    ...targets.flatMap((target) => [
      `Target ${[place(target), ...target.symbols.map(({ name }) => name)].join('  ')}`,
      ...target.callers.map(callerLine),
    ]),
    ...unresolved.map((name) => `Not in the index: ${name}`),
    '',
    ...(targets.length > 0
      ? [...section('Dependent files', answer.dependentFiles), ...section('Tests', answer.coveringTests)]
      : []),
    ...answer.tables.flatMap((table) => [`Table ${table.name}  ${place(table)}`, ...userLines(table), '']),
    ...(truncated ? ['There are more: these are the nearest.'] : []),
    callGraph.note,
    ...footer(repositories, targets),
  ];
}
