// Bundles the apps. Loading a few files instead of thousands is most of what makes the service start quickly.
import { chmodSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

// These hold native code or find files beside themselves.
const NOT_BUNDLED = ['@ladybugdb/core', 'libsql', 'typescript-native', 'web-tree-sitter', 'bull', 'ts-morph'];
// These load late or only in cluster mode, so bundling would gain little.
const LOADED_LATE = ['@elastic/elasticsearch', 'neo4j-driver', 'redis-semaphore'];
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
  external: [...NOT_BUNDLED, ...LOADED_LATE, ...LOADED_FIRST, ...OPTIONAL],
  // The CommonJS packages in the bundle need a `require` for Node's own modules.
  banner: {
    js: "import { createRequire as requireFor } from 'node:module'; const require = requireFor(import.meta.url);",
  },
  logLevel: 'warning',
});
chmodSync('dist/seismo.js', 0o755);
