import { SeismoError } from '@seismo/common/errors';
import type { Connection } from '@seismo/graph/record-schema';

export interface HostedRepository {
  /** The host's own id, which outlasts renames and transfers. */
  id: number;
  name: string;
  address: string;
}

export interface Account {
  state: 'active' | 'suspended' | 'removed';
  /** The host's id of the user, organisation or group. */
  id: number | null;
  name: string;
  installationId?: number;
  repositories: HostedRepository[];
}

/** What Seismo asks of GitHub or GitLab. */
export interface CodeHost {
  /** The account as it is now, with every repository that can be read. */
  read(connection: Pick<Connection, 'account' | 'accountId'>): Promise<Account>;
  /** The HTTP Authorization value for git. */
  authorization(connection: Connection): Promise<string>;
}

export const HOST_TIMEOUT_MS = 60_000;

export const basicAuthorization = (user: string, secret: string): string =>
  `Basic ${Buffer.from(`${user}:${secret}`).toString('base64')}`;

export const notConfigured = (variables: string) =>
  new SeismoError(422, 'HOST_NOT_CONFIGURED', `Set ${variables} for the service, and start it again.`);
