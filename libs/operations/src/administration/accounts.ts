import * as z from 'zod';
import { notFound } from '@seismo/common/errors';
import { stableId } from '@seismo/common/ids';
import { CONNECTION_KINDS, type Connection } from '@seismo/graph/record-schema';
import { connectionJob } from '@seismo/sync/job-keys';
import { requestCheck } from '@seismo/sync/requests';
import { defineOperation, text, WORKSPACE_INPUT } from '../operation';

const connection = z
  .object({
    id: z.string(),
    kind: z.enum(CONNECTION_KINDS),
    account: z.string(),
    state: z.enum(['active', 'suspended', 'removed']),
    checkedAt: z.string().nullable(),
    error: z.string().nullable(),
  })
  .meta({ title: 'HostAccount' });

const shown = ({ id, kind, account, state, lastCheck }: Connection): z.infer<typeof connection> => ({
  id,
  kind,
  account,
  state,
  checkedAt: lastCheck?.at ?? null,
  error: lastCheck?.error ?? null,
});

export const addAccount = defineOperation({
  name: 'add_account',
  description: 'Indexes every repository of a GitHub account or a GitLab group, now and as they come and go.',
  scope: 'operator',
  writes: true,
  http: { method: 'post', path: '/accounts' },
  input: z.strictObject({ kind: z.enum(CONNECTION_KINDS), account: text(250), ...WORKSPACE_INPUT }),
  output: z.object({ account: connection, repositories: z.int() }),
  async run({ kind, account }, call) {
    const { records, workspace, hosts } = call;
    const found = await hosts.read({ kind, account, accountId: null });
    if (found.state === 'removed')
      throw notFound('ACCOUNT_NOT_FOUND', `The GitHub App is not installed on ${account}. Install it first.`);
    const stored = await records.ensure('Connection', {
      id: stableId(workspace, kind, String(found.id)),
      workspace,
      kind,
      account: found.name,
      accountId: found.id,
      installationId: found.installationId ?? null,
      state: found.state,
      checkRequested: null,
      lastCheck: null,
    });
    await requestCheck(call, 'Connection', stored.id);
    return { account: shown(stored), repositories: found.repositories.length };
  },
});

export const listAccounts = defineOperation({
  name: 'list_accounts',
  description: "Lists a workspace's GitHub accounts and GitLab groups.",
  scope: 'operator',
  http: { method: 'get', path: '/accounts' },
  input: z.strictObject(WORKSPACE_INPUT),
  output: z.object({ accounts: z.array(connection) }),
  run: async (_, { records, workspace }) => ({
    accounts: (await records.find('Connection', { workspace })).map(shown),
  }),
});

export const removeAccount = defineOperation({
  name: 'remove_account',
  description: 'Removes an account and the indexes of its repositories.',
  scope: 'operator',
  writes: true,
  http: { method: 'delete', path: '/accounts/:id' },
  input: z.strictObject({ id: text(64), ...WORKSPACE_INPUT }),
  output: z.object({ removed: z.string() }),
  async run({ id }, { records, jobs, workspace }) {
    const [found] = await records.find('Connection', { id, workspace });
    if (!found)
      throw notFound('ACCOUNT_NOT_FOUND', `The workspace ${workspace} has no account with the id ${id}.`);
    await records.remove('Connection', { id });
    await jobs.add(connectionJob(id));
    return { removed: found.account };
  },
});
