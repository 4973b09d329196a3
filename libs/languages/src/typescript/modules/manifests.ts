import { posix } from 'node:path';
import { parse as parseJson, type ParseError } from 'jsonc-parser';
import picomatch from 'picomatch';
import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import type { SourceTree } from '@seismo/facts/source-tree';

const text = z.string().optional().catch(undefined);
const texts = z.array(z.string()).optional().catch(undefined);
const versions = z.record(z.string(), z.string()).optional().catch(undefined);

const packageSchema = z.looseObject({
  name: text,
  workspaces: z
    .union([z.array(z.string()), z.object({ packages: z.array(z.string()) }).transform((w) => w.packages)])
    .optional()
    .catch(undefined),
  dependencies: versions,
  devDependencies: versions,
  peerDependencies: versions,
});

const configSchema = z.object({
  extends: z
    .union([z.string().transform((base) => [base]), z.array(z.string())])
    .optional()
    .catch(undefined),
  files: texts,
  include: texts,
  exclude: texts,
  references: z
    .array(z.object({ path: z.string() }))
    .optional()
    .catch(undefined),
  compilerOptions: z
    .object({
      baseUrl: text,
      outDir: text,
      rootDir: text,
      rootDirs: texts,
      moduleSuffixes: texts,
      customConditions: texts,
      paths: z.record(z.string(), z.array(z.string())).optional().catch(undefined),
    })
    .catch({}),
});

const packageListSchema = z.object({ packages: texts });

export type PackageJson = z.infer<typeof packageSchema>;
export type ConfigJson = z.infer<typeof configSchema>;

/** Reads a snapshot's JavaScript manifests, and remembers those that could not be read. */
export class Manifests {
  readonly warnings = new Map<string, string>();
  /** By folder. */
  readonly packages = new Map<string, PackageJson>();
  /** For each folder that gets a `node_modules`, the package folders linked there, by name. */
  readonly links = new Map<string, Map<string, string>>();

  constructor(private readonly tree: SourceTree) {
    for (const path of tree.paths) {
      if (posix.basename(path) !== 'package.json') continue;
      const manifest = this.read(path, packageSchema);
      if (manifest) this.packages.set(posix.dirname(path), manifest);
    }
    for (const path of tree.paths) {
      if (!['pnpm-workspace.yaml', 'lerna.json'].includes(posix.basename(path))) continue;
      this.linkWorkspace(posix.dirname(path), this.read(path, packageListSchema)?.packages);
    }
    for (const [folder, manifest] of this.packages) {
      this.linkWorkspace(folder, manifest.workspaces);
      for (const [name, version] of Object.entries({
        ...manifest.devDependencies,
        ...manifest.dependencies,
      })) {
        const local = /^(?:file|link|portal):(.+)/.exec(version)?.[1];
        if (local) this.link(folder, name, posix.join(folder, local, '.').replace(/\/$/, ''));
      }
    }
  }

  config(path: string): ConfigJson | undefined {
    return this.read(path, configSchema);
  }

  private linkWorkspace(root: string, globs: string[] = []): void {
    const within = (glob: string) => posix.join(glob.replace(/^!/, ''), '.').replace(/\/$/, '');
    const isMember = picomatch(globs.filter((glob) => !glob.startsWith('!')).map(within), {
      ignore: globs.filter((glob) => glob.startsWith('!')).map(within),
    });
    if (globs.length === 0) return;
    for (const [folder, { name }] of this.packages) {
      if (name && (folder === root || isMember(posix.relative(root, folder)))) this.link(root, name, folder);
    }
  }

  private link(from: string, name: string, folder: string): void {
    if (!this.packages.has(folder) || !/^(?:@[\w.~-]+\/)?\w[\w.~-]*$/.test(name)) return;
    const links = this.links.get(from) ?? new Map<string, string>();
    if (!links.has(name)) links.set(name, folder);
    this.links.set(from, links);
  }

  private read<T>(path: string, schema: z.ZodType<T>): T | undefined {
    const source = this.tree.read(path);
    if (source === undefined) return undefined;
    try {
      const errors: ParseError[] = [];
      const value: unknown = path.endsWith('.yaml')
        ? parseYaml(source)
        : parseJson(source, errors, { allowTrailingComma: true, allowEmptyContent: true });
      if (errors[0]) {
        const line = source.slice(0, errors[0].offset).split('\n').length;
        this.warnings.set(path, `Invalid JSON on line ${line}; imports that depend on it may be missed.`);
      }
      return schema.parse(value ?? {});
    } catch {
      this.warnings.set(path, 'Not a valid manifest; imports that depend on it may be missed.');
      return undefined;
    }
  }
}
