import type { FileAnalysis } from '@seismo/facts/analysis';
import type { FileFacts } from '@seismo/facts/file-facts';
import type { Language } from '@seismo/facts/language';
import type { SourceTree } from '@seismo/facts/source-tree';

/** Lists each file's symbols. No name is bound yet. */
export function resolveFacts(
  facts: readonly FileFacts[],
  _tree: SourceTree,
  _languages: readonly Language[],
): FileAnalysis[] {
  return facts.map(({ path, language, doc, holdsTests, declarations, warnings }) => {
    const symbols = declarations.filter(({ hidden }) => !hidden).map(({ symbol }) => symbol);
    return {
      path,
      language,
      doc,
      holdsTests,
      symbols,
      imports: [],
      references: [],
      unboundCalls: [],
      warnings,
    };
  });
}
