import type { FileFacts, Import } from '@seismo/facts/file-facts';
import type { ImplicitImport, ImportTarget, Layout } from '@seismo/facts/language';
import type { SourceTree } from '@seismo/facts/source-tree';
import { readPackages } from './cargo';
import { type Crate, ModuleTree } from './module-tree';
import {
  EXPORTED_MACROS,
  EXTERN_CRATE,
  inlineModulesAround,
  MACRO_CRATES,
  MACRO_MODULES,
  MACROS,
  MODULE_FILE,
  MODULE_PATH,
} from './notes';

const STANDARD_CRATES = ['std', 'core', 'alloc', 'proc_macro'];

const at = (...path: string[]): ImportTarget => ({ kind: 'absolute', path });

/** Each file is a namespace named by its path, and `mod a;` binds `a` to one, so `#[path]` needs no special case. */
export function rustLayout(files: readonly FileFacts[], tree: SourceTree): Layout {
  const { placements, declared, byPath } = new ModuleTree(files, readPackages(tree));
  const namesByCrate = new Map<Crate, ImplicitImport[]>();

  /** The file's module, its parent and so on up to the crate's root. */
  function lineage(path: string, inline: readonly string[]): string[][] {
    const { parent } = placements.get(path)!;
    const inFile = [[path], ...inline.map((_, depth) => [path, ...inline.slice(0, depth + 1)])].reverse();
    return parent ? [...inFile, ...lineage(parent.file, parent.inline)] : inFile;
  }

  function otherCrate({ package: owner }: Crate, name: string, rest: readonly string[] = []): ImportTarget {
    const root = owner?.crates.get(name);
    if (root && placements.has(root)) return at(root, ...rest);
    const isKnown = STANDARD_CRATES.includes(name) || owner?.crates.has(name);
    return isKnown ? { kind: 'external', name: [name, ...rest].join('.') } : { kind: 'unknown' };
  }

  function resolveImport(imported: Import, file: FileFacts): ImportTarget {
    const { crate } = placements.get(file.path)!;
    const { from, path, scope } = imported;
    const [first = '', ...rest] = path;
    if (from === MODULE_FILE || from === MODULE_PATH) {
      const child = declared.get(imported);
      return child ? { kind: 'absolute', path: [child], files: [child] } : { kind: 'unknown' };
    }
    if (first === 'crate' || (from === EXTERN_CRATE && first === 'self')) return at(crate.root, ...rest);
    if (from === EXTERN_CRATE) return otherCrate(crate, first, rest);
    if (first === 'self' || first === 'super') {
      const names = path.filter((name) => name !== 'self' && name !== 'super');
      const up = path.filter((name) => name === 'super').length;
      const module = lineage(file.path, inlineModulesAround(file, scope))[up];
      return module ? at(...module, ...names) : { kind: 'unknown' };
    }
    if (!crate.package?.importsFromRoot) return { kind: 'relative', path };
    const other = otherCrate(crate, first, rest);
    return other.kind === 'unknown' ? at(crate.root, ...path) : other;
  }

  /** What every module of a crate can name: `crate`, other crates, and macros by their paths. */
  function namesIn(crate: Crate): ImplicitImport[] {
    const names = new Set([...STANDARD_CRATES, ...(crate.package?.crates.keys() ?? [])]);
    const unqualified = new Set(crate.files.flatMap((file) => file.notes?.[MACRO_CRATES] ?? []));
    const foreignMacros = [...names].flatMap((name) => {
      const other = placements.get(crate.package?.crates.get(name) ?? '')?.crate;
      const prefixes = unqualified.has(name) ? [`${name}::`, ''] : [`${name}::`];
      return other ? prefixes.flatMap((prefix) => macrosOf(other.files, EXPORTED_MACROS, prefix)) : [];
    });
    return [
      { as: 'crate', target: at(crate.root) },
      ...[...names].map((name) => ({ as: name, target: otherCrate(crate, name) })),
      ...macrosOf(crate.files, MACROS, 'crate::'),
      ...macrosOf(crate.files, EXPORTED_MACROS, ''),
      ...foreignMacros,
    ];
  }

  /** A file's macros are in sight below it, and so are those that `#[macro_use]` modules pass up to it. */
  function macroSources(file: FileFacts): FileFacts[] {
    const passing = file.imports.filter(({ as = '' }) => file.notes?.[MACRO_MODULES]?.includes(as));
    const children = passing.flatMap((each) => byPath.get(declared.get(each) ?? '') ?? []);
    return [
      file,
      ...children
        .filter(({ path }) => placements.get(path)!.parent?.file === file.path)
        .flatMap(macroSources),
    ];
  }

  function implicitImports(file: FileFacts): ImplicitImport[] {
    const { crate } = placements.get(file.path)!;
    if (!namesByCrate.has(crate)) namesByCrate.set(crate, namesIn(crate));
    const modules = lineage(file.path, []);
    const macros = modules
      .toReversed()
      .flatMap(([path]) => macrosOf(macroSources(byPath.get(path!)!), MACROS, ''));
    const ancestors = modules
      .slice(1)
      .map((module, index) => ({ as: `super${'::super'.repeat(index)}`, target: at(...module) }));
    return [...ancestors, ...namesByCrate.get(crate)!, ...macros];
  }

  return { moduleOf: (file) => [file.path], resolveImport, implicitImports };
}

/** Macros of one name in several files are told apart by textual order, which we do not follow: they stay out. */
function macrosOf(files: readonly FileFacts[], note: string, prefix: string): ImplicitImport[] {
  const paths = new Map<string, string[] | undefined>();
  for (const file of files) {
    for (const macro of new Set(file.notes?.[note])) {
      const path = macro.split('::');
      paths.set(path.at(-1)!, paths.has(path.at(-1)!) ? undefined : [file.path, ...path]);
    }
  }
  return [...paths].flatMap(([name, path]) => (path ? [{ as: prefix + name, target: at(...path) }] : []));
}
