import { isDeepStrictEqual } from 'node:util';
import type { SourceTree } from '@seismo/facts/source-tree';
import { Binder } from './binder';
import { boundFile, type BoundFile } from './bound-file';
import { affectedFiles, shapeIn } from './changes/affected';
import { Names } from './changes/names';
import { runForEach } from './compiler/asking';
import { Compiler, type FileChanges } from './compiler/compiler';
import { isScript } from './files';
import { Lookup } from './lookup';
import { Imports } from './modules/imports';
import { Layout } from './modules/layout';
import { unshadowed } from './modules/shadows';
import { Project } from './project';
import { referencesOf } from './references';
import { RouteReader } from './routes/reader';
import { scanScript } from './scan';
import { emptyScript, type Script } from './script';

export interface SessionState {
  project: Project;
  /** In path order. */
  files: BoundFile[];
  filesParsed: number;
}

export interface Run {
  /** Why each of these files is not to be bound. */
  skipped: ReadonlyMap<string, string>;
  /** Files of this very snapshot that an earlier session bound before it failed. Newly bound files join them. */
  finished: Map<string, BoundFile>;
  onProgress?: (share: number) => void;
}

const SCAN_SHARE = 0.4;

/** One compiler process and what is known of the snapshot that it holds. After any error it must be closed. */
export class Session {
  private compiler?: Compiler;
  private project?: Project;
  private texts: ReadonlyMap<string, string> = new Map();
  private bound = new Map<string, BoundFile>();
  private rewritten: ReadonlyMap<string, string> = new Map();
  private routeReader?: RouteReader;
  private readonly names = new Names();

  constructor(private readonly timeoutMs: number) {}

  advance(tree: SourceTree, run: Run): SessionState {
    const texts = new Map(tree.paths.map((path) => [path, tree.read(path) ?? '']));
    const changes = changesBetween(this.texts, texts);
    const changed = [...changes.written.keys(), ...changes.deleted];
    const paths = tree.paths.filter(isScript);
    const layoutStands = changes.created.length + changes.deleted.length === 0 && changed.every(isScript);
    const layout = (layoutStands && this.project?.imports.layout) || new Layout(tree, paths);

    const before = this.project;
    const old = changed.flatMap((path) => before?.scripts.get(path) ?? []);
    // The compiler is about to forget these versions.
    for (const script of old) if (texts.has(script.path)) shapeIn(before!, script);
    const reloads = !isDeepStrictEqual(before?.imports.layout.packages.symlinks, layout.packages.symlinks);
    const compiler = reloads ? this.reload(texts, layout) : this.sendChanges(changes, layout, paths);
    this.texts = texts;

    const parsed = reloads ? paths : [...changes.written.keys()].filter(isScript);
    const scanned = scanAll(compiler, parsed, run);
    const scripts = new Map(paths.map((path) => [path, scanned.get(path) ?? before!.scripts.get(path)!]));
    const imports = new Imports(layout, [...scripts.values()], compiler, before?.imports);
    const shadowsChanged = this.removeShadows(
      compiler,
      unshadowed([...scripts.values()], imports, texts),
      scanned,
    );
    if (reloads || !imports.agreesWith(before!.imports)) compiler.link(imports.entries());
    const project = (this.project = new Project(compiler, scripts, imports));

    const flipped = this.names.replace(reloads ? [...(before?.scripts.values() ?? [])] : old, [
      ...scanned.values(),
    ]);
    const stale =
      reloads || shadowsChanged ? new Set(paths) : affectedFiles(before!, project, changed.filter(isScript));
    for (const { path, sites } of flipped.size > 0 ? scripts.values() : []) {
      if (!stale.has(path) && sites.some(({ name }) => flipped.has(name))) stale.add(path);
    }
    this.bind(project, stale, run);
    return { project, files: [...this.bound.values()], filesParsed: parsed.length };
  }

  close(): void {
    this.compiler?.close();
  }

  private reload(texts: ReadonlyMap<string, string>, { packages }: Layout): Compiler {
    this.close();
    this.compiler = new Compiler(this.timeoutMs);
    const scripts = new Map([...texts].filter(([path]) => isScript(path)));
    this.compiler.load(new Map([...scripts, ...packages.files]), packages.symlinks, [...scripts.keys()]);
    return this.compiler;
  }

  private sendChanges(changes: FileChanges, layout: Layout, paths: readonly string[]): Compiler {
    const { compiler, imports } = this.project!;
    const manifests = changesBetween(imports.layout.packages.files, layout.packages.files);
    const [created, deleted] = [changes.created.filter(isScript), changes.deleted.filter(isScript)];
    const written = new Map([
      ...[...changes.written].filter(([path]) => isScript(path)),
      ...manifests.written,
    ]);
    const sent = {
      written,
      created: [...created, ...manifests.created],
      deleted: [...deleted, ...manifests.deleted],
    };
    if (written.size + sent.deleted.length > 0) {
      compiler.change(sent, created.length + deleted.length > 0 ? paths : undefined);
    }
    return compiler;
  }

  /** Gives the compiler these texts in place of the true ones, and says whether they differ from the last. */
  private removeShadows(
    compiler: Compiler,
    rewritten: Map<string, string>,
    justSent: ReadonlyMap<string, Script>,
  ): boolean {
    const hasChanged = !isDeepStrictEqual(rewritten, this.rewritten);
    const paths = [...new Set([...this.rewritten.keys(), ...rewritten.keys()])].filter(
      (path) => this.texts.has(path) && (hasChanged || justSent.has(path)),
    );
    this.rewritten = rewritten;
    if (paths.length === 0) return hasChanged;
    const written = new Map(paths.map((path) => [path, rewritten.get(path) ?? this.texts.get(path)!]));
    compiler.change({ written, created: [], deleted: [] });
    // A new version of a file has a new id, which comes with its tree.
    for (const path of paths) compiler.syntaxTree(path);
    return hasChanged;
  }

  private bind(project: Project, stale: Set<string>, { skipped, finished, onProgress }: Run): void {
    const lookup = new Lookup(project);
    const binder = new Binder(lookup, this.names);
    const routeReader = new RouteReader(lookup);
    for (const path of routeReader.outdated(this.routeReader, this.bound, stale)) stale.add(path);
    this.routeReader = routeReader;

    const open = [...project.scripts.keys()].filter((path) => stale.has(path) && !finished.has(path));
    let done = 0;
    runForEach(project.compiler.channel, open, function* (path) {
      const script = project.scripts.get(path)!;
      const problem = skipped.get(path);
      const meanings = problem ? new Map() : yield* binder.bind(script);
      const file = boundFile(script, referencesOf(script, meanings, project), problem, project);
      if (!problem) file.routes = yield* routeReader.read(script);
      finished.set(path, file);
      onProgress?.(SCAN_SHARE + (++done / open.length) * (1 - SCAN_SHARE));
    });
    project.compiler.forgetTrees();
    this.bound = new Map(
      [...project.scripts.keys()].map((path) => [path, finished.get(path) ?? this.bound.get(path)!]),
    );
  }
}

function changesBetween(
  before: ReadonlyMap<string, string>,
  after: ReadonlyMap<string, string>,
): FileChanges {
  const written = new Map([...after].filter(([path, text]) => before.get(path) !== text));
  return {
    written,
    created: [...written.keys()].filter((path) => !before.has(path)),
    deleted: [...before.keys()].filter((path) => !after.has(path)),
  };
}

function scanAll(compiler: Compiler, paths: readonly string[], { onProgress }: Run): Map<string, Script> {
  const scripts = new Map<string, Script>();
  const unreadable = (path: string, warning: string) => scripts.set(path, { ...emptyScript(path), warning });
  for (const [path, source] of compiler.syntaxTrees(paths)) {
    try {
      scripts.set(path, scanScript(path, source));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      unreadable(path, 'Nested too deeply to analyse.');
    }
    onProgress?.((scripts.size / paths.length) * SCAN_SHARE);
  }
  for (const [path, error] of compiler.syntaxErrors([...scripts.keys()]))
    scripts.get(path)!.syntaxError = error;
  for (const path of paths)
    if (!scripts.has(path)) unreadable(path, 'The compiler cannot read a file of this name.');
  return scripts;
}
