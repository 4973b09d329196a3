import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { SourceTree } from '@seismo/facts/source-tree';
import { foldersUpFrom, mounted } from '../files';
import type { Manifests } from './manifests';

/** A tsconfig with its `extends` chain applied. Paths are relative to the repository root. */
export interface Config {
  path: string;
  baseUrl?: string;
  paths?: { from: string; patterns: Record<string, string[]> };
  outDir?: string;
  rootDir?: string;
  rootDirs?: string[];
  moduleSuffixes?: string[];
  customConditions?: string[];
  files?: string[];
  include?: string[];
  exclude?: string[];
  references: string[];
}

type Inherited = Omit<Config, 'path' | 'references'>;

const CONFIG_NAME = /^[jt]sconfig(?:\..+)?\.json$/;
const OWN_FOLDER = '${configDir}';

export const packageNameOf = (specifier: string): string => /^(?:@[^/]+\/)?[^/]*/.exec(specifier)![0];

/** Finds the config that governs each file. */
export class Configs {
  private readonly loaded = new Map<string, Config>();
  private readonly byFolder = new Map<string, string[]>();
  private readonly matchers = new Map<Config, (path: string) => boolean>();

  constructor(
    private readonly tree: SourceTree,
    private readonly manifests: Manifests,
  ) {
    for (const path of tree.paths.filter((file) => CONFIG_NAME.test(posix.basename(file)))) {
      const folder = posix.dirname(path);
      this.byFolder.set(folder, [...(this.byFolder.get(folder) ?? []), path]);
    }
    for (const paths of this.byFolder.values()) paths.sort((a, b) => a.length - b.length);
  }

  in(folder: string): Config[] {
    return (this.byFolder.get(folder) ?? []).map((path) => this.load(path));
  }

  /** The nearest config, or project that it refers to, that includes the file; else the nearest config. */
  governing(file: string): Config | undefined {
    let nearest: Config | undefined;
    for (const folder of foldersUpFrom(posix.dirname(file))) {
      const here = this.in(folder);
      const referenced = here.flatMap((config) => config.references.map((path) => this.load(path)));
      const owner = [...here.slice(0, 1), ...referenced, ...here].find((config) =>
        this.includes(config, file),
      );
      if (owner) return owner;
      nearest ??= here[0];
    }
    return nearest;
  }

  private includes(config: Config, file: string): boolean {
    let matches = this.matchers.get(config);
    if (!matches) {
      const withContents = (globs: string[]) =>
        globs.flatMap((glob) => (glob === '.' ? ['**'] : [glob, posix.join(glob, '**')]));
      const include = config.include ?? (config.files ? [] : [posix.dirname(config.path)]);
      const included = picomatch(withContents(include), {
        dot: true,
        ignore: withContents(config.exclude ?? []),
      });
      const listed = new Set(config.files);
      matches = (path) => listed.has(path) || included(path);
      this.matchers.set(config, matches);
    }
    return matches(file);
  }

  private load(path: string): Config {
    let config = this.loaded.get(path);
    if (!config) {
      const folder = posix.dirname(path);
      const references = (this.manifests.config(path)?.references ?? []).map((reference) =>
        posix.join(folder, reference.path, reference.path.endsWith('.json') ? '' : 'tsconfig.json'),
      );
      config = { ...this.inherited(path, folder, new Set()), path, references };
      this.loaded.set(path, config);
    }
    return config;
  }

  private inherited(path: string, leafFolder: string, seen: Set<string>): Inherited {
    const json = seen.has(path) ? undefined : this.manifests.config(path);
    if (!json) return {};
    seen.add(path);
    const folder = posix.dirname(path);
    const rooted = (value: string) =>
      value.startsWith(OWN_FOLDER)
        ? posix.join(leafFolder, value.slice(OWN_FOLDER.length))
        : posix.join(folder, value);
    const { baseUrl, outDir, rootDir, rootDirs, paths, ...plain } = json.compilerOptions;
    const own: Inherited = {
      ...plain,
      baseUrl: baseUrl && rooted(baseUrl),
      outDir: outDir && rooted(outDir),
      rootDir: rootDir && rooted(rootDir),
      rootDirs: rootDirs?.map(rooted),
      paths: paths && { from: folder, patterns: paths },
      files: json.files?.map(rooted),
      include: json.include?.map(rooted),
      exclude: json.exclude?.map(rooted),
    };
    const bases = (json.extends ?? []).map((name) => {
      const base = this.locateBase(name, folder);
      return base ? this.inherited(base, leafFolder, seen) : {};
    });
    const stated = Object.entries(own).filter(([, value]) => value !== undefined);
    return Object.assign({}, ...bases, Object.fromEntries(stated)) as Inherited;
  }

  private locateBase(name: string, folder: string): string | undefined {
    const packageName = packageNameOf(name);
    const linked = [...foldersUpFrom(folder)]
      .map((above) => this.manifests.links.get(above)?.get(packageName))
      .find(Boolean);
    const base = name.startsWith('.')
      ? posix.join(folder, name)
      : linked && posix.join(linked, name.slice(packageName.length));
    if (!base) return undefined;
    return [base, `${base}.json`, posix.join(base, 'tsconfig.json')].find(
      (path) => this.tree.read(path) !== undefined,
    );
  }
}

/** The options that decide what an import means. The compiler has no `baseUrl`, so it becomes a `paths` rule. */
export function resolutionOptions(config: Config | undefined) {
  if (!config) return {};
  const { baseUrl, rootDirs, moduleSuffixes, customConditions } = config;
  const from = baseUrl ?? config.paths?.from ?? '.';
  const rooted = (target: string) =>
    target.startsWith(OWN_FOLDER)
      ? posix.join(mounted(posix.dirname(config.path)), target.slice(OWN_FOLDER.length))
      : posix.join(mounted(from), target);
  const paths = Object.fromEntries(
    Object.entries(config.paths?.patterns ?? {}).map(([pattern, targets]) => [pattern, targets.map(rooted)]),
  );
  if (baseUrl) paths['*'] = [...(paths['*'] ?? []), rooted('*')];
  return { paths, rootDirs: rootDirs?.map(mounted), moduleSuffixes, customConditions };
}
