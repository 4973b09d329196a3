import type { Command } from 'commander';
import type { addAccount, listAccounts } from '@seismo/operations/administration/accounts';
import type { createKey, listKeys } from '@seismo/operations/administration/keys';
import type { listRepos } from '@seismo/operations/repositories/list-repos';
import type { AnswerOf } from './answers';
import { call, liveService, stopService, teamService } from './client';
import { print, repositoryLines } from './layout';
import { show, WORKSPACE_OPTION } from './query-commands';

type Options = { workspace?: string };
type Repositories = AnswerOf<typeof listRepos>;

const removedLines = ({ removed }: { removed: string }) => [`Removed ${removed}.`];

export function addAdminCommands(program: Command): void {
  program
    .command('remove <repo>')
    .description('remove a repository and its indexes')
    .option(...WORKSPACE_OPTION)
    .action((repo: string, options: Options) =>
      show('remove_repository', { ...options, repo }, removedLines),
    );

  const account = program.command('account').description('follow GitHub accounts and GitLab groups');
  account
    .command('add <kind> <account>')
    .description('index all of its repositories; the kind is github-app, github or gitlab')
    .option(...WORKSPACE_OPTION)
    .action((kind: string, name: string, options: Options) =>
      show<AnswerOf<typeof addAccount>>('add_account', { ...options, kind, account: name }, (added) => [
        `Following ${added.account.account}. Repositories to index: ${added.repositories}.`,
      ]),
    );
  account
    .command('list')
    .description('list the accounts by id')
    .option(...WORKSPACE_OPTION)
    .action((options: Options) =>
      show<AnswerOf<typeof listAccounts>>('list_accounts', options, ({ accounts }) =>
        accounts.map(({ id, kind, account: name, state, error }) =>
          [id, kind, name, error ?? state].join('  '),
        ),
      ),
    );
  account
    .command('remove <id>')
    .description('remove an account and the indexes of its repositories')
    .option(...WORKSPACE_OPTION)
    .action((id: string, options: Options) => show('remove_account', { ...options, id }, removedLines));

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
