import { emptyFacts, type FileFacts } from '@seismo/facts/file-facts';
import { languageOf } from './registry';
import { FactsBuilder } from './syntax/builder';
import type { SyntaxNode } from './syntax/node';
import { parse } from './syntax/parse';

export interface ExtractedFile {
  facts: FileFacts;
  /** For other readers of the same parse. Absent when the file could not be parsed. */
  root?: SyntaxNode;
}

/** Bad source costs this file only: the facts carry a warning. */
export async function extractFacts(path: string, text: string): Promise<FileFacts> {
  return (await extractFile(path, text)).facts;
}

export async function extractFile(path: string, text: string): Promise<ExtractedFile> {
  const byExtension = languageOf(path);
  if (!byExtension) throw new Error(`No language is registered for ${path}.`);
  const language = byExtension.dialect?.(path, text) ?? byExtension;
  const builder = new FactsBuilder(path, language.id);
  try {
    const source = language.prepare?.(text) ?? text;
    const { root, warnings } = await parse(language.grammar, source, undefined, language.disguise?.(source));
    builder.facts.warnings.push(...warnings);
    if (root) {
      language.extract(root, builder);
      for (const framework of language.frameworks ?? []) framework(root, builder);
    }
    return { facts: builder.facts, root };
  } catch (error) {
    const warnings = [`The file could not be read as ${language.id}: ${String(error)}.`];
    return { facts: { ...emptyFacts(path, language.id), warnings } };
  }
}
