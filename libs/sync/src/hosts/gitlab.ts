import { Groups } from '@gitbeaker/rest';
import type { Config } from '@seismo/common/config';
import { basicAuthorization, HOST_TIMEOUT_MS, notConfigured, type CodeHost } from './code-host';

export function gitlab({ gitlab: { url, token } }: Config): CodeHost {
  if (!token) throw notConfigured('SEISMO_GITLAB_TOKEN');
  const groups = new Groups({ host: url, token, queryTimeout: HOST_TIMEOUT_MS });
  return {
    async read({ account, accountId }) {
      const group = await groups.show(accountId ?? account);
      const projects = await groups.allProjects(group.id, {
        includeSubgroups: true,
        withShared: false,
        perPage: 100,
      });
      const repositories = projects.map((project) => ({
        id: project.id,
        name: String(project.path_with_namespace),
        address: String(project.http_url_to_repo),
      }));
      return { state: 'active', id: group.id, name: String(group.full_path), repositories };
    },
    authorization: async () => basicAuthorization('oauth2', token),
  };
}
