import { createAppAuth } from '@octokit/auth-app';
import { Octokit as Core } from '@octokit/core';
import { paginateRest } from '@octokit/plugin-paginate-rest';
import type { Config } from '@seismo/common/config';
import {
  basicAuthorization,
  HOST_TIMEOUT_MS,
  notConfigured,
  type Account,
  type CodeHost,
  type HostedRepository,
} from './code-host';

const Octokit = Core.plugin(paginateRest);
const PAGE = { per_page: 100 };

const client = (baseUrl: string, options: object) => {
  const timed: typeof fetch = (url, init) =>
    fetch(url, { ...init, signal: AbortSignal.timeout(HOST_TIMEOUT_MS) });
  return new Octokit({ baseUrl, request: { fetch: timed }, ...options });
};

const hosted = (repository: {
  id: number | bigint;
  full_name: string;
  clone_url?: string;
}): HostedRepository => ({
  id: Number(repository.id),
  name: repository.full_name,
  address: repository.clone_url ?? '',
});

export function githubApp({ github: { apiUrl, appId, privateKey } }: Config): CodeHost {
  if (!appId || !privateKey) throw notConfigured('SEISMO_GITHUB_APP_ID and SEISMO_GITHUB_PRIVATE_KEY');
  const app = client(apiUrl, { authStrategy: createAppAuth, auth: { appId, privateKey } });
  // The library keeps each token until shortly before it expires.
  const tokenOf = async (installationId: number | null) => {
    const request = {
      type: 'installation',
      installationId,
      permissions: { contents: 'read', metadata: 'read' },
    };
    return ((await app.auth(request)) as { token: string }).token;
  };
  const loginOf = ({ account }: { account: object | null }) =>
    account && 'login' in account ? String(account.login) : '';

  return {
    async read({ account, accountId }): Promise<Account> {
      const installations = await app.paginate('GET /app/installations', PAGE);
      // By the account's id, which survives both a rename and a new installation.
      const installation = installations.find((found) =>
        accountId === null
          ? loginOf(found).toLowerCase() === account.toLowerCase()
          : Number(found.account?.id) === accountId,
      );
      if (!installation) return { state: 'removed', id: accountId, name: account, repositories: [] };
      const identity = {
        id: Number(installation.account?.id),
        name: loginOf(installation),
        installationId: Number(installation.id),
      };
      if (installation.suspended_at) return { ...identity, state: 'suspended', repositories: [] };
      const asInstallation = client(apiUrl, { auth: await tokenOf(identity.installationId) });
      const repositories = await asInstallation.paginate('GET /installation/repositories', PAGE);
      return { ...identity, state: 'active', repositories: repositories.map(hosted) };
    },
    authorization: async ({ installationId }) =>
      basicAuthorization('x-access-token', await tokenOf(installationId)),
  };
}

export function githubToken({ github: { apiUrl, token } }: Config): CodeHost {
  if (!token) throw notConfigured('SEISMO_GITHUB_TOKEN');
  const octokit = client(apiUrl, { auth: token });
  return {
    async read({ account, accountId }) {
      const { data: owner } = await (accountId === null
        ? octokit.request('GET /users/{username}', { username: account })
        : octokit.request('GET /user/{account_id}', { account_id: accountId }));
      // Only the token's own listing shows a user's private repositories.
      const repositories = await (owner.type === 'Organization'
        ? octokit.paginate('GET /orgs/{org}/repos', { org: owner.login, ...PAGE })
        : octokit.paginate('GET /user/repos', PAGE));
      const owned = repositories.filter((repository) => repository.owner.id === owner.id);
      return { state: 'active', id: Number(owner.id), name: owner.login, repositories: owned.map(hosted) };
    },
    authorization: async () => basicAuthorization('x-access-token', token),
  };
}
