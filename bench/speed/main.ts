import { existsSync, readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import path from 'node:path';
import { Command } from 'commander';
import { digestOf } from '@seismo/common/ids';
import { inEachMode, modesOption, type Stores } from '../harness/cluster';
import { Copy } from '../harness/copy';
import { Codegraph, CODEGRAPH_ENV } from '../peers/codegraph';
import { Instance, REPO } from '../harness/instance';
import { codegraphInterface, seismoInterfaces } from './interfaces';
import { latencies, warmUp } from './latency';
import { costOf, percentile, printTable, type Cost } from '../harness/measure';
import { questionsFrom, type Question } from './questions';

const program = new Command('npm run bench --')
  .argument('<folder>', 'a folder of git checkouts, or one checkout')
  .option('--codegraph <command>', 'the peer to time beside Seismo')
  .option('--runs <count>', 'cold indexes to take the median of', Number, 3)
  .option('--questions <count>', 'questions of each kind; 0 for none', Number, 100)
  .addOption(modesOption())
  .parse();
const options = program.opts<{ codegraph?: string; runs: number; questions: number; modes: string[] }>();

const folder = path.resolve(process.env.INIT_CWD ?? '', program.args[0] ?? '');
const isCheckout = (candidate: string) => existsSync(path.join(candidate, '.git'));
const checkouts = isCheckout(folder)
  ? [folder]
  : readdirSync(folder)
      .map((name) => path.join(folder, name))
      .filter(isCheckout);
const peer = options.codegraph ? new Codegraph(options.codegraph) : undefined;

function median(costs: Cost[]): string {
  const middle = (field: keyof Cost) =>
    percentile(
      costs.map((cost) => cost[field]),
      0.5,
    );
  return `${middle('seconds').toFixed(1)} s, ${middle('megabytes').toFixed(0)} MB`;
}

/** Every answer, without the time of the run, as one mark to compare the modes by. */
async function answersOf(
  ask: (question: Question) => Promise<unknown>,
  questions: Map<string, Question[]>,
): Promise<string> {
  const marks: string[] = [];
  for (const question of [...questions.values()]
    .flat()
    .filter(({ operation }) => operation === 'blast_radius')) {
    marks.push(digestOf({ ...((await ask(question)) as object), repositories: undefined }));
  }
  return `${digestOf(marks)} (${marks.length})`;
}

const coldRows = new Map(
  checkouts.map((checkout) => [checkout, { Repository: path.basename(checkout) } as Record<string, string>]),
);
const answerRows: Record<string, string>[] = [];
const parityRows: Record<string, string>[] = [];

async function benchmark(checkout: string, { mode, env }: Stores): Promise<void> {
  const copy = await Copy.of(checkout);
  const rival = mode === options.modes[0] ? peer : undefined;
  const costs = { own: [] as Cost[], rival: [] as Cost[] };
  let instance: Instance | undefined;
  try {
    for (let count = 0; count < options.runs; count++) {
      await instance?.dispose();
      rival?.removeIndex(copy.path);
      if (rival)
        costs.rival.push(await costOf(rival.command, rival.indexArguments(copy.path), CODEGRAPH_ENV));
      instance = new Instance(env);
      costs.own.push(await instance.index(copy.path));
    }
    const commit = await copy.git('rev-parse', '--short=12', 'HEAD');
    Object.assign(
      coldRows.get(checkout) ?? {},
      { Commit: commit },
      rival && { codegraph: median(costs.rival) },
      { [mode]: median(costs.own) },
    );
    if (!instance || options.questions === 0) return;

    const Repository = path.basename(checkout);
    const exported = await instance.cli('export', '--repo', REPO);
    const { questions, others } = questionsFrom(exported, options.questions);
    const askers = await seismoInterfaces(instance);
    for (const [name, asker] of Object.entries(askers)) if (name !== 'CLI') await warmUp(asker, others);
    for (const [name, asker] of Object.entries(askers)) {
      answerRows.push({
        Repository,
        Through: `${mode}, ${name}`,
        ...(await latencies(name, asker, questions)),
      });
    }
    if (rival) {
      const asker = await codegraphInterface(rival.command, copy.path);
      await warmUp(asker, others);
      answerRows.push({
        Repository,
        Through: 'codegraph, MCP stdio',
        ...(await latencies('MCP', asker, questions)),
      });
    }
    const blasts = await answersOf((question) => askers.REST?.ask(question) ?? Promise.reject(), questions);
    parityRows.push({ Repository, Mode: mode, Export: digestOf(exported), 'Blast radius answers': blasts });
  } finally {
    await instance?.dispose();
    copy.dispose();
  }
}

console.log(
  `${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}${peer ? `, codegraph ${peer.version()}` : ''}`,
);
await inEachMode(options.modes, async (stores) => {
  for (const checkout of checkouts) {
    console.error(`${path.basename(checkout)}, ${stores.mode}…`);
    await benchmark(checkout, stores);
  }
});
printTable(`Cold index, whole process, median of ${options.runs}`, [...coldRows.values()]);
if (options.questions > 0) {
  printTable('Answers, p50 / p95 in ms', answerRows);
  printTable('Digests, which are equal when the modes agree', parityRows);
}
