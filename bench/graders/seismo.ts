import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { FileAnalysis } from '@seismo/facts/analysis';
import { type SourceTree, sourceTreeOf } from '@seismo/facts/source-tree';
import { extractFacts } from '@seismo/languages/extract';
import { isManifest, languageOf, LANGUAGES } from '@seismo/languages/registry';
import { ScriptAnalyzer } from '@seismo/languages/typescript/analyzer';
import { isScript, isScriptManifest } from '@seismo/languages/typescript/files';
import { resolveFacts } from '@seismo/resolve/resolve';
import { trackedFiles } from './checkout';
import { gradedName } from './score';
import type { CallEdge } from './truth';

export interface Call {
  edge: CallEdge;
  line: number;
  targetLine: number;
  qualifiedName: string;
}

export interface Analysed {
  tree: SourceTree;
  files: FileAnalysis[];
  calls: Call[];
}

/** Analyses the checkout's files of one language's family in this process, with no store behind it. */
export async function analyse(language: string, checkout: string): Promise<Analysed> {
  if (language === 'typescript') {
    const tree = readTree(checkout, (file) => isScript(file) || isScriptManifest(file));
    const { files } = new ScriptAnalyzer().update(tree);
    return { tree, files, calls: callsOf(files) };
  }
  const wanted = LANGUAGES.find(({ id }) => id === language);
  if (!wanted) throw new Error(`Seismo has no language named ${language}.`);
  const isCode = (file: string): boolean => {
    const found = languageOf(file);
    return (found?.family ?? found?.id) === (wanted.family ?? wanted.id);
  };
  const tree = readTree(checkout, (file) => isCode(file) || isManifest(file));
  const facts = [];
  for (const file of tree.paths.filter(isCode)) facts.push(await extractFacts(file, tree.read(file)!));
  const files = resolveFacts(facts, tree, LANGUAGES);
  return { tree, files, calls: callsOf(files) };
}

function readTree(checkout: string, isWanted: (file: string) => boolean): SourceTree {
  const decoder = new TextDecoder();
  const read = (file: string) =>
    decoder.decode(readFileSync(path.join(checkout, file))).replace(/\r\n?/g, '\n');
  return sourceTreeOf(
    new Map(
      trackedFiles(checkout)
        .filter(isWanted)
        .map((file) => [file, read(file)]),
    ),
  );
}

function callsOf(files: readonly FileAnalysis[]): Call[] {
  const symbols = new Map(
    files.map((file) => [file.path, new Map(file.symbols.map((each) => [each.key, each]))]),
  );
  return files.flatMap((file) =>
    file.references
      .filter(({ type }) => type === 'CALLS')
      .map(({ to, line }): Call => {
        const target = symbols.get(to.path)?.get(to.key);
        if (!target)
          throw new Error(`${file.path}:${line} calls ${to.key}, which ${to.path} does not declare.`);
        const { qualifiedName, startLine } = target;
        const name = gradedName({ ...target, path: to.path });
        return { edge: [file.path, to.path, name], line, targetLine: startLine, qualifiedName };
      }),
  );
}
