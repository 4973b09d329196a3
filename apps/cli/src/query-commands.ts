import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { invalidInput, messageOf } from '@seismo/common/errors';
import type { BlastAnswer } from '@seismo/operations/blast-radius/answer-schema';
import type { exportGraph } from '@seismo/operations/repositories/export-graph';
import type { listRepos } from '@seismo/operations/repositories/list-repos';
import type { listWarnings } from '@seismo/operations/repositories/list-warnings';
import type { AnswerOf } from './answers';
import { call } from './client';
import { blastLines, changeLines, print, repositoryLines, searchLines } from './layout';
import { modelLines } from './model-layout';

interface Options extends Record<string, unknown> {
  json?: boolean;
  workspace?: string;
}

export const WORKSPACE_OPTION = ['-w, --workspace <name>', 'the workspace'] as const;

const printJson = (answer: unknown) => void process.stdout.write(`${JSON.stringify(answer)}\n`);

/** Runs an operation with the command's options as its input, and lays the answer out unless JSON is wanted. */
export async function show<Answer>(
  operation: string,
  options: Options,
  lay: (answer: Answer) => string[],
): Promise<void> {
  const { json, workspace, ...input } = options;
  const answer = await call<Answer>(operation, { org: workspace, ...input });
  if (json) printJson(answer);
  else print(lay(answer));
}

export function addQueryCommands(program: Command): void {
  const query = (name: string, description: string) =>
    program
      .command(name)
      .description(description)
      .option('-r, --repo <name>', 'a full name, a unique short name or a git URL')
      .option('-b, --branch <name>', 'an indexed branch')
      .option(...WORKSPACE_OPTION)
      .option('--json', 'print the REST answer');

  query('search <query...>', 'find where something lives')
    .option('-n, --limit <count>', 'how many files', Number)
    .action((words: string[], options: Options) =>
      show('search_code', { ...options, q: words.join(' ') }, searchLines),
    );

  query('blast [paths...]', 'show what a change can break')
    .option('-s, --symbol <names...>', 'symbols that change')
    .option('-d, --depth <hops>', 'how far to follow imports', Number)
    .action((paths: string[], options: Options) =>
      show<BlastAnswer>('blast_radius', { ...options, paths }, blastLines),
    );

  query('changes [paths...]', 'show who recently changed these paths, or is working on them')
    .option('--since <time>', 'an ISO date, or a span such as 7d')
    .action((paths: string[], options: Options) => show('changes', { ...options, paths }, changeLines));

  query('model [table]', 'list the tables, or describe one')
    .option('-m, --mode <mode>', 'summary or detail')
    .option('--mermaid', 'print an ER diagram')
    .option('--cursor <cursor>', 'where the last answer stopped')
    .action((table: string | undefined, options: Options) =>
      show('get_data_model', { ...options, table }, modelLines),
    );

  query('repos', 'list the repositories').action((options: Options) =>
    show<AnswerOf<typeof listRepos>>('list_repos', options, ({ repositories }) =>
      repositories.flatMap(repositoryLines),
    ),
  );

  query('warnings', 'list what was skipped or would not parse').action((options: Options) =>
    show<AnswerOf<typeof listWarnings>>('list_warnings', options, ({ warnings }) =>
      warnings.map(({ repoFullName, filePath, message }) => `${repoFullName}:${filePath}: ${message}`),
    ),
  );

  query('export', "print a repository's graph as sorted JSON Lines").action(
    async ({ repo, branch, workspace }: Options) => {
      const { lines } = await call<AnswerOf<typeof exportGraph>>('export_graph', {
        repo,
        branch,
        org: workspace,
      });
      process.stdout.write(`${lines.join('\n')}\n`);
    },
  );

  program
    .command('call <operation> [json]')
    .description('run any operation and print its REST answer; "-" reads the JSON from standard input')
    .option(...WORKSPACE_OPTION)
    .action(async (operation: string, json = '{}', { workspace }: Options) => {
      const input = parseInput(json === '-' ? await text(process.stdin) : String(json));
      printJson(await call(operation, { org: workspace, ...input }));
    });
}

function parseInput(json: string): object {
  let input: unknown;
  try {
    input = JSON.parse(json);
  } catch (error) {
    throw invalidInput(`The input is not JSON: ${messageOf(error)}`);
  }
  if (!input || typeof input !== 'object' || Array.isArray(input))
    throw invalidInput('The input must be a JSON object.');
  return input;
}
