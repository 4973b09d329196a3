import type { Language } from '@seismo/facts/language';
import type { FactsBuilder } from './builder';
import type { SyntaxNode } from './node';

/** A language that is read with tree-sitter. */
export interface SyntaxLanguage extends Language {
  /** The module specifier of the grammar's `.wasm` file. */
  grammar: string;
  /** The language that this file is really in, where an extension is shared (`.h`). */
  dialect?(path: string, text: string): SyntaxLanguage | undefined;
  /** Blanks out what the grammar cannot read, such as export macros. Every offset must stay as it is. */
  prepare?(text: string): string;
  /** Like `prepare`, but only the parser sees the result: nodes keep their real text and lines. */
  disguise?(text: string): string;
  extract(root: SyntaxNode, builder: FactsBuilder): void;
  frameworks?: readonly Framework[];
}

/** Runs after `extract`, and adds to the builder's `facts.routes`, `routers` and `mounts`. */
export type Framework = (root: SyntaxNode, builder: FactsBuilder) => void;
