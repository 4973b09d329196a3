import * as z from 'zod';
import { SeismoError } from '@seismo/common/errors';
import { removeSource } from '@seismo/sync/registrations';
import { defineOperation, text, WORKSPACE_INPUT } from '../operation';
import { sourceNamed } from '../view';

export const removeRepository = defineOperation({
  name: 'remove_repository',
  description: 'Removes a repository and all its indexes.',
  scope: 'operator',
  writes: true,
  http: { method: 'delete', path: '/code-intel/repositories/:repo' },
  input: z.strictObject({ repo: text(2000).describe('Its id or name.'), ...WORKSPACE_INPUT }),
  output: z.object({ removed: z.string() }),
  async run(input, call) {
    const { id, name, connectionId } = await sourceNamed(call, input);
    if (connectionId) {
      throw new SeismoError(
        409,
        'REPOSITORY_CONNECTED',
        `${name} would come back with its account. Take it out on the host, or remove the account.`,
      );
    }
    await removeSource(call, id);
    return { removed: name };
  },
});
