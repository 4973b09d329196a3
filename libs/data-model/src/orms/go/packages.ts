import { posix } from 'node:path';
import { groupBy } from '@seismo/common/collections';
import type { SourceTree } from '@seismo/facts/source-tree';
import { folderOf } from '../../services';
import { cached, LIBRARY, type Project } from '../shared/project';
import type { Term } from '../shared/term';
import type { GoFile, TypeFacts } from './file';

export interface GoType extends TypeFacts {
  path: string;
}

export interface Package {
  name?: string;
  types: Map<string, GoType>;
  values: Map<string, { value: Term; path: string }>;
}

const layoutOf = cached((tree: SourceTree) => ({
  files: groupBy(
    tree.paths.filter((path) => path.endsWith('.go') && !path.endsWith('_test.go')),
    folderOf,
  ),
  modules: tree.paths
    .filter((path) => posix.basename(path) === 'go.mod')
    .map((path) => ({
      folder: folderOf(path),
      name: /^module\s+"?([^\s"]+)/m.exec(tree.read(path) ?? '')?.[1],
    })),
}));

/** Finds what a name in a Go file stands for, in its own package or an imported one. */
export class Packages {
  private readonly byFolder = new Map<string | undefined, Package>();
  private readonly folders = new Map<string, string | undefined>();

  constructor(readonly project: Project<GoFile>) {}

  of(path: string): Package {
    return this.inFolder(path === LIBRARY ? undefined : folderOf(path));
  }

  /** The types that the marked files declare. */
  markedTypes(): GoType[] {
    return this.project.files.flatMap(({ path, facts }) =>
      facts.types.flatMap(({ name }) => this.of(path).types.get(name) ?? []),
    );
  }

  /** The package that holds `Name` or `pkg.Name`. */
  holderOf({ of }: Term, path: string): Package | undefined {
    if (!of) return this.of(path);
    if (of.kind !== 'name' || of.of) return undefined;
    const imports = this.project.read(path)?.imports ?? [];
    const unnamed = imports.filter((each) => !each.alias);
    const found =
      imports.find((each) => each.alias === of.name) ??
      unnamed.find((each) => posix.basename(each.path.replace(/\/v\d+$/, '')) === of.name) ??
      unnamed.find((each) => this.declaredName(each.path) === of.name);
    if (!found) return undefined;
    const folder = this.folderOfImport(found.path);
    if (folder !== undefined) return this.inFolder(folder);
    const library = this.of(LIBRARY);
    return library.name && found.path.split('/').includes(library.name) ? library : undefined;
  }

  typeOf(term: Term, path: string): GoType | undefined {
    return this.holderOf(term, path)?.types.get(term.name ?? '');
  }

  methodOf(type: GoType, name: string): { value: Term; path: string } | undefined {
    return this.of(type.path).values.get(`${type.name}.${name}`);
  }

  /** A package may be named otherwise than its folder. */
  private declaredName(importPath: string): string | undefined {
    const { tree } = this.project;
    const folder = this.folderOfImport(importPath);
    const file = folder === undefined ? undefined : layoutOf(tree)!.files.get(folder)?.[0];
    return file && /^package (\w+)/m.exec(tree.read(file) ?? '')?.[1];
  }

  private folderOfImport(importPath: string): string | undefined {
    if (!this.folders.has(importPath)) {
      const { files, modules } = layoutOf(this.project.tree)!;
      const inModules = modules.flatMap(({ name, folder }) =>
        name && `${importPath}/`.startsWith(`${name}/`)
          ? (folder + importPath.slice(name.length)).replace(/^\//, '')
          : [],
      );
      const parts = importPath.split('/');
      const candidates = modules[0]
        ? inModules
        : parts.slice(1).map((_, at) => parts.slice(at + 1).join('/'));
      this.folders.set(
        importPath,
        candidates.find((folder) => files.has(folder)),
      );
    }
    return this.folders.get(importPath);
  }

  private inFolder(folder: string | undefined): Package {
    let found = this.byFolder.get(folder);
    if (found) return found;
    this.byFolder.set(folder, (found = { types: new Map(), values: new Map() }));
    for (const path of folder === undefined
      ? [LIBRARY]
      : (layoutOf(this.project.tree)!.files.get(folder) ?? [])) {
      const file = this.project.read(path);
      found.name ??= file?.package;
      for (const type of file?.types ?? []) found.types.set(type.name, { ...type, path });
      for (const { name, value } of file?.values ?? []) found.values.set(name, { value, path });
    }
    return found;
  }
}
