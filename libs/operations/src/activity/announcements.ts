import * as z from 'zod';
import { compareText } from '@seismo/common/collections';
import type { Source } from '@seismo/graph/record-schema';
import { DAY_MS } from '@seismo/sync/activity';
import type { Call } from '../operation';
import { REPOSITORY_FIELDS } from '../repositories/repository-status';

export const PATHS_SHOWN = 10;

export const announcement = z
  .object({
    ...REPOSITORY_FIELDS,
    who: z.string().describe("The name of the caller's key."),
    isYou: z.boolean().describe('It came with your own key, perhaps from another agent.'),
    branch: z.string().nullable(),
    paths: z.array(z.string()).describe('Empty when no paths were announced.'),
    pathCount: z.int(),
    startedAt: z.string(),
  })
  .meta({ title: 'Announcement' });

/** Whether one path is the other, its ending, or a folder that holds it. */
export function overlaps(one: string, other: string): boolean {
  const [a, b] = [one, other].map((path) => `/${path.replace(/^\.$|\/$/, '')}/`.replace('//', '/')) as [
    string,
    string,
  ];
  return a.includes(b) || b.includes(a);
}

/** Work announced in the last day. With no paths announced, it may touch any. */
export async function announcedWork(
  call: Call,
  sources: readonly Source[],
  paths: string[],
  since: number,
  except?: string,
) {
  const { records, workspace, principal } = call;
  const names = new Map(sources.map(({ id, name }) => [id, name]));
  const sessions = await records.find('Session', { workspace });
  return sessions
    .filter(
      ({ id, startedAt }) => id !== except && Date.parse(startedAt) >= Math.max(since, Date.now() - DAY_MS),
    )
    .sort((a, b) => compareText(b.startedAt, a.startedAt))
    .flatMap(({ sourceId, who, callerId, branch, paths: own, startedAt }): z.infer<typeof announcement>[] => {
      const repoFullName = names.get(sourceId);
      const shared = own.filter(
        (path) => paths.length === 0 || paths.some((wanted) => overlaps(path, wanted)),
      );
      if (!repoFullName || (own.length > 0 && shared.length === 0)) return [];
      const touched = { paths: shared.slice(0, PATHS_SHOWN), pathCount: shared.length };
      return [
        {
          repositoryId: sourceId,
          repoFullName,
          who,
          isYou: callerId === principal.id,
          branch,
          ...touched,
          startedAt,
        },
      ];
    });
}
