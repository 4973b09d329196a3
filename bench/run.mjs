// Bundles one of the commands below from the current sources, then runs it with the remaining arguments.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const COMMANDS = {
  speed: 'speed/main.ts',
  freshness: 'freshness/main.ts',
  calls: 'graders/grade.ts',
  'data-model': 'data-model/main.ts',
};

const [name] = process.argv.splice(2, 1);
const bundle = new URL(`../dist/bench/${name}.js`, import.meta.url);
await build({
  entryPoints: [fileURLToPath(new URL(COMMANDS[name], import.meta.url))],
  outfile: fileURLToPath(bundle),
  bundle: true,
  platform: 'node',
  format: 'esm',
  packages: 'external',
});
await import(bundle.href);
