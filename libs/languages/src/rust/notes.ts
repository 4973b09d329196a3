import type { ScopeId } from '@seismo/facts/expression';
import type { FileFacts } from '@seismo/facts/file-facts';

/** The `from` of the imports that are not a `use`: `mod a;`, the same with `#[path]`, and `extern crate`. */
export const MODULE_FILE = 'mod';
export const MODULE_PATH = 'path';
export const EXTERN_CRATE = 'extern';

/** Keys of `FileFacts.notes`. A macro's note is its path in the file, `a::b::name!`. */
export const MACROS = 'macros';
export const EXPORTED_MACROS = 'exportedMacros';
/** The crates and modules that are marked `#[macro_use]`. */
export const MACRO_CRATES = 'macroCrates';
export const MACRO_MODULES = 'macroModules';

/** The names of the `mod a { }` blocks around a scope, outermost first. */
export function inlineModulesAround({ scopes }: FileFacts, start: ScopeId): string[] {
  const names: string[] = [];
  for (let scope = scopes[start]; scope; scope = scopes[scope.parent ?? -1]) {
    names.unshift(...(scope.name ?? []));
  }
  return names;
}
