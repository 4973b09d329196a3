import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Parser } from 'web-tree-sitter';

export interface Grammar {
  parser: Parser;
  memory: { buffer: ArrayBuffer };
}

// Node's types leave WebAssembly to the DOM's.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => Grammar['memory'] };

let runtime: ReturnType<typeof startRuntime> | undefined;
const grammars = new Map<string, Promise<Grammar>>();

/** Loads a grammar on first use, from the module specifier of its `.wasm` file. */
export function loadGrammar(specifier: string): Promise<Grammar> {
  let grammar = grammars.get(specifier);
  if (!grammar) grammars.set(specifier, (grammar = load(specifier)));
  return grammar;
}

/** After a trap, such as running out of memory, the runtime fails every later parse. This starts a new one. */
export function discardGrammars(): void {
  runtime = undefined;
  grammars.clear();
}

async function load(specifier: string): Promise<Grammar> {
  const { Language, Parser, memory } = await (runtime ??= startRuntime());
  const language = await Language.load(await readFile(createRequire(import.meta.url).resolve(specifier)));
  return { parser: new Parser().setLanguage(language), memory };
}

async function startRuntime() {
  // The module keeps its first instance for good, so each runtime needs a copy of the module.
  const require = createRequire(import.meta.url);
  delete require.cache[require.resolve('web-tree-sitter')];
  const { Language, Parser } = require('web-tree-sitter') as typeof import('web-tree-sitter');
  // The sizes that web-tree-sitter is built for: 32 MB, growing to 2 GB.
  const memory = new WebAssembly.Memory({ initial: 512, maximum: 32_768 });
  await Parser.init({ wasmMemory: memory, printErr: () => {} } as Parameters<typeof Parser.init>[0]);
  return { Language, Parser, memory };
}
