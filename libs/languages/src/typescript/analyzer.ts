import type { FileAnalysis } from '@seismo/facts/analysis';
import type { SourceTree } from '@seismo/facts/source-tree';
import { assemble, type Assembled } from './assemble';
import { CompilerFailure } from './compiler/channel';
import { isScript } from './files';
import { Quarantine } from './quarantine';
import { Session, type Run, type SessionState } from './session';

export interface ScriptAnalysis {
  /** In path order. The analysis of a file is the same object for as long as it is unchanged. */
  files: FileAnalysis[];
  /** By manifest path. */
  manifestWarnings: ReadonlyMap<string, string>;
  /** How many files this update had to parse. */
  filesParsed: number;
}

/** Analyses the TypeScript and JavaScript files of one repository, snapshot after snapshot. */
export class ScriptAnalyzer {
  private session?: Session;
  private assembled = new Map<string, Assembled>();
  private readonly quarantine: Quarantine;

  /** `timeoutMs` is how long the compiler may work on one file. */
  constructor(private readonly timeoutMs = 60_000) {
    this.quarantine = new Quarantine(timeoutMs);
  }

  /** Gives what a new analyzer would, redoing only what has changed. `onProgress` gets the share done. */
  update(tree: SourceTree, onProgress?: (share: number) => void): ScriptAnalysis {
    if (!tree.paths.some(isScript)) {
      this.close();
      return { files: [], manifestWarnings: new Map(), filesParsed: 0 };
    }
    const state = this.advance(tree, onProgress);
    this.assembled = assemble(state, this.assembled);
    return {
      files: [...this.assembled.values()].map(({ analysis }) => analysis),
      manifestWarnings: state.project.imports.layout.warnings,
      filesParsed: state.filesParsed,
    };
  }

  /** Ends the compiler's process. A later update starts another. */
  close(): void {
    this.session?.close();
    this.session = undefined;
  }

  private advance(tree: SourceTree, onProgress: Run['onProgress']): SessionState {
    const finished: Run['finished'] = new Map();
    this.quarantine.releaseChanged(tree);
    for (;;) {
      const isFresh = !this.session;
      this.session ??= new Session(this.timeoutMs);
      try {
        const run = { skipped: this.quarantine.warnings(), finished, onProgress };
        return this.session.advance(this.quarantine.without(tree), run);
      } catch (error) {
        this.close();
        if (!(error instanceof CompilerFailure)) throw error;
        // A process that has been running may have been ended from outside, through no file's fault.
        if (isFresh) this.quarantine.admit(error, tree);
      }
    }
  }
}
