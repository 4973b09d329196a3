import { rm } from 'node:fs/promises';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { groupBy } from '@seismo/common/collections';
import type { Head, Run, Source } from '@seismo/graph/record-schema';
import { cloneFolderOf, readTips, revisionAt, type Origin } from '@seismo/source/revisions';
import { extractorVersion, recipeOf } from '@seismo/sync/recipe';
import { RepositoryAnalyzer } from './analysis/repository-analyzer';
import { WorkCache } from './analysis/work-cache';
import { buildCodeGraph, type CodeGraph } from './code-graph/code-graph';
import { NodeBuilder } from './code-graph/node-builder';
import type { Publisher } from './publisher';
import { warningText } from './warnings';

const WARM_REPOSITORIES = 2;
const WARNINGS_IN_SUMMARY = 5;

export type OnProgress = (phase: string, progress: number) => void;
export type RunResult = Required<Pick<Run, 'mode' | 'filesParsed'>>;

/** What makes a repository's next run quick. */
interface Warm {
  analyzer: RepositoryAnalyzer;
  builder?: NodeBuilder;
}

/** The pipeline from a commit to a published index. It blocks its thread for long stretches. */
export class IndexRunner {
  private readonly warm = new LRUCache<string, Warm>({
    max: WARM_REPOSITORIES,
    memoMethod: (sourceId) => ({
      analyzer: new RepositoryAnalyzer(new WorkCache(this.cacheFolder(sourceId), extractorVersion())),
    }),
    dispose: ({ analyzer }) => analyzer.close(),
  });

  constructor(
    private readonly publisher: Publisher,
    private readonly home: string,
  ) {}

  async index(source: Source, head: Head, origin: Origin, onProgress: OnProgress): Promise<RunResult> {
    onProgress('fetching', 0);
    const tips = await readTips(origin, cloneFolderOf(this.home, source.id));
    const revision = revisionAt(tips, source.address, head.branch);
    const { commit, branch } = revision;
    const recipe = recipeOf(source);
    const last = head.published;
    const anew = head.rebuild || last?.recipe !== recipe;
    if (!anew && last.commit === commit && last.branch === branch)
      return { mode: 'incremental', filesParsed: 0 };

    onProgress('analysing', 0.05);
    const warm = this.warm.memo(source.id);
    const analysis = await warm.analyzer
      .analyze(revision, (share) => onProgress('analysing', 0.05 + share * 0.75))
      .catch((error: unknown) => {
        this.warm.delete(source.id);
        throw error;
      });

    onProgress('storing', 0.8);
    if (warm.builder?.repository.name !== source.name) warm.builder = new NodeBuilder(source);
    const code = buildCodeGraph(warm.builder, analysis);
    const description = { commit, branch, recipe, syncedAt: new Date().toISOString(), ...figuresOf(code) };
    return {
      mode: await this.publisher.publish(head, code, description, anew),
      filesParsed: analysis.filesParsed,
    };
  }

  /** The chores that no answer waits for. It frees what the source no longer needs: all of it, once it is removed. */
  async sweep(sourceId: string, removed: boolean): Promise<void> {
    if (removed) {
      this.warm.delete(sourceId);
      for (const folder of [cloneFolderOf(this.home, sourceId), this.cacheFolder(sourceId)]) {
        await rm(folder, { recursive: true, force: true });
      }
    }
    this.warm.peek(sourceId)?.analyzer.cache.save();
    await this.publisher.sweep(sourceId);
  }

  close(): void {
    this.warm.clear();
  }

  private cacheFolder(sourceId: string): string {
    return path.join(this.home, 'facts', sourceId);
  }
}

function figuresOf({ nodes, warnings }: CodeGraph) {
  const files = nodes.filter(({ label }) => label === 'File');
  const languages = groupBy(files, ({ properties }) => properties.language ?? '');
  return {
    files: files.length,
    symbols: nodes.filter(({ label }) => label === 'Symbol').length,
    languages: Object.fromEntries([...languages].map(([language, group]) => [language, group.length])),
    warningCount: warnings.length,
    firstWarnings: warnings.slice(0, WARNINGS_IN_SUMMARY).map(warningText),
  };
}
