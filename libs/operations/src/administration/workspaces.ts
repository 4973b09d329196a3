import * as z from 'zod';
import { defineOperation } from '../operation';

export const createWorkspace = defineOperation({
  name: 'create_workspace',
  description: 'Adds a workspace, unless it exists. Nothing in one workspace can be seen from another.',
  scope: 'operator',
  writes: true,
  http: { method: 'post', path: '/workspaces' },
  input: z.strictObject({
    name: z
      .string()
      .regex(/^[a-z0-9][a-z0-9_.-]{0,63}$/i, 'Use up to 64 letters, digits, dots, dashes and underscores'),
  }),
  output: z.object({ name: z.string(), createdAt: z.string() }),
  async run({ name }, { records }) {
    const { createdAt } = await records.ensure('Workspace', {
      id: name,
      createdAt: new Date().toISOString(),
    });
    return { name, createdAt };
  },
});
