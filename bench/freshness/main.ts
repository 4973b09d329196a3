import path from 'node:path';
import { Argument, Command } from 'commander';
import { inEachMode, modesOption } from '../harness/cluster';
import { Copy } from '../harness/copy';
import { Instance } from '../harness/instance';
import { printTable } from '../harness/measure';
import { Codegraph } from '../peers/codegraph';
import { crash } from './crash';
import { disk } from './disk';
import { replay } from './replay';
import type { Scenario } from './scenario';
import { update } from './update';

const SCENARIOS: Record<string, [Scenario, count: number]> = {
  update: [update, 5],
  replay: [replay, 100],
  crash: [crash, 50],
  disk: [disk, 500],
};

const program = new Command('node bench/run.mjs freshness')
  .addArgument(new Argument('<scenario>').choices(Object.keys(SCENARIOS)))
  .argument('<checkout>')
  .argument('[files...]', 'the TypeScript or JavaScript files to edit')
  .option('--count <number>', 'how many commits or kills', Number)
  .option('--codegraph <command>', 'the peer to time beside Seismo')
  .addOption(modesOption())
  .parse();
const options = program.opts<{ count?: number; codegraph?: string; modes: string[] }>();
const [name = '', checkout = '', ...files] = program.args;
const [scenario, count] = SCENARIOS[name] as [Scenario, number];

const rows: Record<string, string>[] = [];
await inEachMode(options.modes, async (stores) => {
  const [copy, instance] = [await Copy.of(checkout), new Instance(stores.env)];
  const peer = options.codegraph ? new Codegraph(options.codegraph) : undefined;
  try {
    const results = await scenario({ stores, copy, instance, files, count: options.count ?? count, peer });
    rows.push(...results.map((row) => ({ Mode: stores.mode, ...row })));
  } finally {
    await instance.dispose();
    copy.dispose();
  }
});
printTable(`${name}: ${path.basename(checkout)}`, rows);
