import type { SourceTree } from '@seismo/facts/source-tree';
import { CompilerFailure } from './compiler/channel';
import { Compiler } from './compiler/compiler';
import { isScript } from './files';

interface Held {
  text: string | undefined;
  cause: string;
  /** True when the compiler may not see it at all; otherwise it is only asked nothing about it. */
  hidden: boolean;
}

/** The files that the compiler did not survive. Each stays here until its text changes. */
export class Quarantine {
  private readonly held = new Map<string, Held>();

  constructor(private readonly timeoutMs: number) {}

  releaseChanged(tree: SourceTree): void {
    for (const [path, { text }] of this.held) if (tree.read(path) !== text) this.held.delete(path);
  }

  /** Holds the file at fault, or throws the failure if no file is. */
  admit(failure: CompilerFailure, tree: SourceTree): void {
    const { path, outcome } = failure.path ? failure : (this.probe(this.without(tree)) ?? failure);
    if (!path || this.held.get(path)?.hidden) throw failure;
    const cause = outcome === 'timed out' ? `took more than ${this.timeoutMs / 1000} s over` : 'failed on';
    this.held.set(path, { text: tree.read(path), cause, hidden: !failure.path || this.held.has(path) });
  }

  /** The tree with each hidden file empty. */
  without(tree: SourceTree): SourceTree {
    return { paths: tree.paths, read: (path) => (this.held.get(path)?.hidden ? '' : tree.read(path)) };
  }

  warnings(): Map<string, string> {
    return new Map(
      [...this.held].map(([path, { cause, hidden }]) => [
        path,
        `The compiler ${cause} this file, so its ${hidden ? 'symbols, imports and calls' : 'calls and uses'} are unknown.`,
      ]),
    );
  }

  /** Files are parsed together, so the one that stops the compiler is found by parsing each alone. */
  private probe(tree: SourceTree): CompilerFailure | undefined {
    const compiler = new Compiler(this.timeoutMs);
    try {
      for (const path of tree.paths.filter(isScript)) compiler.probe(path, tree.read(path) ?? '');
      return undefined;
    } catch (error) {
      if (error instanceof CompilerFailure) return error;
      throw error;
    } finally {
      compiler.close();
    }
  }
}
