import { posix } from 'node:path';
import type { CodeSymbol, FileAnalysis } from '@seismo/facts/analysis';
import { titleOf } from '@seismo/search/documents';
import { folded } from '@seismo/search/terms';
import { leadingSentences, someOf } from './sentences';

/** What a code file is for, from its own documentation or its main symbol's, and what it defines. */
export function codeSummary({ path, doc, symbols, imports, holdsTests }: FileAnalysis): string {
  const title = folded(titleOf(path));
  const weight = ({ name, exported, startLine, endLine }: CodeSymbol) =>
    (folded(name) === title ? 1e9 : 0) + (exported ? 1e6 : 0) + endLine - startLine;
  const outermost = symbols.filter(({ parent }) => !parent).sort((a, b) => weight(b) - weight(a));
  const [main] = outermost;
  const imported = [...new Set(imports.map((file) => posix.basename(titleOf(file.path))))];

  if (holdsTests)
    return sentences(doc, imported.length > 0 ? `Tests that use ${someOf(imported, 4)}.` : 'Tests.');
  if (!main)
    return sentences(
      doc,
      imported.length > 0 ? `Brings together ${someOf(imported, 5)}.` : 'Defines no symbols.',
    );

  const members = symbols.filter(
    ({ parent, kind, exported }) => parent === main.key && kind === 'method' && exported,
  );
  const memberNames = [...new Set(members.map(({ name }) => name))].filter(
    (name) => !/^(?:constructor|__\w+)$/.test(name) && name !== main.name,
  );
  const first = memberNames.length > 0 ? `${main.name} (${someOf(memberNames, 4)})` : main.name;
  const names = [first, ...new Set(outermost.map(({ name }) => name).filter((name) => name !== main.name))];
  return sentences(doc ?? main.doc, `Defines ${someOf(names, 4)}.`);
}

const sentences = (documentation: string | undefined, contents: string): string =>
  `${leadingSentences(documentation ?? '')} ${contents}`.trim();
