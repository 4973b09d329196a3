import { posix } from 'node:path';
import type { FileAnalysis } from '@seismo/facts/analysis';
import type { SourceTree } from '@seismo/facts/source-tree';
import { Binder } from './binder';
import { fileDocumentation } from './comments';
import { Compiler } from './compiler';
import { isScript, scriptLanguage } from './files';
import { addOverrides } from './overrides';
import { describedBy, referencesOf, type Project } from './references';
import { scanScript, type Script } from './scan';
import { lineAt } from './syntax';

export interface ScriptAnalysis {
  files: FileAnalysis[];
  /** By manifest path. */
  manifestWarnings: ReadonlyMap<string, string>;
  /** How many files this update had to parse. */
  filesParsed: number;
}

/** Analyses the TypeScript and JavaScript files of one repository, snapshot after snapshot. */
export class ScriptAnalyzer {
  /** `onProgress` gets the share done. */
  update(tree: SourceTree, onProgress?: (share: number) => void): ScriptAnalysis {
    return analyzeScripts(tree, onProgress);
  }

  close(): void {}
}

function analyzeScripts(tree: SourceTree, onProgress?: (share: number) => void): ScriptAnalysis {
  const paths = tree.paths.filter(isScript);
  if (paths.length === 0) return { files: [], manifestWarnings: new Map(), filesParsed: 0 };
  const compiler = new Compiler(tree, paths);
  try {
    const problems = compiler.syntaxErrors();
    const scripts = new Map<string, Script>();
    const attempt = <T>(path: string, work: () => T): T | undefined => {
      try {
        return work();
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        problems.set(path, 'Nested too deeply to analyse.');
        return undefined;
      }
    };

    paths.forEach((path, index) => {
      const source = compiler.syntaxTree(path);
      const script = source && attempt(path, () => scanScript(path, source));
      if (script) scripts.set(path, script);
      onProgress?.((index / paths.length) * 0.4);
    });

    const imports = [...scripts.values()].flatMap(({ path, specifiers }) =>
      [...specifiers.keys()].map((specifier) => ({ importer: path, specifier })),
    );
    const binder = new Binder(compiler, compiler.link(imports), scripts);
    const files = paths.map((path, index) => {
      const script = scripts.get(path);
      const analysis = script && attempt(path, () => analysisOf(script, binder, { compiler, scripts }));
      const file = analysis ?? emptyAnalysis(path);
      const problem = problems.get(path);
      if (problem) file.warnings.unshift(problem);
      onProgress?.(0.4 + (index / paths.length) * 0.6);
      return file;
    });
    addOverrides(files, scripts);
    return { files, manifestWarnings: compiler.manifests.warnings, filesParsed: paths.length };
  } finally {
    compiler.close();
  }
}

function emptyAnalysis(path: string): FileAnalysis {
  const language = scriptLanguage(path);
  return {
    path,
    language,
    holdsTests: false,
    symbols: [],
    imports: [],
    references: [],
    unboundCalls: [],
    warnings: [],
  };
}

function analysisOf(script: Script, binder: Binder, project: Project): FileAnalysis {
  return {
    ...emptyAnalysis(script.path),
    doc: fileDocumentation(script.source),
    holdsTests: script.holdsTests,
    symbols: [...script.table.byKey.values()].map(({ symbol }) => symbol),
    ...importsOf(script, project),
    ...referencesOf(script, binder.bind(script), project),
  };
}

function importsOf(script: Script, project: Project): Pick<FileAnalysis, 'imports' | 'warnings'> {
  const { path, source, specifiers } = script;
  const paths = source.referencedFiles.map(({ fileName }) => posix.join(posix.dirname(path), fileName));
  const missingLines: number[] = [];
  for (const [specifier, node] of specifiers) {
    const imported = project.compiler.importedFile({ importer: path, specifier });
    if (imported) paths.push(imported, describedBy(imported, project)?.path ?? imported);
    else if (namesOwnScript(specifier)) missingLines.push(lineAt(source, node.end));
  }
  return {
    imports: [...new Set(paths)]
      .filter((imported) => imported !== path && project.scripts.has(imported))
      .map((imported) => ({ path: imported, via: 'import' })),
    warnings:
      missingLines.length > 0
        ? [`No indexed file matches the import on line ${missingLines.join(', ')}.`]
        : [],
  };
}

/** Relative and alias specifiers, other than those of styles, data and images. */
function namesOwnScript(specifier: string): boolean {
  return /^(?:\.|[@~]\/|#)/.test(specifier) && (isScript(specifier) || !/\.\w+(?:\?.*)?$/.test(specifier));
}
