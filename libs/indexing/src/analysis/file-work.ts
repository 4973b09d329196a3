import { extractModelFacts, type ModelFacts } from '@seismo/data-model/extract';
import type { FileFacts } from '@seismo/facts/file-facts';
import { extractFile } from '@seismo/languages/extract';
import { languageOf } from '@seismo/languages/registry';
import { contentTerms } from '@seismo/search/terms';
import { documentSummary } from '../code-graph/document-summary';
import type { SnapshotFile } from '../snapshot/snapshot';

/** All that can be worked out from one file alone. It depends only on the file's path and blob. */
export interface FileWork {
  facts?: FileFacts;
  modelFacts?: ModelFacts;
  terms?: string;
  summary?: string;
}

/** In two passes, so that other threads have the second to do while one binds the names of the first. */
const PASSES = {
  async syntax({ path, text, role }: SnapshotFile): Promise<FileWork> {
    if (role === 'document') return {};
    const extracted = languageOf(path) && (await extractFile(path, text));
    return { facts: extracted?.facts, modelFacts: await extractModelFacts(path, text, extracted?.root) };
  },
  async words({ text, role }: SnapshotFile): Promise<FileWork> {
    return { terms: contentTerms(text), summary: role === 'document' ? documentSummary(text) : undefined };
  },
};

export type Pass = keyof typeof PASSES;
export const PASS_ORDER = Object.keys(PASSES) as Pass[];

/** Files that several threads work through together. `taken` counts the files that each pass has begun. */
export interface SharedFiles {
  files: SnapshotFile[];
  taken: Int32Array;
}

export async function workThrough(
  { files, taken }: SharedFiles,
  pass: Pass,
  deliver: (index: number, work: FileWork) => void,
): Promise<void> {
  for (;;) {
    const index = Atomics.add(taken, PASS_ORDER.indexOf(pass), 1);
    const file = files[index];
    if (!file) return;
    deliver(index, await PASSES[pass](file));
  }
}
