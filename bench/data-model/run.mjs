// Bundles the scoring command from the current sources, then runs it.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const bundle = new URL('../../dist/bench/data-model.js', import.meta.url);
await build({
  entryPoints: [fileURLToPath(new URL('main.ts', import.meta.url))],
  outfile: fileURLToPath(bundle),
  bundle: true,
  platform: 'node',
  format: 'esm',
  packages: 'external',
});
await import(bundle.href);
