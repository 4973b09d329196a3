import { posix } from 'node:path';
import type { FileFacts, Import } from '@seismo/facts/file-facts';
import type { Package } from './cargo';
import { inlineModulesAround, MODULE_FILE, MODULE_PATH } from './notes';

export interface Crate {
  root: string;
  package?: Package;
  files: FileFacts[];
}

export interface Placement {
  crate: Crate;
  /** The module that declares this file: a file and the inline modules in it. */
  parent?: { file: string; inline: string[] };
  /** Where its `mod a;` looks for `a.rs`. */
  folder: string;
}

/** Follows `mod` declarations down from each crate's root. A file that two crates share belongs to the first. */
export class ModuleTree {
  readonly placements = new Map<string, Placement>();
  /** The file that each `mod a;` loads. */
  readonly declared = new Map<Import, string>();
  readonly byPath: Map<string, FileFacts>;

  constructor(files: readonly FileFacts[], packages: readonly Package[]) {
    this.byPath = new Map(files.map((file) => [file.path, file]));
    for (const each of packages) for (const root of each.roots.slice(0, 1)) this.addCrate(root, each);
    // `tests/common.rs` is a crate to Cargo, but is meant as the module that its neighbours declare.
    const roots = packages.flatMap((each) => each.roots.map((root) => ({ root, owner: each })));
    const modules = new Set(roots.flatMap(({ root }) => this.neighboursDeclaredBy(root)));
    for (const { root, owner } of roots) if (!modules.has(root)) this.addCrate(root, owner);
    for (const { root, owner } of roots) this.addCrate(root, owner);
    for (const { path } of files) if (/(^|\/)(lib|main)\.rs$/.test(path)) this.addCrate(path);
    for (const { path } of files) this.addCrate(path);
  }

  private neighboursDeclaredBy(root: string): string[] {
    const file = this.byPath.get(root);
    return file?.imports.flatMap((each) => this.fileOf(each, file, posix.dirname(root)) ?? []) ?? [];
  }

  private addCrate(root: string, owner?: Package): void {
    if (this.placements.has(root) || !this.byPath.has(root)) return;
    const crate: Crate = { root, package: owner, files: [this.byPath.get(root)!] };
    this.placements.set(root, { crate, folder: posix.dirname(root) });
    for (const file of crate.files) {
      for (const imported of file.imports) {
        const child = this.fileOf(imported, file, this.placements.get(file.path)!.folder);
        if (!child) continue;
        this.declared.set(imported, child);
        if (this.placements.has(child)) continue;
        const ownsFolder = imported.from === MODULE_PATH || posix.basename(child) === 'mod.rs';
        const parent = { file: file.path, inline: inlineModulesAround(file, imported.scope) };
        const folder = ownsFolder ? posix.dirname(child) : child.slice(0, -'.rs'.length);
        this.placements.set(child, { crate, parent, folder });
        crate.files.push(this.byPath.get(child)!);
      }
    }
  }

  private fileOf({ from, path, scope }: Import, file: FileFacts, folder: string): string | undefined {
    if (from !== MODULE_FILE && from !== MODULE_PATH) return undefined;
    const inline = inlineModulesAround(file, scope);
    const base = from === MODULE_PATH && inline.length === 0 ? posix.dirname(file.path) : folder;
    const stem = posix.join(base, ...inline, ...path);
    const candidates = from === MODULE_PATH ? [stem] : [`${stem}.rs`, `${stem}/mod.rs`];
    return candidates.find((candidate) => this.byPath.has(candidate));
  }
}
