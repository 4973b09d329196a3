import { log } from '@seismo/common/log';
import type { Connection } from '@seismo/graph/record-schema';
import { externalIdOf, type Hosts } from './hosts/hosts';
import { createSource, removeSource, type Stores } from './registrations';
import { requestCheck } from './requests';

/** Makes a workspace's repositories match an account's. Whatever a webhook said, the host's listing decides. */
export async function checkAccount(stores: Stores, hosts: Hosts, connection: Connection): Promise<void> {
  const { records } = stores;
  const { id: connectionId, workspace, kind } = connection;
  const {
    state,
    name: account,
    id: accountId,
    installationId = null,
    repositories,
  } = await hosts.read(connection);
  await records.update('Connection', connectionId, { state, account, accountId, installationId });
  // A suspension is meant to pass, so the indexes keep serving, and stop following.
  if (state === 'suspended') return;

  const listed = new Map(repositories.map((repository) => [externalIdOf(kind, repository.id), repository]));
  for (const source of await records.find('Source', { connectionId })) {
    const repository = listed.get(source.externalId ?? '');
    const { name, address } = repository ?? source;
    const hasMoved = name !== source.name || address !== source.address;
    if (!repository) await removeSource(stores, source.id);
    else if (hasMoved) await records.update('Source', source.id, { name, address });
    if (repository && (hasMoved || connection.state !== 'active'))
      await requestCheck(stores, 'Source', source.id);
  }

  const sources = await records.find('Source', { workspace });
  for (const [externalId, { name, address }] of listed) {
    if (sources.some((source) => source.externalId === externalId)) continue;
    const namesake = sources.find((source) => source.name.toLowerCase() === name.toLowerCase());
    if (namesake) {
      log('warn', 'A repository of that name is already indexed from another place', { workspace, name });
      continue;
    }
    const source = await createSource(
      records,
      { workspace, name, address, trusted: true, connectionId, externalId },
      sources,
    );
    await requestCheck(stores, 'Source', source.id);
  }
}
