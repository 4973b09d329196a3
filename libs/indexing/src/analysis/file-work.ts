import { extractModelFacts, type ModelFacts } from '@seismo/data-model/extract';
import type { FileFacts } from '@seismo/facts/file-facts';
import { extractFile } from '@seismo/languages/extract';
import { languageOf } from '@seismo/languages/registry';
import { contentTerms } from '@seismo/search/terms';
import { documentSummary } from '../code-graph/document-summary';
import type { SnapshotFile } from '../snapshot/snapshot';

/** All that can be worked out from one file alone. It depends only on the file's path and blob. */
export interface FileWork {
  terms: string;
  facts?: FileFacts;
  modelFacts?: ModelFacts;
  summary?: string;
}

export async function workOn({ path, text, role }: SnapshotFile): Promise<FileWork> {
  const terms = contentTerms(text);
  if (role === 'document') return { terms, summary: documentSummary(text) };
  const extracted = languageOf(path) && (await extractFile(path, text));
  return { terms, facts: extracted?.facts, modelFacts: await extractModelFacts(path, text, extracted?.root) };
}

/** Files that several threads work through together. `counters` holds how many are taken, and how many done. */
export interface SharedFiles {
  files: SnapshotFile[];
  counters: Int32Array;
}

export const [TAKEN, DONE] = [0, 1];

export async function workThrough(
  { files, counters }: SharedFiles,
  deliver: (index: number, work: FileWork) => void,
): Promise<void> {
  for (;;) {
    const index = Atomics.add(counters, TAKEN, 1);
    const file = files[index];
    if (!file) return;
    deliver(index, await workOn(file));
    Atomics.add(counters, DONE, 1);
  }
}
