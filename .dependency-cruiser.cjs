/** What each library may import, from the bottom up. Apps may import any library. */
const LAYERS = {
  common: [],
  facts: [],
  source: ['common'],
  jobs: ['common'],
  resolve: ['common', 'facts'],
  languages: ['common', 'facts'],
  'data-model': ['common', 'facts', 'languages'],
  graph: ['common', 'facts'],
  search: ['common', 'facts'],
  access: ['common', 'graph'],
  sync: ['common', 'source', 'jobs', 'graph'],
  indexing: [
    'sync',
    'common',
    'facts',
    'source',
    'jobs',
    'resolve',
    'languages',
    'data-model',
    'graph',
    'search',
  ],
  operations: ['sync', 'common', 'facts', 'source', 'jobs', 'data-model', 'graph', 'search', 'access'],
  runtime: ['sync', 'common', 'jobs', 'graph', 'search', 'access', 'indexing', 'operations'],
};

/** The only files that may import each of these. */
const HOMES = {
  'neo4j-driver': '^libs/graph/src/neo4j/',
  '@ladybugdb/core': '^libs/graph/src/ladybug/(host|session)\\.ts',
  '@elastic/elasticsearch': '^libs/search/src/elastic-store\\.ts',
  bull: '^libs/jobs/src/bull-queue\\.ts',
  '@nestjs': '^(apps/|libs/runtime/|libs/jobs/src/bull-queue\\.ts)',
};

const rule = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...Object.entries(LAYERS).map(([lib, below]) =>
      rule(
        `layer-${lib}`,
        'Data flows one way: see docs/architecture.md.',
        { path: `^libs/${lib}/src/` },
        {
          path: '^(apps|libs|bench|test)/',
          pathNot: `^libs/(${[lib, ...below].join('|')})/src/`,
        },
      ),
    ),
    ...Object.entries(HOMES).map(([name, home]) =>
      rule(
        'one-home',
        `${name} stays behind its adapter.`,
        { path: '^(apps|libs)/', pathNot: home },
        { path: `node_modules/${name}/` },
      ),
    ),
    rule(
      'unlisted-library',
      'Give the library its place in LAYERS.',
      { path: '^libs/', pathNot: `^libs/(${Object.keys(LAYERS).join('|')})/` },
      {},
    ),
    rule(
      'pure-analysis',
      'Analysis sees only the snapshot that it is given.',
      { path: '^libs/(resolve|facts)/src/' },
      {
        path: '^(fs|child_process|net|http)',
        dependencyTypes: ['core'],
      },
    ),
    rule(
      'declared-packages',
      'The product may import only its dependencies.',
      { path: '^(apps|libs)/' },
      {
        dependencyTypes: ['npm-dev', 'npm-no-pkg', 'npm-unknown', 'unknown'],
        dependencyTypesNot: ['type-only'],
      },
    ),
    rule(
      'no-cycles',
      'Only types, and the mutually recursive walkers of one syntax, may be imported in a circle.',
      { pathNot: '^libs/languages/src/[^/]+/' },
      { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    ),
  ],
  options: {
    exclude: '^(apps|libs)/[^/]+/test/',
    doNotFollow: 'node_modules',
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
    },
  },
};
