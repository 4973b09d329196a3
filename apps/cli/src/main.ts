#!/usr/bin/env node
import { Command } from 'commander';
import { messageOf, SeismoError } from '@seismo/common/errors';
import { VERSION } from '@seismo/common/version';
import { addAdminCommands } from './admin-commands';
import type { IndexOptions } from './index-command';
import { printable } from './layout';
import { addQueryCommands, WORKSPACE_OPTION } from './query-commands';

// Whatever a question does not need is loaded by its own command.
const program = new Command('seismo').description('Code knowledge for coding agents').version(VERSION);

program
  .command('index <path-or-url>')
  .description('add or update a repository, and return when it is ready')
  .option('--name <owner/name>', 'what to call it')
  .option('-b, --branch <name>', 'a branch other than the default or checked-out one')
  .option('--rebuild', 'write the whole index again')
  .option('--json', 'print the result as JSON')
  .option(...WORKSPACE_OPTION)
  .action(async (target: string, options: IndexOptions) =>
    (await import('./index-command')).index(target, options),
  );
addQueryCommands(program);
program
  .command('mcp')
  .description('serve MCP over standard input and output')
  .action(async () => (await import('./mcp-bridge')).bridgeMcp());
program
  .command('serve')
  .description('run the service in the foreground')
  .action(async () => (await import('../../server/src/main')).serve());
program
  .command('worker')
  .description("take indexing jobs from a cluster's queue")
  .action(async () => (await import('../../worker/src/main')).work());
addAdminCommands(program);

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

await program.parseAsync().catch((error: unknown) => {
  const failure =
    error instanceof SeismoError ? error : new SeismoError(500, 'INTERNAL_ERROR', messageOf(error));
  const lines = `seismo: ${failure.message}`.split('\n').map(printable);
  process.stderr.write(`${lines.join('\n')}\n`, () => {
    // A command that started this process in the background is waiting for the reason.
    if (process.connected) process.send?.(failure.toJSON(), () => process.exit(1));
    else process.exit(1);
  });
});
