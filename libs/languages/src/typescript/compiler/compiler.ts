import { LRUCache } from 'lru-cache';
import type { SourceFile } from 'typescript-native/ast';
import { createFileSystemLayer, createFileSystemWithLib } from 'typescript-native/fs';
import type {
  CreateSnapshotParams,
  CreateSnapshotResponse,
  ModuleResolutionEntry,
  SyntheticProjectId,
} from 'typescript-native/proto';
import { mounted, unmounted } from '../files';
import { FILES_IN_FLIGHT } from './asking';
import { Channel, type Ticket } from './channel';
import { decodeSourceFile } from './internals';
import { COMMON_GLOBALS, OPTIONS } from './options';

export type Symlinks = Record<string, { target: string }>;

export interface FileChanges {
  /** By repository path. */
  written: ReadonlyMap<string, string>;
  created: readonly string[];
  deleted: readonly string[];
}

const LOAD_MS_PER_FILE = 20;

/** A snapshot in the native compiler. All scripts form one program, so each is parsed and checked once. */
export class Compiler {
  readonly channel: Channel;
  /** What every question about the program starts with. */
  readonly scope = { snapshot: 0, project: 0 };
  private program?: SyntheticProjectId;
  private resolver = 0;
  private rootFiles: string[] = [];
  private readonly fileIds = new Map<string, string>();
  private readonly trees = new LRUCache<string, SourceFile>({ max: 4 * FILES_IN_FLIGHT });

  constructor(timeoutMs: number) {
    this.channel = new Channel(timeoutMs);
  }

  /** The compiler's file system is these files and its standard library, and nothing of the host. */
  load(files: ReadonlyMap<string, string>, symlinks: Symlinks, scripts: readonly string[]): void {
    this.resolver = this.staticResolver([]);
    this.setScripts(scripts);
    const contents = [...mountedFiles(files), [COMMON_GLOBALS.fileName, COMMON_GLOBALS.text] as const];
    const params = {
      fileSystem: createFileSystemWithLib(contents, { symlinks }),
      createPrograms: [this.programParams()],
    };
    const response = this.channel.request('createSnapshot', params, this.loadTimeout());
    this.program = response.operation.createdPrograms?.[0];
    this.adopt(response);
  }

  /** `scripts` is given when the list has changed. */
  change({ written, created, deleted }: FileChanges, scripts?: readonly string[]): void {
    if (scripts) this.setScripts(scripts);
    for (const path of deleted) this.fileIds.delete(path);
    const isNew = new Set(created);
    this.update(Boolean(scripts), {
      fileSystem: createFileSystemLayer(mountedFiles(written), {
        removedPaths: deleted.filter(isReadable).map(mounted),
      }),
      fileNotifications: {
        changed: [...written.keys()].filter((path) => !isNew.has(path)).map(mounted),
        created: created.filter(isReadable).map(mounted),
        deleted: deleted.filter(isReadable).map(mounted),
      },
    });
  }

  /** Tells the program what every import means. */
  link(entries: ModuleResolutionEntry[]): void {
    const previous = this.resolver;
    this.resolver = this.staticResolver(entries);
    this.update(true, {});
    this.channel.send('releaseModuleResolver', { resolver: previous });
  }

  *syntaxTrees(wanted: readonly string[]): Generator<[path: string, source: SourceFile]> {
    const paths = wanted.filter(isReadable);
    const request = (path: string) =>
      this.channel.send('getSourceFile', { ...this.scope, file: mounted(path) }, path);
    const tickets: Ticket[] = paths.slice(0, FILES_IN_FLIGHT).map(request);
    for (const [index, path] of paths.entries()) {
      const ahead = paths[index + FILES_IN_FLIGHT];
      if (ahead !== undefined) tickets.push(request(ahead));
      const bytes = this.channel.bytes(tickets.shift()!);
      if (bytes.length === 0) continue;
      const source = decodeSourceFile(bytes);
      this.fileIds.set(path, (source as SourceFile & { nodeId: string }).nodeId);
      yield [path, source];
    }
  }

  syntaxTree(path: string): SourceFile | undefined {
    if (!this.trees.has(path))
      for (const [, source] of this.syntaxTrees([path])) this.trees.set(path, source);
    return this.trees.get(path);
  }

  forgetTrees(): void {
    this.trees.clear();
  }

  /** How a question names a node. */
  location(path: string, node: number): string {
    return `${node}.#${this.fileIds.get(path)}`;
  }

  /** The first syntax error of each of these files that has one. */
  syntaxErrors(paths: readonly string[]): Map<string, string> {
    const errors = new Map<string, string>();
    if (paths.length === 0) return errors;
    const params = { ...this.scope, files: paths.map(mounted) };
    const diagnostics = this.channel.request('getSyntacticDiagnostics', params, this.loadTimeout());
    for (const { fileName, startPosition, text, code } of diagnostics ?? []) {
      const path = fileName && unmounted(fileName);
      // Type annotations in JavaScript (Flow) are reported, but parse well.
      if (!path || errors.has(path) || (code >= 8000 && code < 9000)) continue;
      errors.set(path, `Syntax error on line ${(startPosition?.line ?? 0) + 1}: ${text}`);
    }
    return errors;
  }

  /** Parses one file outside any program, to learn whether the compiler survives it. */
  probe(path: string, sourceText: string): void {
    const params = { fileName: mounted(path), sourceText, options: {} };
    this.channel.bytes(this.channel.send('createSourceFile', params, path));
  }

  close(): void {
    this.channel.close();
  }

  private setScripts(scripts: readonly string[]): void {
    this.rootFiles = [...scripts.filter(isReadable).map(mounted), COMMON_GLOBALS.fileName];
  }

  private loadTimeout(): number {
    return this.channel.timeoutMs + this.rootFiles.length * LOAD_MS_PER_FILE;
  }

  private programParams() {
    return {
      rootFiles: this.rootFiles,
      compilerOptions: OPTIONS,
      options: { moduleResolver: this.resolver },
    };
  }

  private staticResolver(entries: ModuleResolutionEntry[]): number {
    const moduleResolutions = { fallback: 'unresolved' as const, entries };
    return this.channel.request('createModuleResolver', { compilerOptions: OPTIONS, moduleResolutions });
  }

  private update(reconfigures: boolean, changes: CreateSnapshotParams): void {
    const { snapshot } = this.scope;
    const reconfigurePrograms = reconfigures ? [{ id: this.program!, ...this.programParams() }] : undefined;
    const params = { snapshot, changes: { ...changes, reconfigurePrograms, ensurePrograms: true as const } };
    this.adopt(this.channel.request('updateSnapshot', params, this.loadTimeout()));
    this.channel.send('release', { snapshot });
  }

  private adopt({ snapshot, projects }: CreateSnapshotResponse): void {
    this.scope.snapshot = snapshot;
    this.scope.project = projects.find(({ id }) => id === this.program)?.handle ?? this.scope.project;
    this.forgetTrees();
  }
}

/** The compiler takes a backslash for a slash. */
const isReadable = (path: string) => !path.includes('\\');

const mountedFiles = (files: ReadonlyMap<string, string>) =>
  [...files].filter(([path]) => isReadable(path)).map(([path, text]) => [mounted(path), text] as const);
