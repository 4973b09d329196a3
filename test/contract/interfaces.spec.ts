import { readFileSync, writeFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { buildClientSchema, getIntrospectionQuery, printSchema } from 'graphql';
import { OPERATIONS } from '@seismo/operations/registry';
import { hubWith, ORBIT } from '../support/orbit';
import { Repository } from '../support/repository';
import { COMMAND, inBothModes, Service } from '../support/service';

const GUARD = 'src/upload/upload.guard.ts';

inBothModes((mode) => {
  const service = Service.forSuite(mode);
  const graphql = async (query: string) =>
    (await service.request('POST', '/graphql', { body: { query } })).body;
  let expected: any;

  beforeAll(async () => {
    await service.index(new Repository('orbit', { ...ORBIT, 'src/a,b.ts': 'export {};' }));
    await service.index(new Repository('hub', hubWith(150)));
    expected = await service.ask('blast_radius', { paths: [GUARD], repo: 'orbit' });
  });

  describe('REST', () => {
    const blast = async (query: string) =>
      (await service.request('GET', `/v1/code-intel/blast-radius?repo=orbit&${query}`)).body;

    test('answers a query string', async () => {
      expect(expected.dependentFiles).toHaveLength(5);
      expect(await blast(`paths=${GUARD}&depth=2`)).toEqual(expected);
      expect(
        (await service.request('GET', '/v1/code-intel/search?q=ceiling&limit=2')).body.results,
      ).toHaveLength(2);
    });

    test.each([
      ['paths=src/app.ts,src/main.ts', ['src/app.ts', 'src/main.ts']],
      ['paths=src/app.ts&paths=src/a,b.ts', ['src/a,b.ts', 'src/app.ts']],
      ['paths=src/a,b.ts', ['src/a,b.ts']],
    ])('reads %s', async (query, targets) => {
      expect((await blast(query)).targets.map((target) => target.filePath)).toEqual(targets);
    });

    test.each([
      ['GET', '/v1/code-intel/search?q=a&limit=ten', undefined, 400, 'INVALID_INPUT'],
      ['GET', '/v1/code-intel/search?q=a&limit=51', undefined, 400, 'INVALID_INPUT'],
      ['GET', '/v1/nothing', undefined, 404, 'NOT_FOUND'],
      ['POST', '/v1/code-intel/repositories', '{"location":', 400, 'INVALID_INPUT'],
      ['POST', '/v1/code-intel/repositories', { location: 'x'.repeat(2 ** 21) }, 413, 'BODY_TOO_LARGE'],
    ])('%s %s fails in the one error shape', async (method, route, body, statusCode, code) => {
      const response = await service.request(method, route, { body });
      expect(response.status).toBe(statusCode);
      expect(response.body).toEqual({
        statusCode,
        code,
        message: expect.any(String),
        details: expect.any(Object),
      });
    });

    test('OpenAPI describes every operation', async () => {
      const { paths } = (await service.request('GET', '/openapi.json', { key: '' })).body;
      const described = Object.values<any>(paths).flatMap((methods) => Object.values<any>(methods));
      expect(described.map(({ operationId }) => operationId).sort()).toEqual(
        OPERATIONS.map(({ name }) => name).sort(),
      );
      expect(paths['/v1/code-intel/search'].get.parameters[0]).toMatchObject({
        name: 'q',
        in: 'query',
        required: true,
      });
    });
  });

  describe('GraphQL', () => {
    test('answers as REST does', async () => {
      const { data } = await graphql(`{
        blastRadius(paths: "${GUARD}", repo: "orbit") { dependentFiles { filePath depth callers { symbol callLines } } }
        searchCode(q: "UploadSizeGuard", limit: 1) { results { filePath match symbols { signature } } }
        listRepos(repo: null) { repositories { repoFullName lastRun { error } } }
      }`);
      expect(expected).toMatchObject(data.blastRadius);
      expect(data.blastRadius.dependentFiles).toHaveLength(5);
      expect(data.searchCode.results).toEqual([
        { filePath: GUARD, match: 'exact', symbols: [{ signature: null }] },
      ]);
      expect(data.listRepos.repositories).toHaveLength(2);
    });

    test('gives the code of an error', async () => {
      const { errors } = await graphql('{ blastRadius { depth } }');
      expect(errors).toMatchObject([
        { message: 'paths or symbol is required', extensions: { code: 'INVALID_INPUT', statusCode: 400 } },
      ]);
    });

    test('schema.graphql is what is served (UPDATE_GENERATED=1 rewrites it)', async () => {
      const served = `${printSchema(buildClientSchema((await graphql(getIntrospectionQuery())).data))}\n`;
      if (process.env.UPDATE_GENERATED) writeFileSync('schema.graphql', served);
      expect(readFileSync('schema.graphql', 'utf8')).toBe(served);
    });
  });

  describe.each(['Streamable HTTP', 'stdio'])('MCP over %s', (transport) => {
    const client = new Client({ name: 'test', version: '1' });
    const call = (name: string, input: object): Promise<any> =>
      client.callTool({ name, arguments: { org: service.workspace, ...input } });

    beforeAll(() => {
      const requestInit = { headers: { authorization: `Bearer ${service.key}` } };
      return client.connect(
        transport === 'stdio'
          ? new StdioClientTransport({ command: process.execPath, args: [COMMAND, 'mcp'], env: service.env })
          : new StreamableHTTPClientTransport(new URL(`${service.url}/mcp`), { requestInit }),
      );
    });
    afterAll(() => client.close());

    // It also has the client check every later answer against its tool's output schema.
    test('lists the tools', async () => {
      const { tools } = await client.listTools();
      expect(tools.map(({ name }) => name)).toEqual(
        expect.arrayContaining(['search_code', 'blast_radius', 'list_repos']),
      );
      expect(tools.map(({ name }) => name)).not.toContain('create_key');
    });

    test('calls each', async () => {
      const { structuredContent, content } = await call('blast_radius', { paths: [GUARD], repo: 'orbit' });
      expect(structuredContent).toEqual(expected);
      expect(JSON.parse(content[0].text)).toEqual(expected);
      expect((await call('search_code', { q: GUARD })).structuredContent.results[0].match).toBe('exact');
      expect((await call('list_repos', {})).structuredContent.repositories).toHaveLength(2);
    });

    test('pages a long answer near 10 kB, losing nothing', async () => {
      const files = [];
      let cursor;
      do {
        const { structuredContent: page, content } = await call('blast_radius', {
          paths: ['hub.ts'],
          cursor,
        });
        expect(content[0].text.length).toBeLessThan(10_100);
        expect(page).toMatchObject({ truncated: true, totals: { dependentFiles: 151 } });
        files.push(...page.dependentFiles);
        cursor = page.nextCursor;
      } while (cursor);
      expect(files).toEqual((await service.ask('blast_radius', { paths: ['hub.ts'] })).dependentFiles);
    });

    test.each([
      [{ paths: ['a.ts'], depth: 5 }],
      [{ paths: Array.from({ length: 51 }, (_, i) => `${i}.ts`) }],
      [{ paths: ['hub.ts'], cursor: 'stale.1' }],
    ])('refuses bad arguments %# as a tool error', async (input) => {
      const result = await call('blast_radius', input);
      expect(result).toEqual({
        isError: true,
        content: [{ type: 'text', text: expect.stringMatching(/^Invalid arguments/) }],
      });
    });
  });

  describe('the CLI', () => {
    const cli = (args: string[], options = {}) => service.cli([...args, '-w', service.workspace], options);

    test('call prints the REST answer, from an argument or standard input', async () => {
      const input = JSON.stringify({ paths: [GUARD], repo: 'orbit' });
      expect(JSON.parse((await cli(['call', 'blast_radius', input])).stdout)).toEqual(expected);
      expect(JSON.parse((await cli(['call', 'blast_radius', '-'], { input })).stdout)).toEqual(expected);
    });

    test('lays answers out for a person', async () => {
      expect((await cli(['search', 'size', 'ceiling'])).stdout).toMatch(
        /^local\/orbit:src\/upload\/upload.guard.ts {2}\[semantic/,
      );
      expect((await cli(['blast', GUARD])).stdout).toContain(
        'UploadController.create calls resolveSizeCeiling on line 7, 8',
      );
      expect((await cli(['status'])).stdout).toContain('local/hub at ');
    });

    test('export prints JSON Lines', async () => {
      const { stdout } = await cli(['export', '--repo', 'orbit']);
      expect(
        stdout
          .trimEnd()
          .split('\n')
          .map((line) => JSON.parse(line)),
      ).toEqual(await service.exported('orbit'));
    });

    test("works against a team's service with a key that it made", async () => {
      const { stdout } = await cli(['key', 'create', '--scopes', 'knowledge:read']);
      expect(stdout).toMatch(/^seismo_[\w-]{43}\n$/);
      const env = { SEISMO_URL: service.url, SEISMO_KEY: stdout.trim(), SEISMO_HOME: '/nonexistent' };
      expect((await service.cli(['repos'], { env })).stdout).toContain('local/orbit at ');
    });

    test.each([
      [['call', 'search_code', '{'], 'The input is not JSON'],
      [['call', 'nothing'], 'There is no operation nothing'],
      [['blast', 'a.ts', '--depth', '5'], 'depth: Too big'],
    ])('%j fails on standard error', async (args, message) => {
      expect(await cli(args)).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(message) });
    });
  });
});
