import * as z from 'zod';
import { compareText } from '@seismo/common/collections';
import { statement } from '@seismo/graph/statements';
import { defineOperation } from '../operation';
import { REPOSITORY_INPUT, repositoryFields, withView } from '../view';
import { REPOSITORY_FIELDS } from './repository-status';

const warning = z
  .object({ ...REPOSITORY_FIELDS, filePath: z.string(), message: z.string() })
  .meta({ title: 'IndexWarning' });

export const listWarnings = defineOperation({
  name: 'list_warnings',
  description: 'Lists every file or folder that was skipped or would not parse, with the reason.',
  scope: 'knowledge:read',
  http: { method: 'get', path: '/code-intel/warnings' },
  input: z.strictObject(REPOSITORY_INPUT),
  output: z.object({ warnings: z.array(warning) }),
  run: (input, call) =>
    withView(call, input, async (view) => {
      type Row = { scope: string; filePath: string; message: string };
      const rows = await call.graph.read<Row>(statement('code/warnings', { scopes: view.scopes }));
      const warnings = rows.map(({ scope, ...rest }) => ({ ...repositoryFields(view, scope), ...rest }));
      const order = (entry: (typeof warnings)[number]) =>
        `${entry.repoFullName}\0${entry.filePath}\0${entry.message}`;
      return { warnings: warnings.sort((a, b) => compareText(order(a), order(b))) };
    }),
});
