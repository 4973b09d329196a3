import { createHmac, generateKeyPairSync, randomInt, randomUUID, verify } from 'node:crypto';
import { gitHandler, httpServer } from './git-host';
import type { Repository } from './repository';

const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
// Fewer than any client asks for, so that every listing has pages.
const PAGE_SIZE = 2;

export const SECRETS = {
  personal: 'ghp_personal',
  gitlab: 'glpat-group',
  webhook: 'hook-secret',
  installation: `ghs_7_${'x'.repeat(500)}`,
};

function isAppToken(authorization = ''): boolean {
  const [header, claims, signature] = authorization.replace(/^bearer /i, '').split('.');
  if (
    !signature ||
    !verify('sha256', Buffer.from(`${header}.${claims}`), publicKey, Buffer.from(signature, 'base64url'))
  )
    return false;
  const { iss, exp } = JSON.parse(Buffer.from(claims, 'base64url').toString());
  return String(iss) === '7' && exp * 1000 <= Date.now() + 600_000;
}

/** A self-hosted GitHub and GitLab with one account, `acme`: their documented routes, and real git behind a token. */
export async function codeHost() {
  const accountId = randomInt(2 ** 30);
  const state = {
    installed: true,
    suspended: false,
    repositories: [] as { id: number; name: string; repository: Repository }[],
  };
  const users = [`x-access-token:${SECRETS.personal}`, `oauth2:${SECRETS.gitlab}`];
  const serveGit = gitHandler(
    (name) => state.repositories.find((entry) => entry.name === name)?.repository,
    (credentials) =>
      users.includes(credentials) ||
      (!state.suspended && credentials === `x-access-token:${SECRETS.installation}`),
  );

  const server = await httpServer((request, response, url) => {
    if (!url.pathname.startsWith('/api/')) return serveGit(request, response, url);
    const { authorization = '', 'private-token': gitlabToken } = request.headers;
    const reply = (status: number, body: unknown, headers = {}) =>
      response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify(body));
    const paged = (items: object[], wrap = (page: object[]): unknown => page) => {
      const page = Number(url.searchParams.get('page') ?? 1);
      url.searchParams.set('page', String(page + 1));
      const link = page * PAGE_SIZE < items.length ? { link: `<${url}>; rel="next"` } : {};
      return reply(200, wrap(items.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)), link);
    };
    const owner = { id: accountId, login: 'acme', type: 'Organization' };
    const address = (name: string) => `${url.origin}/${name}.git`;
    const onGithub = state.repositories.map(({ id, name }) => ({
      id,
      full_name: name,
      clone_url: address(name),
      owner,
    }));
    const onGitlab = state.repositories.map(({ id, name }) => ({
      id,
      path_with_namespace: name,
      http_url_to_repo: address(name),
    }));
    const installation = {
      id: 42,
      account: owner,
      suspended_at: state.suspended ? new Date().toISOString() : null,
    };
    const routes: [RegExp, boolean, () => unknown][] = [
      [
        /^\/api\/v3\/app\/installations$/,
        isAppToken(authorization),
        () => paged(state.installed ? [installation] : []),
      ],
      [
        /^\/api\/v3\/app\/installations\/42\/access_tokens$/,
        isAppToken(authorization) && !state.suspended,
        () =>
          reply(201, {
            token: SECRETS.installation,
            expires_at: new Date(Date.now() + 3_600_000).toISOString(),
          }),
      ],
      [
        /^\/api\/v3\/installation\/repositories$/,
        authorization.endsWith(SECRETS.installation),
        () => paged(onGithub, (repositories) => ({ total_count: onGithub.length, repositories })),
      ],
      [
        new RegExp(`^/api/v3/(users/acme|user/${accountId})$`),
        authorization.endsWith(SECRETS.personal),
        () => reply(200, owner),
      ],
      [/^\/api\/v3\/orgs\/acme\/repos$/, authorization.endsWith(SECRETS.personal), () => paged(onGithub)],
      [
        new RegExp(`^/api/v4/groups/(acme|${accountId})$`),
        gitlabToken === SECRETS.gitlab,
        () => reply(200, { id: accountId, full_path: 'acme' }),
      ],
      [
        new RegExp(`^/api/v4/groups/${accountId}/projects$`),
        gitlabToken === SECRETS.gitlab,
        () => paged(onGitlab),
      ],
    ];
    const [, allowed, answer] = routes.find(([pattern]) => pattern.test(url.pathname)) ?? [];
    return !answer
      ? reply(404, { message: 'Not Found' })
      : allowed
        ? answer()
        : reply(401, { message: 'Bad credentials' });
  });

  const env = {
    SEISMO_GITHUB_API_URL: `${server.origin}/api/v3`,
    SEISMO_GITHUB_APP_ID: '7',
    SEISMO_GITHUB_PRIVATE_KEY: privateKey.export({ type: 'pkcs1', format: 'pem' }) as string,
    SEISMO_GITHUB_TOKEN: SECRETS.personal,
    SEISMO_GITHUB_WEBHOOK_SECRET: SECRETS.webhook,
    SEISMO_GITLAB_URL: server.origin,
    SEISMO_GITLAB_TOKEN: SECRETS.gitlab,
    SEISMO_GITLAB_WEBHOOK_SECRET: SECRETS.webhook,
  };
  const add = (name: string, repository: Repository) => {
    const entry = { id: randomInt(2 ** 30), name, repository };
    state.repositories.push(entry);
    return entry;
  };
  return { ...server, state, env, add };
}

export function githubDelivery(event: string, payload: object, secret = SECRETS.webhook) {
  const body = JSON.stringify(payload, null, 1);
  const signature = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
  return {
    key: '',
    body,
    headers: { 'x-github-event': event, 'x-github-delivery': randomUUID(), 'x-hub-signature-256': signature },
  };
}

export const gitlabDelivery = (event: string, payload: object, secret = SECRETS.webhook) => ({
  key: '',
  body: payload,
  headers: { 'x-gitlab-event': event, 'x-gitlab-token': secret },
});
