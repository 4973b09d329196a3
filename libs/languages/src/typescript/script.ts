import { posix } from 'node:path';
import type { Mention, Site } from './sites';
import { SymbolTable } from './symbol-table';

export interface ImportedName {
  specifier: string;
  /** Its name in that module, where an `import` statement gives one. */
  exported?: string;
  isRequired?: true;
}

/** What one file says on its own, before any name is bound. It holds nodes by index, never the syntax tree. */
export interface Script {
  path: string;
  folder: string;
  doc?: string;
  syntaxError?: string;
  /** Why part of it was not scanned. */
  warning?: string;
  table: SymbolTable;
  sites: Site[];
  /** By declaring node: the name that it stands for. */
  held: Map<number, Mention>;
  /** Each module that it names. `onlyNames` when it takes nothing from it but the names that it imports. */
  specifiers: Map<string, { line: number; onlyNames: boolean }>;
  referencedFiles: string[];
  importedNames: Map<string, ImportedName>;
  /** How often each name is declared; `Infinity` if ever below the top level. */
  bindings: Map<string, number>;
  reassigned: Set<string>;
  /** Names by which other code may reach a symbol of another name. */
  aliases: Set<string>;
  /** The assignment to `module.exports`, under the empty name, and to each of its members. */
  commonJsExports: Map<string, number>;
  /** The methods that it calls with more than one argument. */
  calledWithSeveral: Set<string>;
  /** The modules that it declares, each with the position after its quoted name. */
  ambientModules: { name: string; end: number }[];
  /** Whether a file that does not import it can see something of it. */
  declaresGlobals: boolean;
  holdsTests: boolean;
}

export function emptyScript(path: string): Script {
  return {
    path,
    folder: posix.dirname(path),
    table: new SymbolTable(path),
    sites: [],
    held: new Map(),
    specifiers: new Map(),
    referencedFiles: [],
    importedNames: new Map(),
    bindings: new Map(),
    reassigned: new Set(),
    aliases: new Set(),
    commonJsExports: new Map(),
    calledWithSeveral: new Set(),
    ambientModules: [],
    declaresGlobals: false,
    holdsTests: false,
  };
}
