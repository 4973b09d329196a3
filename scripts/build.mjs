// Bundles the apps. Loading a few files instead of thousands is most of what makes the service start quickly.
import { createHash } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

// These hold native code or find files beside themselves.
const NOT_BUNDLED = [
  '@ladybugdb/core',
  'libsql',
  'typescript-native',
  'web-tree-sitter',
  'bull',
  'ts-morph',
  '@guanmingchiu/sqlparser-ts',
];
// These load late or only in cluster mode, so bundling would gain little.
const LOADED_LATE = ['@elastic/elasticsearch', 'neo4j-driver', 'redis-semaphore', '@gitbeaker/rest'];
// Splitting the bundle does not keep the order of side effects.
const LOADED_FIRST = ['reflect-metadata'];
// Nest loads these only if they are used, and they are not installed.
const OPTIONAL = [
  '@apollo/gateway',
  '@apollo/subgraph',
  '@as-integrations/fastify',
  '@nestjs/microservices',
  '@nestjs/websockets',
  'class-transformer',
  'class-validator',
];

// Whatever can change a graph: the code that makes one, and the versions of the parsers.
const extractor = createHash('sha1').update(
  JSON.stringify(JSON.parse(readFileSync('package.json')).dependencies),
);
for (const lib of ['facts', 'languages', 'resolve', 'data-model', 'indexing', 'search']) {
  const folder = `libs/${lib}/src`;
  const sources = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.ts'));
  for (const name of sources.sort()) extractor.update(readFileSync(`${folder}/${name}`));
}

await build({
  entryPoints: {
    seismo: 'apps/cli/src/main.ts',
    'graph-host': 'libs/graph/src/ladybug/host.ts',
    'index-thread': 'libs/indexing/src/index-thread.ts',
    'file-thread': 'libs/indexing/src/analysis/file-thread.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  mainFields: ['module', 'main'],
  define: { SEISMO_EXTRACTOR_VERSION: JSON.stringify(extractor.digest('hex').slice(0, 16)) },
  external: [...NOT_BUNDLED, ...LOADED_LATE, ...LOADED_FIRST, ...OPTIONAL],
  // The CommonJS packages in the bundle need a `require` for Node's own modules.
  banner: {
    js: "import { createRequire as requireFor } from 'node:module'; const require = requireFor(import.meta.url);",
  },
  logLevel: 'warning',
});
chmodSync('dist/seismo.js', 0o755);
