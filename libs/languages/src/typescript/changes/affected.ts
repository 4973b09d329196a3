import { groupBy } from '@seismo/common/collections';
import type { Project } from '../project';
import type { Script } from '../script';
import { EVERY_EXPORT, EXPORTED, GLOBAL, shapeOf, type Part } from './shape';

const shapes = new WeakMap<Script, Part[]>();

/** Computed when first needed, so a first analysis pays nothing. The compiler must still hold this version. */
export function shapeIn({ compiler }: Project, script: Script): Part[] {
  if (!shapes.has(script)) {
    const [fetched] = compiler.syntaxTrees([script.path]);
    shapes.set(script, fetched ? shapeOf(script, fetched[1]) : []);
  }
  return shapes.get(script)!;
}

/** The files in which a name may mean something else than before. `changed` holds edited, new and deleted files. */
export function affectedFiles(before: Project, after: Project, changed: readonly string[]): Set<string> {
  const spread = new Spread(after);
  for (const path of changed) {
    const [old, current] = [before.scripts.get(path), after.scripts.get(path)];
    if (old && current) spread.alter(current, differingNames(shapeIn(before, old), shapeIn(after, current)));
    else if ((old ?? current)?.declaresGlobals) spread.reachesAll = true;
    else if (current) spread.files.add(path);
    // Calls of a declaration file's symbols also reach the JavaScript beside it.
    const declarations = after.scripts.get(path.replace(/\.([cm]?)js$/, '.d.$1ts'));
    if (declarations && declarations.path !== path) spread.alter(declarations, [EXPORTED + EVERY_EXPORT]);
  }

  const [oldLayout, layout] = [before.imports.layout, after.imports.layout];
  const listChanged = oldLayout !== layout;
  const folders = new Set(changed.map((path) => after.scripts.get(path)?.folder));
  for (const script of after.scripts.values()) {
    const old = before.scripts.get(script.path);
    if (!old || !(listChanged || folders.has(script.folder))) continue;
    // Which globals a file sees depends on its config.
    if (oldLayout.configOf(script.path)?.path !== layout.configOf(script.path)?.path)
      spread.reachesAll = true;
    if (listChanged && script.referencedFiles.length > 0) spread.files.add(script.path);
    for (const specifier of script.specifiers.keys()) {
      const moved = before.imports.fileOf(old, specifier) !== after.imports.fileOf(script, specifier);
      if (listChanged && oldLayout.isInstalled(specifier) !== layout.isInstalled(specifier))
        spread.files.add(script.path);
      if (moved && old.specifiers.has(specifier)) spread.receive(script, specifier, [EVERY_EXPORT]);
    }
  }
  spread.run();
  return spread.reachesAll ? new Set(after.scripts.keys()) : spread.files;
}

/** The names whose parts differ, or stand in another order. */
function differingNames(before: readonly Part[], after: readonly Part[]): string[] {
  const byName = (parts: readonly Part[]) => {
    const prints = new Map<string, string>();
    for (const { defines, fingerprint } of parts) {
      for (const name of defines) prints.set(name, `${prints.get(name) ?? ''} ${fingerprint}`);
    }
    return prints;
  };
  const [old, current] = [byName(before), byName(after)];
  return [...new Set([...old.keys(), ...current.keys()])].filter(
    (name) => old.get(name) !== current.get(name),
  );
}

/** Carries changed names from the declarations that use them to the files that import those, until none is new. */
class Spread {
  readonly files = new Set<string>();
  reachesAll = false;
  private readonly altered = new Map<Script, Set<string>>();
  private readonly queue: [Script, string[]][] = [];
  private knownImporters?: Map<string | undefined, { script: Script; specifier: string }[]>;

  constructor(private readonly project: Project) {}

  run(): void {
    for (const [module, names] of this.queue) {
      if (this.reachesAll) return;
      for (const { script, specifier } of this.importers.get(module.path) ?? [])
        this.receive(script, specifier, names);
    }
  }

  /** These exports of a module that the script imports have changed. */
  receive(script: Script, specifier: string, names: readonly string[]): void {
    const covers = (name: string | undefined) =>
      !name || names.includes(name) || names.includes(EVERY_EXPORT);
    const isTaken =
      !script.specifiers.get(specifier)?.onlyNames ||
      names.includes(EVERY_EXPORT) ||
      [...script.importedNames.values()].some(
        (name) => name.specifier === specifier && covers(name.exported),
      );
    if (!isTaken) return;
    this.files.add(script.path);
    if (!script.declaresGlobals && !this.importers.has(script.path)) return;
    const defined = shapeIn(this.project, script).flatMap(({ takes, forwards, defines }) => {
      if (!takes.some((taken) => taken.specifier === specifier && covers(taken.name))) return [];
      return forwards ? names.map((name) => EXPORTED + name) : defines;
    });
    this.alter(script, defined);
  }

  /** These top-level names and exports of the script have changed. */
  alter(script: Script, names: readonly string[]): void {
    this.files.add(script.path);
    const altered = this.altered.get(script) ?? new Set();
    this.altered.set(script, altered);
    const fresh = new Set(names.filter((name) => !altered.has(name)));
    if (fresh.size === 0) return;
    const uses = shapeIn(this.project, script).flatMap((part) =>
      part.mentions.map((name) => ({ name, part })),
    );
    const users = groupBy(uses, ({ name }) => name);
    for (const name of fresh) {
      altered.add(name);
      for (const { part } of users.get(name) ?? []) {
        for (const defined of part.defines) if (!altered.has(defined)) fresh.add(defined);
      }
    }
    this.reachesAll ||= fresh.has(GLOBAL);
    const exports = [...fresh].filter((name) => name.startsWith(EXPORTED));
    if (exports.length > 0) this.queue.push([script, exports.map((name) => name.slice(EXPORTED.length))]);
  }

  private get importers() {
    const { scripts, imports } = this.project;
    return (this.knownImporters ??= groupBy(
      [...scripts.values()].flatMap((script) =>
        [...script.specifiers.keys()].map((specifier) => ({ script, specifier })),
      ),
      ({ script, specifier }) => imports.fileOf(script, specifier),
    ));
  }
}
