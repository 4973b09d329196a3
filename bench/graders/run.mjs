// Bundles the grading command from the current sources, then runs it.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const bundle = new URL('../../dist/bench/grade.js', import.meta.url);
await build({
  entryPoints: [fileURLToPath(new URL('grade.ts', import.meta.url))],
  outfile: fileURLToPath(bundle),
  bundle: true,
  platform: 'node',
  format: 'esm',
  packages: 'external',
});
await import(bundle.href);
