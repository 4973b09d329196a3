import type { FileAnalysis } from '@seismo/facts/analysis';
import type { FileFacts } from '@seismo/facts/file-facts';
import type { Language } from '@seismo/facts/language';
import type { SourceTree } from '@seismo/facts/source-tree';
import { Edges } from './edges';
import { addInheritance } from './inheritance';
import { append } from './model';
import { inferParameters } from './parameters';
import { buildProgram } from './program';
import { addReferences } from './references';
import { addRoutes } from './routes';
import type { Program, Unit } from './unit';

/** Binds the names of every file. The result is sorted by path and does not depend on the order given. */
export function resolveFacts(
  facts: readonly FileFacts[],
  tree: SourceTree,
  languages: readonly Language[],
): FileAnalysis[] {
  const familyOf = new Map(languages.map(({ id, family }) => [id, family ?? id]));
  const families = new Map<string | undefined, FileFacts[]>();
  for (const file of facts.toSorted(byPath)) append(families, familyOf.get(file.language), file);
  const analyses = [...families].flatMap(([family, files]) => {
    if (family === undefined) throw new Error(`No language is given for ${files[0]!.path}.`);
    return analyse(
      buildProgram(
        files,
        tree,
        languages.filter(({ id }) => familyOf.get(id) === family),
      ),
    );
  });
  return analyses.sort(byPath);
}

function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}

function analyse(program: Program): FileAnalysis[] {
  inferParameters(program);
  const all = new Map(program.units.map((unit) => [unit, new Edges(unit)]));
  const edgesOf = (unit: Unit) => all.get(unit);
  for (const edges of all.values()) {
    try {
      addReferences(edges);
    } catch (error) {
      program.depth = program.openImports = 0;
      edges.warnings.push(`Some names could not be resolved: ${String(error)}.`);
    }
  }
  addInheritance(program, edgesOf);
  addRoutes(program, edgesOf);
  return [...all.values()].map(({ unit, routes, imports, references, unboundCalls, warnings }) => {
    const { path, language, doc, holdsTests, declarations } = unit.facts;
    const symbols = [...declarations.filter(({ hidden }) => !hidden).map(({ symbol }) => symbol), ...routes];
    return {
      path,
      language,
      doc,
      holdsTests,
      symbols,
      imports,
      references,
      unboundCalls,
      warnings: [...unit.facts.warnings, ...warnings],
    };
  });
}
