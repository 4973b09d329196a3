import { isBuiltin } from 'node:module';
import type { SourceTree } from '@seismo/facts/source-tree';
import { Configs, packageNameOf, resolutionOptions, type Config } from './configs';
import { Manifests } from './manifests';
import { packageLayout, type PackageLayout } from './package-sources';

/** What a snapshot's manifests and list of files say. It stands until either changes. */
export class Layout {
  readonly packages: PackageLayout;
  readonly warnings: ReadonlyMap<string, string>;
  private readonly manifests: Manifests;
  private readonly root: Config | undefined;
  private readonly ownNames: ReadonlySet<string | undefined>;
  private readonly dependencies: ReadonlySet<string>;
  private readonly governing = new Map<string, Config | undefined>();

  constructor(tree: SourceTree, scripts: readonly string[]) {
    const manifests = (this.manifests = new Manifests(tree));
    const configs = new Configs(tree, manifests);
    this.packages = packageLayout(tree, manifests, configs);
    for (const path of scripts) this.governing.set(path, configs.governing(path));
    [this.root] = configs.in('.');
    const packages = [...manifests.packages.values()];
    this.ownNames = new Set(packages.map(({ name }) => name));
    this.dependencies = new Set(
      packages.flatMap((each) =>
        Object.keys({ ...each.dependencies, ...each.devDependencies, ...each.peerDependencies }),
      ),
    );
    this.warnings = manifests.warnings;
  }

  get hasPackages(): boolean {
    return this.manifests.packages.size > 0;
  }

  /** Whether the package in this very folder lists the dependency. */
  dependsOn(folder: string, name: string): boolean {
    const { dependencies, devDependencies } = this.manifests.packages.get(folder) ?? {};
    return Boolean(dependencies?.[name] ?? devDependencies?.[name]);
  }

  /** Whether the specifier names a module of Node, or a dependency that this repository does not publish. */
  isInstalled(specifier: string): boolean {
    const name = packageNameOf(specifier);
    return isBuiltin(specifier) || (this.dependencies.has(name) && !this.ownNames.has(name));
  }

  /** Where the root config maps a package of this repository to its sources, that holds for every project. */
  resolutionOptions(config: Config | undefined) {
    const own = resolutionOptions(config);
    const shared = Object.entries(resolutionOptions(this.root).paths ?? {}).filter(([pattern]) =>
      this.ownNames.has(packageNameOf(pattern)),
    );
    return { ...own, paths: { ...Object.fromEntries(shared), ...own.paths } };
  }

  configOf(path: string): Config | undefined {
    return this.governing.get(path);
  }
}
