import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { buildDataModel } from '@seismo/data-model/build';
import { extractModelFacts, type ModelFacts } from '@seismo/data-model/extract';
import { trackedFiles } from '../graders/checkout';
import { score } from './score';
import { readTruth } from './truth';

const USAGE =
  'node bench/run.mjs data-model CHECKOUT [TRUTH.db|.sql|.json] [--source PLUGIN] [--under FOLDER] [--show]';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { source: { type: 'string' }, under: { type: 'string', default: '' }, show: { type: 'boolean' } },
});
const [checkout, truthFile] = positionals;
if (!checkout) throw new Error(USAGE);

const paths = trackedFiles(checkout).sort();
const tracked = new Set(paths);
const read = (path: string): string | undefined =>
  tracked.has(path)
    ? legacyHookDecode(readFileSync(join(checkout, path))).replace(/\r\n?/g, '\n')
    : undefined;

const facts: ModelFacts[] = [];
for (const path of paths.filter((each) => each.startsWith(values.under) && /\.[a-z]{2,6}$/i.test(each))) {
  const found = await extractModelFacts(path, read(path)!);
  if (!found) continue;
  // One plugin is graded alone, so that migrations cannot make up for what it misses.
  const byPlugin = Object.entries(found.byPlugin).filter(([id]) => !values.source || id === values.source);
  if (byPlugin.length > 0 || !values.source) facts.push({ ...found, byPlugin: Object.fromEntries(byPlugin) });
}
const model = await buildDataModel(facts, { paths, read });

if (truthFile) {
  const { summary, faults } = score(
    model.tables.map((table) => ({
      ...table,
      relations: table.relations.filter((each) => each.enforced !== false),
    })),
    await readTruth(truthFile),
  );
  const warnings = model.warnings.map(
    (each) => `warning ${each.filePath}:${each.line ?? ''} ${each.message}`,
  );
  console.log([...(values.show ? [...faults, ...warnings] : []), summary].join('\n'));
} else console.log(JSON.stringify(model, null, 1));
