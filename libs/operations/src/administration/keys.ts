import * as z from 'zod';
import { createKey as storeKey } from '@seismo/access/keys';
import { SCOPES } from '@seismo/access/principal';
import { compareText } from '@seismo/common/collections';
import { notFound } from '@seismo/common/errors';
import { defineOperation, text, WORKSPACE_INPUT } from '../operation';

const apiKey = z
  .object({
    id: z.string(),
    workspace: z.string(),
    name: z.string().nullable(),
    scopes: z.array(z.string()),
    createdAt: z.string(),
  })
  .meta({ title: 'ApiKey' });

export const createKey = defineOperation({
  name: 'create_key',
  description: 'Creates a key for one workspace. Only its hash is stored, so it is shown this once.',
  scope: 'operator',
  writes: true,
  http: { method: 'post', path: '/keys' },
  input: z.strictObject({
    scopes: z.array(z.enum(SCOPES)).min(1),
    name: text(100).optional(),
    ...WORKSPACE_INPUT,
  }),
  output: z.object({ ...apiKey.shape, key: z.string() }),
  run: ({ scopes, name }, { records, workspace }) => storeKey(records, workspace, [...new Set(scopes)], name),
});

export const listKeys = defineOperation({
  name: 'list_keys',
  description: "Lists a workspace's keys, without their secrets.",
  scope: 'operator',
  http: { method: 'get', path: '/keys' },
  input: z.strictObject(WORKSPACE_INPUT),
  output: z.object({ keys: z.array(apiKey) }),
  run: async (_, { records, workspace }) => ({
    keys: (await records.find('ApiKey', { workspace })).sort((a, b) => compareText(a.createdAt, b.createdAt)),
  }),
});

export const revokeKey = defineOperation({
  name: 'revoke_key',
  description: 'Revokes a key at once.',
  scope: 'operator',
  writes: true,
  http: { method: 'delete', path: '/keys/:id' },
  input: z.strictObject({ id: text(64), ...WORKSPACE_INPUT }),
  output: z.object({ revoked: z.string() }),
  async run({ id }, { records, workspace }) {
    const [key] = await records.find('ApiKey', { id, workspace });
    if (!key) throw notFound('KEY_NOT_FOUND', `The workspace ${workspace} has no key with the id ${id}.`);
    await records.remove('ApiKey', { id });
    return { revoked: id };
  },
});
