import * as z from 'zod';
import { stableId } from '@seismo/common/ids';
import { asRepositoryPath } from '@seismo/search/query';
import { listed, NAMES } from '../names';
import { defineOperation, text, WORKSPACE_INPUT } from '../operation';
import { repositoryStatus, statusOf } from '../repositories/repository-status';
import { sourceNamed, withView } from '../view';
import { announcedWork, announcement } from './announcements';

const GUIDE = [
  'You know a path, a name or only the behaviour: search_code. Read all its hits before you choose, and do not reword the question.',
  'You are about to change a file or an exported symbol: blast_radius.',
  'You need tables and columns: get_data_model.',
  'You know an exact string, such as a setting or an error text: grep.',
  'You are about to edit something shared: changes says who else is in it.',
  'You have pushed a branch: code_reindex, then pass branch to the other tools.',
];

export const sessionStart = defineOperation({
  name: 'session_start',
  description:
    'Call it when you begin work in a repository. It tells others which branch and paths you are on, ' +
    'tells you who else is there, and returns a short guide to the tools.',
  scope: 'knowledge:read',
  tool: true,
  writes: true,
  http: { method: 'post', path: '/sessions' },
  input: z.strictObject({
    repo: text(2000),
    branch: text(250).optional().describe('The branch that you work on. It need not be indexed.'),
    paths: NAMES.describe('The files or folders that you expect to change.'),
    ...WORKSPACE_INPUT,
  }),
  output: z.object({
    project: z.object({ id: z.string(), name: z.string(), orgId: z.string() }).meta({ title: 'Project' }),
    repositories: z.array(repositoryStatus).describe('Its default index, once it has one.'),
    others: z.array(announcement).describe('Who else has announced work on these paths.'),
    guide: z.array(z.string()),
  }),
  async run({ repo, branch = null, paths: given }, call) {
    const { records, workspace, principal } = call;
    const source = await sourceNamed(call, { repo });
    const paths = listed(given).map(asRepositoryPath);
    const id = stableId(principal.id, source.id, branch ?? '');
    const news = { paths, startedAt: new Date().toISOString() };
    if (!(await records.update('Session', id, news))) {
      await records.ensure('Session', {
        id,
        workspace,
        sourceId: source.id,
        callerId: principal.id,
        who: principal.name,
        branch,
        ...news,
      });
    }
    const others = await announcedWork(call, [source], paths, 0, id);
    const repositories = await withView(call, { repositoryId: source.id }, async (view) =>
      view.repositories.map(statusOf),
    );
    return {
      project: { id: source.id, name: source.name, orgId: workspace },
      repositories,
      others: others.slice(0, 20),
      guide: GUIDE,
    };
  },
});
