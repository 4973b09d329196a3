import { hubWith, ORBIT } from '../support/orbit';
import { Repository } from '../support/repository';
import { inBothModes, Service } from '../support/service';

const GUARD = 'src/upload/upload.guard.ts';
const paths = (files: { filePath: string }[]) => files.map(({ filePath }) => filePath);

inBothModes((mode) => {
  const service = Service.forSuite(mode);
  const orbit = new Repository('orbit', ORBIT);
  const search = (q: string, input = {}) => service.ask('search_code', { q, repo: 'orbit', ...input });
  const blast = (input: object) => service.ask('blast_radius', { repo: 'orbit', ...input });
  let owner: object;

  beforeAll(async () => {
    owner = {
      repositoryId: (await service.index(orbit, { name: 'acme/orbit' })).id,
      repoFullName: 'acme/orbit',
    };
    await service.index(new Repository('hub', hubWith(460)), { name: 'acme/hub' });
  });

  describe('list_repos', () => {
    test('gives the status and commit of each index', async () => {
      const { repositories } = await service.ask('list_repos');
      expect(repositories.map((r) => r.repoFullName)).toEqual(['acme/hub', 'acme/orbit']);
      expect(repositories[1]).toMatchObject({
        indexStatus: 'ready',
        branch: 'main',
        lastCommitSha: orbit.head,
        indexWarnings: [],
        languages: { typescript: 14, javascript: 1, markdown: 1 },
        lastRun: { state: 'succeeded', mode: 'full', filesParsed: 16 },
      });
    });

    test.each([
      'acme/orbit',
      'ACME/Orbit',
      'orbit',
      'https://example.com/acme/orbit.git',
      'git@example.com:acme/orbit',
    ])('finds a repository as %s', async (repo) => {
      expect((await service.ask('list_repos', { repo })).repositories).toMatchObject([
        { repoFullName: 'acme/orbit' },
      ]);
    });
  });

  describe('search_code', () => {
    test('a path is an exact match, with the summary and outermost symbols', async () => {
      const answer = await search(GUARD, { limit: 3 });
      expect(answer).toMatchObject({
        query: GUARD,
        repositories: [{ lastCommitSha: orbit.head }],
        droppedRepositories: [],
      });
      expect(answer.results[0]).toMatchObject({
        ...owner,
        filePath: GUARD,
        match: 'exact',
        matchedChannels: expect.arrayContaining(['filepath']),
        summary: expect.stringMatching(/^Rejects an upload whose size is over the workspace ceiling\./),
        symbols: [
          { name: 'UploadSizeGuard', kind: 'class', signature: null, lineStart: 4, lineEnd: 8 },
          {
            kind: 'function',
            signature: 'resolveSizeCeiling(plan: PlanSlug, token?): number',
            lineStart: 11,
            lineEnd: 14,
          },
        ],
      });
      expect(answer.results.slice(1).map((hit) => hit.match)).toEqual(['none', 'none']);
    });

    test.each([
      ['UploadSizeGuard', GUARD, 'exact', 'symbol'],
      ['UploadController.create', 'src/upload/upload.controller.ts', 'exact', 'symbol'],
      ['UPLOAD_CEILINGS', 'src/upload/limits.ts', 'exact', 'symbol'],
      ['upload_size_guard', GUARD, 'semantic', 'symbol'],
      ['upload/upload.guard.ts', GUARD, 'semantic', 'filepath'],
      ['where do we reject a size over the ceiling?', GUARD, 'semantic', 'keyword'],
      ['what is kept for customers', 'README.md', 'semantic', 'keyword'],
    ])('%s finds %s', async (q, filePath, match, channel) => {
      expect((await search(q)).results[0]).toMatchObject({
        filePath,
        match,
        matchedChannels: expect.arrayContaining([channel]),
      });
    });

    test.each(['UploadVirusGuard', 'src/upload/virus.guard.ts'])('nothing confirms %s', async (q) => {
      const { results } = await search(q);
      expect(new Set(results.map((hit) => hit.match))).toEqual(new Set(['none']));
    });

    test.each(['ceiling" OR terms:* NEAR(', '{"match_all":{}} ceiling', "ceiling'}) DETACH DELETE n //"])(
      '%s is text',
      async (q) => {
        expect(paths((await search(q)).results)).toContain(GUARD);
      },
    );

    test('a query with no letters finds nothing', async () => {
      expect((await search('*?!')).results).toEqual([]);
    });

    test('covers every repository unless one is named', async () => {
      const { results } = await service.ask('search_code', { q: 'spin ceiling', limit: 50 });
      expect(new Set(results.map((hit) => hit.repoFullName))).toEqual(new Set(['acme/hub', 'acme/orbit']));
      expect(results).toHaveLength(50);
    });
  });

  describe('blast_radius', () => {
    test('gives dependents, callers, tests and modules', async () => {
      const answer = await blast({ paths: [GUARD, 'src/new.ts'] });
      expect(answer).toMatchObject({
        repositories: [{ lastCommitSha: orbit.head }],
        targets: [{ ...owner, filePath: GUARD, fileId: expect.stringMatching(/^[\da-f-]{36}$/) }],
        unresolved: ['src/new.ts'],
        depth: 2,
        governingSpecs: [],
        callGraph: { coveredTargets: [GUARD], importOnlyTargets: [], unboundCallSites: 1 },
        truncated: false,
      });
      expect(answer.dependentFiles.map((file) => [file.filePath, file.depth, file.relations])).toEqual([
        ['src/billing/quota.ts', 1, ['uses']],
        ['src/upload/upload.controller.ts', 1, ['imports', 'injects']],
        ['src/upload/index.ts', 1, ['imports']],
        ['src/upload/__tests__/fixtures.ts', 1, ['imports']],
        ['src/app.ts', 2, ['imports']],
      ]);
      const create = { symbol: 'UploadController.create', lineStart: 6, lineEnd: 9, via: 'compiler' };
      expect(answer.dependentFiles[1]).toMatchObject({ ...owner, moduleName: 'upload', callerCount: 2 });
      expect(answer.dependentFiles[1].callers).toEqual([
        { ...create, calls: 'resolveSizeCeiling', callLines: [7, 8] },
        { ...create, calls: 'UploadSizeGuard.allows', callLines: [8] },
      ]);
      expect(answer.coveringTests).toMatchObject([
        { filePath: 'src/upload/__tests__/upload.guard.spec.ts', depth: 1 },
      ]);
      expect(answer.dependentModules.find((module) => module.moduleName === 'upload')).toMatchObject({
        ...owner,
        moduleId: expect.any(String),
        summary: expect.stringContaining('upload.guard'),
        edgeCount: 2,
        relations: ['imports', 'injects'],
        depth: 1,
      });
    });

    test.each([
      [1, undefined],
      [3, 3],
    ])('depth %i reaches main.ts at %s', async (depth, expected) => {
      const { dependentFiles } = await blast({ paths: [GUARD], depth });
      expect(dependentFiles.find((file) => file.filePath === 'src/main.ts')?.depth).toBe(expected);
    });

    test("a symbol gives its own callers, its file's too, and the calls left unbound", async () => {
      const answer = await blast({ symbol: 'UploadSizeGuard.allows' });
      const callers = answer.dependentFiles.flatMap((file) => file.callers);
      expect(callers.map((caller) => caller.calls)).toEqual(['UploadSizeGuard.allows']);
      expect(answer.callGraph).toMatchObject({
        unboundCallSites: 1,
        unboundExamples: ['src/billing/untyped.js:1'],
      });

      const { targets } = await blast({ symbol: 'resolveSizeCeiling' });
      expect(
        targets.map((target) => [target.filePath, target.callers.map((caller) => caller.symbol)]),
      ).toEqual([
        ['src/billing/decoy.ts', ['other']],
        [GUARD, ['UploadSizeGuard.allows']],
      ]);
    });

    test.each(['Disk.put', 'Mirror.put'])('a call through an interface reaches %s', async (symbol) => {
      expect((await blast({ symbol })).dependentFiles[0]).toMatchObject({
        filePath: 'src/storage/save.ts',
        relations: ['dispatches'],
        callers: [{ symbol: 'save', calls: symbol, through: 'Store.put', callLines: [4] }],
      });
    });

    test('a suffix matches whole segments, and a target is not its own dependent', async () => {
      const answer = await blast({ paths: 'upload.guard.ts, ./src/upload/limits.ts,oad/limits.ts' });
      expect(paths(answer.targets)).toEqual(['src/upload/limits.ts', GUARD]);
      expect(answer.unresolved).toEqual(['oad/limits.ts']);
      expect(paths(answer.dependentFiles)).not.toContain(GUARD);
    });

    test('is cut at 400 files, nearest first', async () => {
      const { dependentFiles, truncated } = await blast({ repo: 'hub', paths: ['hub.ts'], depth: 4 });
      expect(truncated).toBe(true);
      expect(dependentFiles).toHaveLength(400);
      expect(new Set(dependentFiles.map((file) => `${file.depth} ${file.callerCount}`))).toEqual(
        new Set(['1 1']),
      );
    });

    test.each([
      [{}, 'paths or symbol is required'],
      [
        { paths: Array.from({ length: 50 }, (_, i) => `${i}.ts`), symbol: 'one' },
        'at most 50 names together, not 51',
      ],
      [{ paths: [GUARD], depth: 5 }, 'depth: Too big'],
      [{ path: GUARD }, 'Unrecognized key: "path"'],
    ])('refuses bad input %#', async (input, message) => {
      expect(await blast(input)).toMatchObject({
        statusCode: 400,
        code: 'INVALID_INPUT',
        message: expect.stringContaining(message),
      });
    });

    test('an unknown repository or branch is said, never swapped', async () => {
      expect(await blast({ paths: [GUARD], repo: 'nope' })).toMatchObject({
        statusCode: 404,
        code: 'REPOSITORY_NOT_FOUND',
      });
      expect(await blast({ paths: [GUARD], branch: 'next' })).toMatchObject({
        statusCode: 404,
        code: 'BRANCH_NOT_INDEXED',
      });
    });
  });

  test('the export holds each kind of edge, sorted', async () => {
    const { lines } = await service.ask('export_graph', { repo: 'orbit' });
    expect(lines).toEqual(lines.toSorted());
    const edges = lines.map((line) => JSON.parse(line)).filter((row) => row.type);
    expect(edges.map(({ type, from, to }) => `${from.name} ${type} ${to.name}`)).toEqual(
      expect.arrayContaining([
        'acme/orbit CONTAINS upload',
        'upload CONTAINS limits.ts',
        'limits.ts DEFINES UPLOAD_CEILINGS',
        'upload.guard.ts IMPORTS limits.ts',
        'create CALLS resolveSizeCeiling',
        'upload.guard.spec.ts CALLS UploadSizeGuard',
        'resolveSizeCeiling USES UPLOAD_CEILINGS',
        'UploadController INJECTS UploadSizeGuard',
        'Disk IMPLEMENTS Store',
        'put OVERRIDES put',
      ]),
    );
  });

  test('no answer holds a body, a default or the value of a constant', async () => {
    const found = [await search('plantedBodyLine'), await search('SIGNING_SECRET')].map(
      ({ results }) => results,
    );
    expect(found.map(([first]) => first.filePath)).toEqual([GUARD, 'src/upload/limits.ts']);
    expect(
      JSON.stringify([found, await blast({ paths: [GUARD] }), await service.exported('orbit')]),
    ).not.toContain('planted');
  });
});
