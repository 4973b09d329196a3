import { posix } from 'node:path';
import type { SourceTree } from '@seismo/facts/source-tree';
import { parse } from 'smol-toml';
import * as z from 'zod';
import { foldersAbove } from '../syntax/folders';

const dependency = z.union([
  z.string().transform(() => ({}) as { path?: string; package?: string; workspace?: boolean }),
  z.object({ path: z.string(), package: z.string(), workspace: z.boolean() }).partial(),
]);
const dependencies = z.record(z.string(), dependency).default({});
const dependencyTables = z.object({
  dependencies,
  'dev-dependencies': dependencies,
  'build-dependencies': dependencies,
});
const target = z.object({ name: z.string(), path: z.string() }).partial();
const targets = z.array(target).default([]);
const manifestSchema = dependencyTables.extend({
  package: z
    .object({ name: z.string(), edition: z.unknown().optional(), build: z.unknown().optional() })
    .optional(),
  workspace: z.object({ dependencies }).optional(),
  target: z.record(z.string(), dependencyTables).default({}),
  patch: z.record(z.string(), dependencies).default({}),
  lib: target.optional(),
  bin: targets,
  test: targets,
  example: targets,
  bench: targets,
});
type Manifest = z.infer<typeof manifestSchema>;

export interface Package {
  /** The root files of its crates, the library's first. */
  roots: string[];
  /** The crates that its code can name, each with its root file if it is in the repository. */
  crates: Map<string, string | undefined>;
  /** In the 2015 edition a `use` starts at the crate's root. */
  importsFromRoot: boolean;
}

/** The files that Cargo makes crates of unasked, from a package's folder. */
const DISCOVERED_ROOT = /^(src\/main|build|(src\/bin|tests|examples|benches)\/[^/]+(\/main)?)\.rs$/;

export const isCargoManifest = (path: string): boolean => posix.basename(path) === 'Cargo.toml';

export function readPackages(tree: SourceTree): Package[] {
  const manifests = new Map<string, Manifest>();
  for (const path of tree.paths.filter(isCargoManifest)) {
    const manifest = readManifest(tree.read(path) ?? '');
    if (manifest) manifests.set(posix.dirname(path), manifest);
  }
  const discovered = new Map([...manifests.keys()].map((folder) => [folder, [] as string[]]));
  for (const path of tree.paths.filter((each) => each.endsWith('.rs'))) {
    const folder = foldersAbove(path).find((each) => manifests.get(each)?.package);
    if (folder && DISCOVERED_ROOT.test(folder === '.' ? path : path.slice(folder.length + 1))) {
      discovered.get(folder)!.push(path);
    }
  }
  return [...manifests].flatMap(([folder, manifest]) => {
    if (!manifest.package) return [];
    const {
      bin,
      test,
      example,
      bench,
      package: { build, edition },
    } = manifest;
    const listed = [...[...bin, ...test, ...example, ...bench].map(({ path }) => path), build]
      .filter((path) => typeof path === 'string')
      .map((path) => posix.join(folder, path));
    const roots = [libraryOf(folder, manifest).root, ...listed, ...discovered.get(folder)!];
    const importsFromRoot = edition === undefined || edition === '2015';
    return [{ roots, crates: cratesOf(folder, manifests), importsFromRoot }];
  });
}

/** A manifest that Cargo would refuse makes no package, so imports of it stay unbound. */
function readManifest(text: string): Manifest | undefined {
  try {
    return manifestSchema.parse(parse(text));
  } catch {
    return undefined;
  }
}

function cratesOf(folder: string, manifests: ReadonlyMap<string, Manifest>): Package['crates'] {
  const manifest = manifests.get(folder)!;
  const top = foldersAbove(`${folder}/Cargo.toml`).find((each) => manifests.get(each)?.workspace) ?? folder;
  const { workspace, patch } = manifests.get(top)!;
  const own = libraryOf(folder, manifest);
  const crates: Package['crates'] = new Map();
  const declared = [manifest, ...Object.values(manifest.target)].flatMap((tables) =>
    Object.entries({
      ...tables['build-dependencies'],
      ...tables['dev-dependencies'],
      ...tables.dependencies,
    }),
  );
  for (const [key, written] of declared) {
    const source = written.workspace ? (workspace?.dependencies[key] ?? {}) : written;
    const path = source.path ?? patch['crates-io']?.[source.package ?? key]?.path;
    const home = path && posix.join(written.path ? folder : top, path, '.').replace(/\/$/, '');
    const found = home ? manifests.get(home) : undefined;
    const library = home && found ? libraryOf(home, found) : undefined;
    crates.set(library && !source.package ? library.name : crateName(key), library?.root);
  }
  return crates.has(own.name) ? crates : crates.set(own.name, own.root);
}

function libraryOf(folder: string, { lib, package: details }: Manifest): { name: string; root: string } {
  return {
    name: crateName(lib?.name ?? details?.name ?? ''),
    root: posix.join(folder, lib?.path ?? 'src/lib.rs'),
  };
}

const crateName = (packageName: string): string => packageName.replaceAll('-', '_');
