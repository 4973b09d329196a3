import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { operatorOnly } from '@seismo/access/principal';
import { SeismoError } from '@seismo/common/errors';
import { stableId } from '@seismo/common/ids';
import type { Head, Source } from '@seismo/graph/record-schema';
import { checkBranchName, parseLocation, type Location } from '@seismo/source/location';
import { identify } from '@seismo/source/revisions';
import { defineOperation, text, WORKSPACE_INPUT, type Call } from '../operation';
import { detailsOf, repositoryDetails } from './repository-status';

export const addRepository = defineOperation({
  name: 'add_repository',
  description:
    'Adds a repository, or updates one that is there, and queues its index. list_repos shows the progress.',
  scope: 'index:write',
  writes: true,
  http: { method: 'post', path: '/code-intel/repositories' },
  input: z.strictObject({
    location: z
      .string()
      .min(1)
      .max(2000)
      .describe("A git URL, or an absolute path on the service's machine."),
    name: text(200)
      .regex(/^[^\s/]+(?:\/[^\s/]+)+$/, 'Use the form OWNER/NAME')
      .optional(),
    branch: text(250).optional(),
    rebuild: z.boolean().default(false).describe('Write the whole index again, even for the same commit.'),
    ...WORKSPACE_INPUT,
  }),
  output: z.object({
    repository: repositoryDetails,
    isDefaultBranch: z.boolean().describe('Whether this index answers calls that name no branch.'),
  }),
  async run({ location: given, name, branch, rebuild }, call) {
    const location = parseLocation(given);
    checkAllowed(location, call);
    const found = await identify(location, branch && checkBranchName(branch));
    const source = await register(call, found, name);
    const head = await request(call, source, branch, rebuild);
    return { repository: detailsOf({ source, head }), isDefaultBranch: head.isDefault };
  },
});

function checkAllowed(location: Location, { principal, config }: Call): void {
  if (principal.kind === 'operator') return;
  if (location.kind === 'local') throw operatorOnly('index a local path');
  const { protocol, host } = location;
  const allowed = config.gitHosts.some(
    (entry) => (entry.includes('://') ? entry : `https://${entry}`) === `${protocol}://${host}`,
  );
  if (!allowed) throw operatorOnly(`index ${protocol}://${host}, which is not in SEISMO_GIT_HOSTS`);
}

/** An address keeps its repository, and a name cannot be taken from another address by accident. */
async function register(
  call: Call,
  found: { address: string; name: string },
  givenName?: string,
): Promise<Source> {
  const { records, workspace, principal } = call;
  const { address } = found;
  const sources = await records.find('Source', { workspace });
  const atAddress = sources.find((source) => source.address === address);
  const name = givenName ?? atAddress?.name ?? found.name;
  const id = stableId(workspace, name.toLowerCase());
  const source =
    sources.find((known) => known.id === id) ??
    (await records.ensure('Source', { id, workspace, name, address }));
  if (source.address === address) return source;

  const sameRemote = source.address.replace(/(?:\.git)?\/*$/, '') === address.replace(/(?:\.git)?\/*$/, '');
  if (!sameRemote && !(givenName && principal.kind === 'operator')) {
    const fix =
      principal.kind === 'operator'
        ? `, or --name ${name} to index it from here instead of ${source.address}`
        : '';
    throw new SeismoError(
      409,
      'NAME_TAKEN',
      `${name} is already indexed from another place. Give another name${fix}.`,
    );
  }
  await records.update('Source', id, { address });
  return { ...source, address };
}

/** A repository's first index is its default, whichever branch that is of. */
async function request(
  { records, jobs }: Call,
  source: Source,
  branch: string | undefined,
  rebuild: boolean,
): Promise<Head> {
  const defaultId = stableId(source.id);
  const known = await records.get('Head', defaultId);
  const isDefault = !known || !branch || branch === (known.branch ?? known.published?.branch);
  const id = isDefault ? defaultId : stableId(source.id, branch);
  const wanted = { requested: randomUUID(), branch: branch ?? null, ...(rebuild && { rebuild }) };
  const head = await records.ensure('Head', {
    id,
    workspace: source.workspace,
    sourceId: source.id,
    isDefault,
    published: null,
    stamp: 0,
    stampedAt: null,
    completed: null,
    rebuild: false,
    lastRun: null,
    ...wanted,
  });
  if (head.requested !== wanted.requested) await records.update('Head', id, wanted);
  await jobs.add(source.id);
  return { ...head, ...wanted };
}
