import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Language, Parser } from 'web-tree-sitter';

export interface Grammar {
  parser: Parser;
  language: Language;
}

let runtime: Promise<typeof import('web-tree-sitter')> | undefined;
const grammars = new Map<string, Promise<Grammar>>();

/** Loads a grammar on first use, from the module specifier of its `.wasm` file. */
export function loadGrammar(specifier: string): Promise<Grammar> {
  let grammar = grammars.get(specifier);
  if (!grammar) grammars.set(specifier, (grammar = load(specifier)));
  return grammar;
}

async function load(specifier: string): Promise<Grammar> {
  runtime ??= import('web-tree-sitter').then(async (module) => (await module.Parser.init(), module));
  const { Language, Parser } = await runtime;
  const language = await Language.load(await readFile(createRequire(import.meta.url).resolve(specifier)));
  return { parser: new Parser().setLanguage(language), language };
}
