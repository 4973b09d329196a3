import { z } from 'zod';
import { defineOperation, text, WORKSPACE_INPUT } from '../operation';
import { selectSources } from '../view';

export const removeRepository = defineOperation({
  name: 'remove_repository',
  description: 'Removes a repository and all its indexes.',
  scope: 'operator',
  writes: true,
  http: { method: 'delete', path: '/code-intel/repositories/:repositoryId' },
  input: z.strictObject({ repositoryId: text(64), ...WORKSPACE_INPUT }),
  output: z.object({ removed: z.array(z.string()) }),
  async run(input, { records, jobs, workspace }) {
    const sources = selectSources(await records.find('Source', { workspace }), input);
    for (const { id } of sources) {
      await records.remove('Head', { sourceId: id });
      await records.remove('Source', { id });
      await jobs.add(id);
    }
    return { removed: sources.map(({ name }) => name) };
  },
});
