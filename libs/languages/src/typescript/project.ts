import type { Node, SourceFile } from 'typescript-native/ast';
import type { Compiler } from './compiler/compiler';
import type { Imports } from './modules/imports';
import type { Script } from './script';
import { nodeAt } from './syntax';

export const DECLARATION_FILE = /\.d\.([cm]?)ts$/;

/** One snapshot's scripts, scanned and linked. */
export class Project {
  private readonly ambientModules: ReadonlySet<string>;

  constructor(
    readonly compiler: Compiler,
    readonly scripts: ReadonlyMap<string, Script>,
    readonly imports: Imports,
  ) {
    this.ambientModules = new Set(
      [...scripts.values()].flatMap((script) => script.ambientModules.map(({ name }) => name)),
    );
  }

  imported(script: Script, specifier: string): Script | undefined {
    return this.scripts.get(this.imports.fileOf(script, specifier) ?? '');
  }

  /** The JavaScript file that a declaration file describes. */
  describedBy(path: string): Script | undefined {
    return DECLARATION_FILE.test(path)
      ? this.scripts.get(path.replace(DECLARATION_FILE, '.$1js'))
      : undefined;
  }

  private isAmbient(specifier: string): boolean {
    return this.ambientModules.has(specifier) && !this.imports.isResolved(specifier);
  }

  /** Whether the specifier names a package of which the repository has neither sources nor declarations. */
  isExternal(script: Script, specifier: string): boolean {
    return /^@?\w/.test(specifier) && !this.imports.fileOf(script, specifier) && !this.isAmbient(specifier);
  }

  /** Whether it is also known to come from outside. */
  isInstalled(script: Script, specifier: string): boolean {
    return this.isExternal(script, specifier) && this.imports.layout.isInstalled(specifier);
  }

  /** None for a file that was too deep to scan. */
  source({ path, warning }: Script): SourceFile | undefined {
    return warning ? undefined : this.compiler.syntaxTree(path);
  }

  node(script: Script, index: number): Node | undefined {
    const source = this.source(script);
    return source && nodeAt(source, index);
  }
}
