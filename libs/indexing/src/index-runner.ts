import { rm } from 'node:fs/promises';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { groupBy } from '@seismo/common/collections';
import { digestOf } from '@seismo/common/ids';
import type { Head, Run, Source } from '@seismo/graph/record-schema';
import { obtainRevision } from '@seismo/source/revisions';
import { RepositoryAnalyzer } from './analysis/repository-analyzer';
import { buildCodeGraph, type CodeGraph } from './code-graph/code-graph';
import type { Publisher } from './publisher';
import { warningText } from './warnings';

/** Raise it with any change that gives another graph for the same commit. */
export const EXTRACTOR_VERSION = 1;

const WARM_REPOSITORIES = 2;
const WARNINGS_IN_SUMMARY = 5;

export type OnProgress = (phase: string, progress: number) => void;
export type RunResult = Required<Pick<Run, 'mode' | 'filesParsed'>>;

/** The pipeline from a commit to a published index. It blocks its thread for long stretches. */
export class IndexRunner {
  private readonly analyzers = new LRUCache<string, RepositoryAnalyzer>({
    max: WARM_REPOSITORIES,
    memoMethod: () => new RepositoryAnalyzer(),
    dispose: (analyzer) => analyzer.close(),
  });

  constructor(
    private readonly publisher: Publisher,
    private readonly home: string,
  ) {}

  async index(source: Source, head: Head, onProgress: OnProgress): Promise<RunResult> {
    onProgress('fetching', 0);
    const revision = await obtainRevision(
      source.address,
      head.branch ?? undefined,
      this.cloneFolder(source.id),
    );
    const { commit, branch } = revision;
    const recipe = digestOf([EXTRACTOR_VERSION, source.name]);
    const last = head.published;
    const anew = head.rebuild || last?.recipe !== recipe;
    if (!anew && last.commit === commit && last.branch === branch)
      return { mode: 'incremental', filesParsed: 0 };

    onProgress('analysing', 0.05);
    const analysis = await this.analyzers
      .memo(source.id)
      .analyze(revision, (share) => onProgress('analysing', 0.05 + share * 0.75))
      .catch((error: unknown) => {
        this.analyzers.delete(source.id);
        throw error;
      });

    onProgress('storing', 0.8);
    const code = buildCodeGraph(source, analysis);
    const description = { commit, branch, recipe, syncedAt: new Date().toISOString(), ...figuresOf(code) };
    return {
      mode: await this.publisher.publish(head, code, description, anew),
      filesParsed: analysis.filesParsed,
    };
  }

  /** Frees what the source no longer needs: all of it, once the source is removed. */
  async sweep(sourceId: string, removed: boolean): Promise<void> {
    if (removed) {
      this.analyzers.delete(sourceId);
      await rm(this.cloneFolder(sourceId), { recursive: true, force: true });
    }
    await this.publisher.sweep(sourceId);
  }

  close(): void {
    this.analyzers.clear();
  }

  private cloneFolder(sourceId: string): string {
    return path.join(this.home, 'clones', sourceId);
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
