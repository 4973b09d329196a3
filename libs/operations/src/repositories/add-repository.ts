import * as z from 'zod';
import { operatorOnly } from '@seismo/access/principal';
import { SeismoError } from '@seismo/common/errors';
import type { Source } from '@seismo/graph/record-schema';
import { checkBranchName, parseLocation, type Location } from '@seismo/source/location';
import { identify } from '@seismo/source/revisions';
import { createSource } from '@seismo/sync/registrations';
import { followsBranch, headIdOf, requestIndex } from '@seismo/sync/requests';
import { defineOperation, text, WORKSPACE_INPUT, type Call } from '../operation';
import { refuseIfStopped } from './reindex';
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
    rebuild: z
      .boolean()
      .default(false)
      .describe('Write the whole index again, even for the same commit. For the operator.'),
    ...WORKSPACE_INPUT,
  }),
  output: z.object({
    workspace: z.string(),
    repository: repositoryDetails,
    isDefaultBranch: z.boolean().describe('Whether this index answers calls that name no branch.'),
  }),
  async run({ location: given, name, branch, rebuild }, call) {
    const { records, workspace, hosts } = call;
    const isOperator = call.principal.kind === 'operator';
    const location = parseLocation(given);
    if (!isOperator) checkAllowed(location, rebuild, call);
    const sources = await records.find('Source', { workspace });
    const known = sources.find(({ address }) => isSamePlace(address, location.address));
    const origin = await hosts.originOf({
      connectionId: null,
      ...known,
      address: location.address,
      trusted: isOperator || Boolean(known?.trusted),
    });
    const source = await register(
      call,
      sources,
      await identify(origin, branch && checkBranchName(branch)),
      name,
    );

    // A repository's first index is its default, whichever branch that is of.
    const main = await records.get('Head', headIdOf(source.id));
    const isDefault = !main || !branch || followsBranch(main, branch);
    if (!isOperator)
      refuseIfStopped(isDefault ? main : await records.get('Head', headIdOf(source.id, branch)));
    const head = await requestIndex(call, source, {
      isDefault,
      // Only the operator changes which branch a repository's default index follows.
      ...((isOperator || !main || !isDefault) && { branch: branch ?? null }),
      ...(isOperator && { failures: 0 }),
      ...(rebuild && { rebuild }),
    });
    return { workspace, repository: detailsOf({ source, head }), isDefaultBranch: isDefault };
  },
});

function checkAllowed(location: Location, rebuild: boolean, { config }: Call): void {
  if (location.kind === 'local') throw operatorOnly('index a local path');
  if (rebuild) throw operatorOnly('force a full index');
  const origin = `${location.protocol}://${location.host}`;
  const allowed = config.gitHosts.some(
    (entry) => (entry.includes('://') ? entry : `https://${entry}`) === origin,
  );
  if (!allowed) throw operatorOnly(`index ${origin}, which is not in SEISMO_GIT_HOSTS`);
}

const bare = (address: string) => (address.startsWith('/') ? address : address.replace(/(?:\.git)?\/*$/, ''));
const isSamePlace = (one: string, other: string) => bare(one) === bare(other);

/** An address keeps its repository, and a name cannot be taken from another address by accident. */
async function register(
  call: Call,
  sources: Source[],
  found: { address: string; name: string },
  givenName?: string,
): Promise<Source> {
  const { records, workspace } = call;
  const isOperator = call.principal.kind === 'operator';
  const { address } = found;
  const name =
    givenName ?? sources.find((source) => isSamePlace(source.address, address))?.name ?? found.name;
  // Identifying it was its first check.
  const lastCheck = { request: null, at: new Date().toISOString(), error: null };
  const source =
    sources.find((known) => known.name.toLowerCase() === name.toLowerCase()) ??
    (await createSource(records, { workspace, name, address, trusted: isOperator, lastCheck }, sources));

  const mayMove = isOperator && !source.connectionId;
  if (!isSamePlace(source.address, address) && !(givenName && mayMove)) {
    const fix = mayMove ? `, or --name ${name} to index it from here instead of ${source.address}` : '';
    throw new SeismoError(
      409,
      'NAME_TAKEN',
      `${name} is already indexed from another place. Give another name${fix}.`,
    );
  }
  if (!mayMove || (source.trusted && source.address === address)) return source;
  await records.update('Source', source.id, { address, trusted: true });
  return { ...source, address, trusted: true };
}
