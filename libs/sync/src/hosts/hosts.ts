import type { Config } from '@seismo/common/config';
import { messageOf, SeismoError } from '@seismo/common/errors';
import type { Connection, Source } from '@seismo/graph/record-schema';
import type { Records } from '@seismo/graph/records';
import type { Origin } from '@seismo/source/revisions';
import { basicAuthorization, type Account, type CodeHost } from './code-host';

type Kind = Connection['kind'];

// Loaded at first use: most services need none of their clients.
const HOSTS: Record<Kind, (config: Config) => Promise<CodeHost>> = {
  'github-app': async (config) => (await import('./github')).githubApp(config),
  github: async (config) => (await import('./github')).githubToken(config),
  gitlab: async (config) => (await import('./gitlab')).gitlab(config),
};

/** The id under which a host's repository is found again when its webhook arrives. */
export const externalIdOf = (kind: Kind, id: number): string => `${kind.replace('-app', '')}:${id}`;

/** The only holder of hosts' credentials. They come from the environment and are never stored. */
export class Hosts {
  private readonly opened = new Map<Kind, CodeHost>();

  constructor(
    private readonly config: Config,
    private readonly records: Records,
  ) {}

  read(connection: Pick<Connection, 'kind' | 'account' | 'accountId'>): Promise<Account> {
    return this.using(connection.kind, (host) => host.read(connection));
  }

  async originOf({
    address,
    connectionId,
    trusted,
  }: Pick<Source, 'address' | 'connectionId' | 'trusted'>): Promise<Origin> {
    const connection = connectionId ? await this.records.get('Connection', connectionId) : undefined;
    if (connection)
      return {
        address,
        authorization: await this.using(connection.kind, (host) => host.authorization(connection)),
      };
    // The operator's credentials must not open a private repository to whoever can name its URL.
    const { origin } = URL.parse(address) ?? {};
    const credentials = trusted
      ? this.config.gitCredentials.find((entry) => entry.origin === origin)
      : undefined;
    return {
      address,
      authorization: credentials && basicAuthorization(credentials.user, credentials.secret),
    };
  }

  private async using<T>(kind: Kind, use: (host: CodeHost) => Promise<T>): Promise<T> {
    const host = this.opened.get(kind) ?? (await HOSTS[kind](this.config));
    this.opened.set(kind, host);
    // Only the message is kept: these clients' errors carry the request, with its token.
    return use(host).catch((error: unknown) => {
      throw new SeismoError(502, 'HOST_FAILED', `The request to ${kind} failed: ${messageOf(error)}`);
    });
  }
}
