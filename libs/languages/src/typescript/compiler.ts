import { posix } from 'node:path';
import { ScriptTarget, type SourceFile } from 'typescript-native/ast';
import { createFileSystemWithLib } from 'typescript-native/fs';
import {
  API,
  JsxEmit,
  ModuleKind,
  ModuleResolutionKind,
  type Checker,
  type ModuleResolver,
  type Program,
  type Snapshot,
} from 'typescript-native/sync';
import type { SourceTree } from '@seismo/facts/source-tree';
import { Configs, resolutionOptions, type Config } from './configs';
import { mounted, unmounted } from './files';
import { Manifests } from './manifests';
import { packageLayout } from './package-sources';

// The most permissive reading: a repository's own settings matter only for what its imports mean.
const OPTIONS = {
  allowJs: true,
  allowImportingTsExtensions: true,
  experimentalDecorators: true,
  jsx: JsxEmit.Preserve,
  module: ModuleKind.Preserve,
  moduleResolution: ModuleResolutionKind.Bundler,
  noEmit: true,
  resolveJsonModule: false,
  strict: true,
  target: ScriptTarget.ESNext,
  types: [],
};

export interface ImportRequest {
  importer: string;
  specifier: string;
}

/**
 * One snapshot in the native compiler. All files form one program, so each is parsed and checked once;
 * each import is resolved beforehand by the config that governs its file.
 */
export class Compiler {
  readonly api = new API({ cwd: '/', useCaseSensitiveFileNames: true });
  readonly manifests: Manifests;
  private readonly configs: Configs;
  private readonly governing = new Map<string, Config | undefined>();
  private readonly resolvers = new Map<Config | undefined, ModuleResolver>();
  private readonly resolved = new Map<string, { specifier: string; folder: string; file?: string }>();
  private readonly rootFiles: string[];
  private readonly snapshot: Snapshot;
  private readonly parsed: Program;

  constructor(tree: SourceTree, scripts: readonly string[]) {
    this.manifests = new Manifests(tree);
    this.configs = new Configs(tree, this.manifests);
    this.rootFiles = scripts.map(mounted);
    const { files, symlinks } = packageLayout(tree, this.manifests, this.configs);
    const sources = scripts.map((path) => [mounted(path), tree.read(path) ?? ''] as const);
    const snapshot = this.api.createSnapshot({
      fileSystem: createFileSystemWithLib([...sources, ...files], { symlinks }),
      createPrograms: [{ rootFiles: this.rootFiles, compilerOptions: { ...OPTIONS, noResolve: true } }],
    });
    this.snapshot = snapshot;
    [this.parsed] = snapshot.operation.createdPrograms;
  }

  syntaxTree(path: string): SourceFile | undefined {
    return this.parsed.getSourceFile(mounted(path));
  }

  /** The first syntax error of each file that has one. */
  syntaxErrors(): Map<string, string> {
    const errors = new Map<string, string>();
    for (const { fileName, startPosition, text, code } of this.parsed.getSyntacticDiagnostics()) {
      const path = fileName && unmounted(fileName);
      // Type annotations in JavaScript (Flow) are reported, but parse well.
      if (!path || errors.has(path) || (code >= 8000 && code < 9000)) continue;
      errors.set(path, `Syntax error on line ${(startPosition?.line ?? 0) + 1}: ${text}`);
    }
    return errors;
  }

  configOf(path: string): Config | undefined {
    if (!this.governing.has(path)) this.governing.set(path, this.configs.governing(path));
    return this.governing.get(path);
  }

  /** Resolves the imports and returns the checker of the program that they make. */
  link(imports: readonly ImportRequest[]): Checker {
    const requests = new Map(imports.map((request) => [this.keyOf(request), request]));
    const answers = this.api.batch(
      ...[...requests.values()].map(({ importer, specifier }) =>
        this.resolverFor(importer).resolveModuleName.gen(
          specifier,
          mounted(posix.dirname(importer)),
          undefined,
          {
            snapshot: this.snapshot,
          },
        ),
      ),
    );
    [...requests].forEach(([key, { importer, specifier }], index) => {
      const file = answers[index]?.resolvedModule?.resolvedFileName;
      this.resolved.set(key, { specifier, folder: mounted(posix.dirname(importer)), file });
    });

    // The compiler takes one answer for a folder and specifier; where configs differ, the first found stands.
    const entries = new Map<string, { moduleName: string; containingDirectory: string; result: object }>();
    for (const { specifier, folder, file } of this.resolved.values()) {
      const key = `${folder}\0${specifier}`;
      if (!file || entries.has(key)) continue;
      entries.set(key, {
        moduleName: specifier,
        containingDirectory: folder,
        result: { resolvedFileName: file },
      });
    }
    const moduleResolver = this.api.createModuleResolver(OPTIONS, {
      moduleResolutions: { fallback: 'unresolved', entries: [...entries.values()] },
    });
    const linked = this.snapshot.update({
      createPrograms: [{ rootFiles: this.rootFiles, compilerOptions: OPTIONS, options: { moduleResolver } }],
    });
    return linked.operation.createdPrograms[0].getProject().checker;
  }

  /** The repository file that an import names, once `link` has run. */
  importedFile(request: ImportRequest): string | undefined {
    const file = this.resolved.get(this.keyOf(request))?.file;
    return file && unmounted(file);
  }

  close(): void {
    this.api.close();
  }

  private keyOf({ importer, specifier }: ImportRequest): string {
    return `${this.configOf(importer)?.path}\0${posix.dirname(importer)}\0${specifier}`;
  }

  private resolverFor(importer: string): ModuleResolver {
    const config = this.configOf(importer);
    let resolver = this.resolvers.get(config);
    if (!resolver) {
      const own = resolutionOptions(config);
      const customConditions = [...(own.customConditions ?? []), 'source', 'node', 'require'];
      resolver = this.api.createModuleResolver({ ...OPTIONS, ...own, customConditions });
      this.resolvers.set(config, resolver);
    }
    return resolver;
  }
}
