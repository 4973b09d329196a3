import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { program } from 'commander';
import { Codegraph } from '../peers/codegraph';
import { copyTrackedFiles, headCommit } from './checkout';
import { PRODUCERS } from './producers';
import { printSamples } from './sample';
import { gradedName, score } from './score';
import { analyse } from './seismo';
import type { CallEdge, Truth } from './truth';

interface Options {
  show: number;
  sample?: string;
  codegraph?: string | true;
  refresh?: true;
  cache: string;
}

await program
  .name('grade')
  .description("Grades cross-file calls against a language's own tooling.")
  .argument('<language>')
  .argument('<checkout>', 'a git checkout with no uncommitted edits')
  .option('--show <count>', "list this many of Seismo's wrong and missed edges", Number, 0)
  .option('--codegraph [command]', 'grade codegraph too')
  .option('--sample <seed>', 'print 50 edges and 50 call sites to check, and grade nothing')
  .option('--refresh', 'ask the tooling again, even if its answer for this commit is cached')
  .option('--cache <folder>', 'where answers are kept', path.join(tmpdir(), 'seismo-graders'))
  .action((language: string, checkout: string, options: Options) =>
    grade(language, path.resolve(checkout), options),
  )
  .parseAsync()
  .catch((error: Error) => program.error(error.message));

async function grade(language: string, checkout: string, options: Options): Promise<void> {
  if (options.sample !== undefined) return printSamples(await analyse(language, checkout), options.sample);
  const producer = PRODUCERS.find((each) => each.language === language);
  if (!producer) throw new Error(`${language} has no grader. Check it with --sample.`);

  const commit = headCommit(checkout);
  const cacheFile = (what: string) => path.join(options.cache, `${commit}-${what}.json`);
  const truth = cached(cacheFile(language), () => producer.produce(checkout), options.refresh);
  console.log(
    `${path.basename(checkout)} @${commit}: ${truth.files.length} files graded by ${producer.tool}`,
  );

  if (options.codegraph) {
    const peer = new Codegraph(options.codegraph === true ? undefined : options.codegraph);
    const name = `codegraph ${peer.version()}`;
    report(
      name,
      truth,
      cached(cacheFile(name), () => codegraphEdges(peer, checkout)),
      0,
    );
  }
  const { calls } = await analyse(language, checkout);
  const lines = new Map(calls.map(({ edge, line }) => [edge, line]));
  report('seismo', truth, [...lines.keys()], options.show, lines);
}

function report(
  name: string,
  truth: Truth,
  edges: CallEdge[],
  show: number,
  lines?: Map<CallEdge, number>,
): void {
  const { precision, recall, right, wrong, missed, ungraded } = score(truth, edges);
  for (const edge of spread(wrong, show))
    console.log(`wrong\t${edge[0]}:${lines?.get(edge)}\t${edge[1]}\t${edge[2]}`);
  for (const edge of spread(missed, show)) console.log(`missed\t${edge.join('\t')}`);
  console.log(
    `${name}: precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)} ` +
      `(truth ${right.length + missed.length}, wrong ${wrong.length}, ungraded ${ungraded.length})`,
  );
}

/** Evenly spaced, since the first few would all come from one file. */
function spread<T>(items: readonly T[], count: number): T[] {
  const length = Math.min(count, items.length);
  return Array.from({ length }, (_, index) => items[Math.floor((index * items.length) / length)]!);
}

function codegraphEdges(peer: Codegraph, checkout: string): CallEdge[] {
  const copy = mkdtempSync(path.join(tmpdir(), 'seismo-peer-'));
  try {
    copyTrackedFiles(checkout, copy);
    peer.index(copy);
    return peer.calls(copy).map((call) => [call.from, call.path, gradedName(call)]);
  } finally {
    rmSync(copy, { recursive: true });
  }
}

function cached<T>(file: string, produce: () => T, refresh = false): T {
  if (refresh || !existsSync(file)) {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify(produce()));
  }
  return JSON.parse(readFileSync(file, 'utf8')) as T;
}
