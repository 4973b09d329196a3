import type { Script } from '../script';
import type { Imports } from './imports';

/**
 * To the compiler, `declare module 'x'` hides the sources that `x` resolves to, in every project at once.
 * Returns each file that declares such a module, by path, with the module renamed so that the sources win.
 */
export function unshadowed(
  scripts: readonly Script[],
  imports: Imports,
  texts: ReadonlyMap<string, string>,
): Map<string, string> {
  const rewritten = new Map<string, string>();
  for (const { path, ambientModules } of scripts) {
    for (const { name, end } of ambientModules) {
      if (!imports.isResolved(name)) continue;
      // The last character becomes one that no specifier holds, so nothing in the file moves.
      const text = rewritten.get(path) ?? texts.get(path) ?? '';
      rewritten.set(path, `${text.slice(0, end - 2)}|${text.slice(end - 1)}`);
    }
  }
  return rewritten;
}
