import { statSync } from 'node:fs';
import { get } from 'node:http';
import path from 'node:path';
import { OPERATIONS } from '@seismo/operations/registry';
import { ORBIT } from '../support/orbit';
import { Repository } from '../support/repository';
import { inBothModes, Service } from '../support/service';

inBothModes((mode) => {
  const service = Service.forSuite(mode, {
    SEISMO_ALLOWED_HOSTS: 'seismo.example',
    SEISMO_ALLOWED_ORIGINS: 'https://tools.example',
  });
  const orbit = new Repository('orbit', ORBIT);
  const other = `${service.workspace}-other`;
  const mcpCall = {
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'list_repos', arguments: {} },
  };
  let theirs: any;

  beforeAll(async () => {
    await service.ask('create_workspace', { name: other }, service.token);
    await service.index(orbit);
    const secret = {
      'src/main.ts': "import './app';\nexport class Merger {}\n",
      'src/app.ts': 'export {};',
      'src/spy.ts': "import './main';",
    };
    theirs = await service.index(new Repository('orbit', secret), { org: other });
  });

  test.each([
    ...OPERATIONS.map(({ http }) => [http.method.toUpperCase(), `/v1${http.path}`]),
    ['POST', '/v1/operations/list_repos'],
    ['POST', '/graphql'],
    ['POST', '/mcp'],
  ])('%s %s needs a key with its scope', async (method, route) => {
    const body =
      method !== 'POST' ? undefined : route === '/mcp' ? mcpCall : { query: '{ listRepos { truncated } }' };
    for (const key of ['', 'seismo_unknown']) {
      const { status, headers } = await service.request(method, route, { key, body });
      expect([status, headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
    }
    const refused = await service.request(method, route, {
      key: await service.createKey(['signals:write']),
      body,
    });
    expect(refused.body.errors?.[0].extensions ?? refused.body).toMatchObject({
      statusCode: 403,
      code: expect.stringMatching(/^(insufficient_scope|OPERATOR_ONLY)$/),
    });
  });

  test('MCP names the missing scope in its challenge', async () => {
    const { headers } = await service.request('POST', '/mcp', {
      key: await service.createKey(['index:write']),
      body: mcpCall,
    });
    expect(headers.get('www-authenticate')).toBe('Bearer error="insufficient_scope", scope="knowledge:read"');
  });

  test('a revoked key stops at once', async () => {
    const { id, key } = await service.operate('create_key', { scopes: ['knowledge:read'] });
    expect((await service.ask('list_repos', {}, key)).repositories).toHaveLength(1);
    await service.operate('revoke_key', { id });
    expect(await service.ask('list_repos', {}, key)).toMatchObject({ statusCode: 401 });
  });

  test('no key is stored or logged, and only its user can read the token', async () => {
    expect(
      service.storedText() + service.log + JSON.stringify(await service.operate('list_keys')),
    ).not.toContain(service.key);
    expect(statSync(path.join(service.home, 'service.json')).mode & 0o777).toBe(0o600);
  });

  test('nothing of another workspace shows', async () => {
    expect((await service.operate('search_code', { q: 'Merger', org: other })).results).toHaveLength(1);
    expect((await service.ask('search_code', { q: 'Merger' })).results).toEqual([]);
    const blast = await service.ask('blast_radius', { paths: ['src/main.ts'], symbol: 'Merger' });
    expect(blast).toMatchObject({
      targets: [{ filePath: 'src/main.ts' }],
      unresolved: ['Merger'],
      dependentFiles: [],
    });
    expect(await service.ask('list_repos', { org: other })).toMatchObject({
      statusCode: 404,
      code: 'WORKSPACE_NOT_FOUND',
    });
    expect(await service.ask('list_repos', { repositoryId: theirs.id })).toMatchObject({ statusCode: 404 });
  });

  test.each([
    orbit.path,
    `file://${orbit.path}`,
    'https://git.invalid/acme/orbit',
    'http://localhost/acme/orbit',
    'git@localhost:acme/orbit',
  ])('only the operator may index %#', async (location) => {
    expect(await service.ask('add_repository', { location })).toMatchObject({
      statusCode: 403,
      code: 'OPERATOR_ONLY',
    });
  });

  test.each([
    [{}, 200],
    [{ host: 'localhost:1' }, 200],
    [{ host: 'seismo.example', origin: 'https://seismo.example' }, 200],
    [{ origin: 'https://tools.example' }, 200],
    [{ host: 'rebound.example' }, 403],
    [{ origin: 'https://elsewhere.example' }, 403],
    [{ origin: 'null' }, 403],
  ])('the headers %j get %i', async (headers, status) => {
    const options = { headers: { authorization: `Bearer ${service.key}`, ...headers } };
    const response: any = await new Promise((resolve) =>
      get(`${service.url}/v1/code-intel/repositories`, options, resolve),
    );
    expect(response.resume().statusCode).toBe(status);
  });

  test('it listens on loopback', () => {
    expect(new URL(service.url).hostname).toBe('127.0.0.1');
  });
});
