import type { FileAnalysis } from '@seismo/facts/analysis';
import { sourceTreeOf } from '@seismo/facts/source-tree';
import { LANGUAGES } from '@seismo/languages/registry';
import type { ScriptAnalyzer } from '@seismo/languages/typescript/analyzer';
import { isScript } from '@seismo/languages/typescript/files';
import { resolveFacts } from '@seismo/resolve/resolve';
import type { Revision } from '@seismo/source/revisions';
import { ModelAnalyzer, type ModelAnalysis } from '../data-model/model-analyzer';
import { readSnapshot, type SnapshotFile } from '../snapshot/snapshot';
import type { IndexWarning } from '../warnings';
import type { FileWork } from './file-work';
import { expectWork, SharedWork } from './shared-work';
import type { WorkCache } from './work-cache';

export interface AnalysedFile extends SnapshotFile, FileWork {
  /** Absent for a document. */
  analysis?: FileAnalysis;
}

export interface RepositoryAnalysis {
  /** Code and documents, sorted by path. */
  files: AnalysedFile[];
  /** Every path that was read, manifests included. */
  paths: string[];
  dataModel: ModelAnalysis;
  warnings: IndexWarning[];
  filesParsed: number;
}

/** About how much of the time goes to parsing rather than binding names. */
const SYNTAX_SHARE = 0.7;

/** Turns one repository's commits into bound facts. It stays alive between runs, and redoes only what changed. */
export class RepositoryAnalyzer {
  private texts = new Map<string, string>();
  private scripts?: ScriptAnalyzer;
  private readonly models = new ModelAnalyzer();

  constructor(readonly cache: WorkCache) {}

  async analyze(revision: Revision, onProgress: (share: number) => void): Promise<RepositoryAnalysis> {
    if (this.texts.size === 0) expectWork();
    const snapshot = await readSnapshot(revision, this.texts);
    this.texts = new Map(snapshot.files.map(({ blob, text }) => [blob, text]));
    const readable = snapshot.files.filter(({ role }) => role !== 'document');
    const tree = sourceTreeOf(new Map(readable.map(({ path, text }) => [path, text])));
    const indexed = snapshot.files.filter(({ role }) => role !== 'manifest');
    const keyOf = ({ blob, path }: SnapshotFile) => `${blob} ${path}`;
    const absent = this.cache.begin(indexed.map(keyOf));
    const fresh = indexed.filter((file) => absent.has(keyOf(file)));
    const work = new SharedWork(fresh);

    const scriptShare = indexed.filter(({ path }) => isScript(path)).length / (indexed.length || 1);
    // The compiler's client takes a while to load, and most repositories in other languages need none.
    if (scriptShare > 0)
      this.scripts ??= new (await import('@seismo/languages/typescript/analyzer')).ScriptAnalyzer();
    const scripts = this.scripts?.update(tree, (share) => onProgress(share * scriptShare));

    await work.finish('syntax', (share) =>
      onProgress(scriptShare + share * (1 - scriptShare) * SYNTAX_SHARE),
    );
    const freshWork = new Map(fresh.map((file, index) => [file, work.results[index] as FileWork]));
    const workOn = (file: SnapshotFile) => freshWork.get(file) ?? this.cache.get(keyOf(file));
    const resolved = resolveFacts(
      indexed.flatMap((file) => workOn(file).facts ?? []),
      tree,
      LANGUAGES,
    );
    await work.finish('words');
    for (const [file, done] of freshWork) this.cache.set(keyOf(file), done);

    const files = indexed.map((file): AnalysedFile => ({ ...file, ...workOn(file) }));
    const analyses = new Map(
      [...(scripts?.files ?? []), ...resolved].map((analysis) => [analysis.path, analysis]),
    );
    for (const file of files) file.analysis = analyses.get(file.path);
    const dataModel = await this.models.analyze(files, tree);
    const warnings = [
      ...snapshot.warnings,
      ...dataModel.warnings,
      ...[...(scripts?.manifestWarnings ?? [])].map(([path, message]) => ({ path, message })),
      ...[...analyses.values()].flatMap(({ path, warnings: own }) =>
        own.map((message) => ({ path, message })),
      ),
    ];
    return {
      files,
      paths: snapshot.files.map(({ path }) => path),
      dataModel,
      warnings,
      filesParsed: fresh.filter(({ path }) => !isScript(path)).length + (scripts?.filesParsed ?? 0),
    };
  }

  close(): void {
    this.scripts?.close();
    this.cache.close();
  }
}
