import type { FileAnalysis, Reference } from '@seismo/facts/analysis';
import { isScript, scriptLanguage } from './files';
import type { Project } from './project';
import type { References } from './references';
import type { RouteFacts } from './routes/facts';
import type { Script } from './script';

/** A file once its own names are bound, before what other files add to it: overrides and routes. */
export interface BoundFile {
  path: string;
  analysis: FileAnalysis;
  /** Where in the text each of its references ends. */
  ends: number[];
  heritage: Reference[];
  routes?: RouteFacts;
}

export function boundFile(
  script: Script,
  { references, ends, unboundCalls }: References,
  problem: string | undefined,
  project: Project,
): BoundFile {
  const { path, doc, holdsTests, table } = script;
  const { imports, missingLines } = importsOf(script, project);
  const missing =
    missingLines.length > 0 && `No indexed file matches the import on line ${missingLines.join(', ')}.`;
  const analysis: FileAnalysis = {
    path,
    language: scriptLanguage(path),
    doc,
    holdsTests,
    symbols: [...table.byKey.values()].map(({ symbol }) => symbol),
    imports,
    references,
    unboundCalls,
    warnings: [problem, script.syntaxError, script.warning, missing].filter(
      (warning) => typeof warning === 'string',
    ),
  };
  const heritage = references.filter(({ type }) => type === 'EXTENDS' || type === 'IMPLEMENTS');
  return { path, analysis, ends, heritage };
}

function importsOf(script: Script, project: Project) {
  const paths = new Set(script.referencedFiles);
  const missingLines: number[] = [];
  for (const [specifier, { line }] of script.specifiers) {
    const imported = project.imports.fileOf(script, specifier);
    if (imported) paths.add(imported).add(project.describedBy(imported)?.path ?? imported);
    else if (namesOwnScript(specifier)) missingLines.push(line);
  }
  const imports = [...paths]
    .filter((path) => path !== script.path && project.scripts.has(path))
    .map((path) => ({ path, via: 'import' as const }));
  return { imports, missingLines };
}

/** Relative and alias specifiers, other than those of styles, data and images. */
function namesOwnScript(specifier: string): boolean {
  return /^(?:\.|[@~]\/|#)/.test(specifier) && (isScript(specifier) || !/\.\w+(?:\?.*)?$/.test(specifier));
}
