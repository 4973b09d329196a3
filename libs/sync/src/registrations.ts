import { stableId } from '@seismo/common/ids';
import type { Source } from '@seismo/graph/record-schema';
import type { Records } from '@seismo/graph/records';
import type { JobQueue } from '@seismo/jobs/job-queue';
import { sourceJob } from './job-keys';

export interface Stores {
  records: Records;
  jobs: JobQueue;
}

type NewSource = Pick<Source, 'workspace' | 'name' | 'address' | 'trusted'> & Partial<Source>;

/** Its id comes from its name, so that both modes agree, unless a renamed repository still has that id. */
export function createSource(
  records: Records,
  fields: NewSource,
  existing: readonly Source[],
): Promise<Source> {
  let id = stableId(fields.workspace, fields.name.toLowerCase());
  while (existing.some((source) => source.id === id)) id = stableId(id);
  const blank = {
    connectionId: null,
    externalId: null,
    checkRequested: null,
    lastCheck: null,
    reindexedAt: null,
  };
  return records.ensure('Source', { ...blank, ...fields, id });
}

/** The repository stops answering at once; its job then frees the stores. */
export async function removeSource({ records, jobs }: Stores, id: string): Promise<void> {
  await records.remove('Source', { id });
  await jobs.add(sourceJob(id));
}
