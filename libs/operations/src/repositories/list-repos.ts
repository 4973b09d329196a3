import * as z from 'zod';
import { defineOperation, PAGED_INPUT, PAGED_OUTPUT } from '../operation';
import { REPOSITORY_INPUT, withView } from '../view';
import { detailsOf, repositoryDetails } from './repository-status';

export const listRepos = defineOperation({
  name: 'list_repos',
  description:
    'Lists the repositories that a search covers, with the status and commit of each index. ' +
    'Only a ready repository answers. Compare lastCommitSha with your HEAD before trusting that something is absent.',
  scope: 'knowledge:read',
  tool: true,
  http: { method: 'get', path: '/code-intel/repositories' },
  input: z.strictObject({ ...REPOSITORY_INPUT, ...PAGED_INPUT }),
  output: z.object({ repositories: z.array(repositoryDetails), ...PAGED_OUTPUT }),
  paged: ['repositories'],
  run: (input, call) =>
    withView(call, input, async ({ repositories }) => ({
      repositories: repositories.map(detailsOf),
      truncated: false,
    })),
});
