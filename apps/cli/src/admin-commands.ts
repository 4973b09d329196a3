import type { Command } from 'commander';
import type { createKey, listKeys } from '@seismo/operations/administration/keys';
import type { listRepos } from '@seismo/operations/repositories/list-repos';
import type { AnswerOf } from './answers';
import { call, liveService, stopService, teamService } from './client';
import { print, repositoryLines } from './layout';
import { show, WORKSPACE_OPTION } from './query-commands';

type Options = { workspace?: string };
type Repositories = AnswerOf<typeof listRepos>;

export function addAdminCommands(program: Command): void {
  program
    .command('remove <repo>')
    .description('remove a repository and its indexes')
    .option(...WORKSPACE_OPTION)
    .action(async (repo: string, options: Options) => {
      const { repositories } = await call<Repositories>('list_repos', { repo, org: options.workspace });
      const input = { ...options, repositoryId: repositories[0]?.id };
      await show<{ removed: string[] }>('remove_repository', input, ({ removed }) =>
        removed.map((name) => `Removed ${name}.`),
      );
    });

  const key = program.command('key').description('manage API keys');
  key
    .command('create')
    .description('print a new key')
    .requiredOption('--scopes <list>', 'such as knowledge:read,index:write', (list) =>
      list.split(',').map((s) => s.trim()),
    )
    .option('--name <text>', 'what it is for')
    .option(...WORKSPACE_OPTION)
    .action((options: Options) =>
      show<AnswerOf<typeof createKey>>('create_key', options, (created) => [created.key]),
    );
  key
    .command('list')
    .description('list the keys by id')
    .option(...WORKSPACE_OPTION)
    .action((options: Options) =>
      show<AnswerOf<typeof listKeys>>('list_keys', options, ({ keys }) =>
        keys.map(({ id, createdAt, scopes, name }) =>
          [id, createdAt, scopes.join(','), name ?? ''].join('  '),
        ),
      ),
    );
  key
    .command('revoke <id>')
    .description('revoke a key')
    .option(...WORKSPACE_OPTION)
    .action((id: string, options: Options) => show('revoke_key', { ...options, id }, () => ['Revoked.']));

  program
    .command('workspace')
    .description('manage workspaces')
    .command('create <name>')
    .description('add a workspace')
    .action((name: string) => show('create_workspace', { name }, () => [name]));

  program
    .command('status')
    .description('show whether the service runs, and its repositories')
    .option('--json', 'print the result as JSON')
    .option(...WORKSPACE_OPTION)
    .action(async ({ workspace, json }: Options & { json?: boolean }) => {
      const service = teamService() ?? (await liveService());
      if (!service) {
        process.exitCode = 1;
        return print(['Seismo is not running.']);
      }
      const { url } = service;
      const { repositories } = await call<Repositories>('list_repos', { org: workspace });
      const lines = [`Seismo is running at ${url}.`, ...repositories.flatMap(repositoryLines)];
      print(json ? [JSON.stringify({ url, repositories })] : lines);
    });

  program
    .command('stop')
    .description('stop the local service')
    .action(async () => {
      const card = await liveService();
      if (card) await stopService(card);
      print([card ? 'Stopped.' : 'Seismo is not running.']);
    });
}
