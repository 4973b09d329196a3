import type { SourceTree } from '@seismo/facts/source-tree';
import { Configs, type Config } from './configs';
import { Manifests } from './manifests';
import { packageLayout, type PackageLayout } from './package-sources';

/** What a snapshot's manifests and list of files say. It stands until either changes. */
export class Layout {
  readonly packages: PackageLayout;
  readonly warnings: ReadonlyMap<string, string>;
  private readonly manifests: Manifests;
  private readonly governing = new Map<string, Config | undefined>();

  constructor(tree: SourceTree, scripts: readonly string[]) {
    const manifests = (this.manifests = new Manifests(tree));
    const configs = new Configs(tree, manifests);
    this.packages = packageLayout(tree, manifests, configs);
    for (const path of scripts) this.governing.set(path, configs.governing(path));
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

  configOf(path: string): Config | undefined {
    return this.governing.get(path);
  }
}
