import { posix } from 'node:path';
import type {
  CompilerOptions,
  ModuleResolutionEntry,
  ResolveModuleNameResult,
} from 'typescript-native/proto';
import type { Compiler } from '../compiler/compiler';
import { OPTIONS } from '../compiler/options';
import { mounted, unmounted } from '../files';
import type { Script } from '../script';
import type { Config } from './configs';
import type { Layout } from './layout';

/** By folder, then specifier. */
type Table<T> = Map<string, Map<string, T>>;

function row<T>(table: Table<T>, key: string): Map<string, T> {
  if (!table.has(key)) table.set(key, new Map());
  return table.get(key)!;
}

/**
 * The file that each import names. The config that governs the importer resolves it; the compiler takes one
 * answer for a folder and specifier, so where two configs share a folder the first answer found stands.
 */
export class Imports {
  private readonly found: Table<string> = new Map();
  private readonly resolved = new Set<string>();
  /** By config and folder. Kept from the previous snapshot while the layout stands. */
  private readonly answers: Table<string | undefined>;

  constructor(
    readonly layout: Layout,
    scripts: readonly Script[],
    compiler: Compiler,
    previous?: Imports,
  ) {
    this.answers = previous?.layout === layout ? previous.answers : new Map();
    this.resolveNew(scripts, compiler);
    for (const script of scripts) {
      const [answers, found] = [this.answersFor(script), row(this.found, script.folder)];
      for (const specifier of script.specifiers.keys()) {
        const file = answers.get(specifier);
        if (file) this.resolved.add(specifier);
        if (file && !found.has(specifier)) found.set(specifier, file);
      }
    }
  }

  fileOf({ folder }: Script, specifier: string): string | undefined {
    return this.found.get(folder)?.get(specifier);
  }

  /** Whether the specifier names a file for any importer. */
  isResolved(specifier: string): boolean {
    return this.resolved.has(specifier);
  }

  /** Whether a program that was told `other` has the same answers. */
  agreesWith(other: Imports): boolean {
    for (const folder of new Set([...this.found.keys(), ...other.found.keys()])) {
      const [mine, theirs] = [this.found.get(folder) ?? new Map(), other.found.get(folder) ?? new Map()];
      if (mine.size !== theirs.size) return false;
      for (const [specifier, file] of mine) if (theirs.get(specifier) !== file) return false;
    }
    return true;
  }

  entries(): ModuleResolutionEntry[] {
    return [...this.found].flatMap(([folder, files]) =>
      [...files].map(([moduleName, file]) => ({
        moduleName,
        containingDirectory: mounted(folder),
        result: { resolvedFileName: mounted(file) },
      })),
    );
  }

  private answersFor({ path, folder }: Script): Map<string, string | undefined> {
    return row(this.answers, `${this.layout.configOf(path)?.path}\0${folder}`);
  }

  private resolveNew(scripts: readonly Script[], { channel, scope }: Compiler): void {
    const resolvers = new Map<Config | undefined, number>();
    const resolverFor = (config: Config | undefined) => {
      if (!resolvers.has(config)) {
        const own = this.layout.resolutionOptions(config);
        const customConditions = [...(own.customConditions ?? []), 'source', 'node', 'require'];
        const compilerOptions = { ...OPTIONS, ...own, customConditions } as CompilerOptions;
        resolvers.set(config, channel.request('createModuleResolver', { compilerOptions }));
      }
      return resolvers.get(config);
    };

    const open: { answers: Map<string, string | undefined>; moduleName: string; params: object }[] = [];
    const paths = new Set(scripts.map(({ path }) => path));
    for (const script of scripts) {
      const answers = this.answersFor(script);
      const config = this.layout.configOf(script.path);
      for (const moduleName of script.specifiers.keys()) {
        if (answers.has(moduleName)) continue;
        // The compiler's first try, and nearly always the answer.
        const plain = /^\.\.?\/(?:.*\/)?[\w-]+$/.test(moduleName) && !config?.moduleSuffixes;
        const first = plain ? `${posix.join(script.folder, moduleName)}.ts` : '';
        answers.set(moduleName, paths.has(first) ? first : undefined);
        if (paths.has(first)) continue;
        const place = { snapshot: scope.snapshot, containingDirectory: mounted(script.folder) };
        open.push({ answers, moduleName, params: { ...place, moduleName, resolver: resolverFor(config) } });
      }
    }
    if (open.length === 0) return;

    const requests = open.map(({ params }) => ({ method: 'resolveModuleName' as const, params }));
    const { responses } = channel.request('batchRequests', { requests });
    open.forEach(({ answers, moduleName }, index) => {
      const file = (responses[index]?.result as ResolveModuleNameResult | null)?.resolvedModule;
      answers.set(moduleName, file && unmounted(file.resolvedFileName));
    });
    for (const resolver of resolvers.values()) channel.send('releaseModuleResolver', { resolver });
  }
}
