import { posix } from 'node:path';
import type { FileFacts } from '@seismo/facts/file-facts';
import type { Layout } from '@seismo/facts/language';
import type { SourceTree } from '@seismo/facts/source-tree';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';
import { nearestFolder } from '../syntax/folders';

const MANIFEST = /(^|\/)(remappings\.txt|foundry\.toml|package\.json)$/;
const foundryConfig = z.object({
  profile: z.object({ default: z.object({ remappings: z.array(z.string()) }) }),
});
const packageManifest = z.object({ name: z.string() });

/** `context:prefix=target`, with paths relative to the project. */
interface Remapping {
  context: string;
  prefix: string;
  target: string;
}

export function isSolidityManifest(path: string): boolean {
  return MANIFEST.test(path);
}

/** Each file is a namespace of its own. */
export function solidityLayout(files: readonly FileFacts[], tree: SourceTree): Layout {
  const sources = new Set(files.map(({ path }) => path));
  const manifests = tree.paths.filter(isSolidityManifest);
  const projects = new Map(
    [...new Set(['.', ...manifests.map((path) => posix.dirname(path))])].map((root) => [
      root,
      remappingsOf(root, tree),
    ]),
  );
  const packages = new Map(
    manifests.flatMap((path) => {
      const name =
        path.endsWith('.json') && packageManifest.safeParse(parseJson(tree.read(path) ?? '')).data?.name;
      return name ? [[name, posix.dirname(path)] as const] : [];
    }),
  );

  function* candidates(written: string, importer: string): Generator<string> {
    if (/^\.\.?\//.test(written)) return yield posix.join(posix.dirname(importer), written);
    const [first = '', ...rest] = written.split('/');
    // A dependency under lib/ is compiled with the remappings of the projects around it too.
    for (let root = importer; root !== '.';) {
      root = nearestFolder(root, projects) ?? '.';
      const from = root === '.' ? importer : importer.slice(root.length + 1);
      const rule = projects
        .get(root)
        ?.find(({ context, prefix }) => from.startsWith(context) && written.startsWith(prefix));
      if (rule) return yield posix.join(root, rule.target + written.slice(rule.prefix.length));
      yield posix.join(root, written);
      // Foundry remaps each folder of lib/ by itself.
      for (const folder of ['src', 'contracts', '']) yield posix.join(root, 'lib', first, folder, ...rest);
    }
    const name = packageName(written);
    if (packages.has(name)) yield posix.join(packages.get(name)!, written.slice(name.length));
  }

  return {
    moduleOf: ({ path }) => [path],
    resolveImport({ from, path }, file) {
      if (from === undefined) return { kind: 'relative', path };
      for (const candidate of candidates(from, file.path)) {
        if (sources.has(candidate))
          return { kind: 'absolute', path: [candidate, ...path], files: [candidate] };
      }
      return from.startsWith('.') ? { kind: 'unknown' } : { kind: 'external', name: packageName(from) };
    },
  };
}

function packageName(path: string): string {
  return path.split('/', path.startsWith('@') ? 2 : 1).join('/');
}

/** Best first: the longest context, then the longest prefix. */
function remappingsOf(root: string, tree: SourceTree): Remapping[] {
  const lines = [
    ...(tree.read(posix.join(root, 'remappings.txt'))?.split('\n') ?? []),
    ...configuredRemappings(tree.read(posix.join(root, 'foundry.toml')) ?? ''),
  ];
  return lines
    .flatMap((line) => {
      const [, context = '', prefix, target] = /^(?:([^:=]*):)?([^=]+)=(.*)$/.exec(line.trim()) ?? [];
      if (!prefix || target === undefined) return [];
      return [{ context, prefix, target: prefix.endsWith('/') && target ? `${target}/` : target }];
    })
    .sort((a, b) => b.context.length - a.context.length || b.prefix.length - a.prefix.length);
}

function configuredRemappings(toml: string): string[] {
  try {
    return foundryConfig.safeParse(parseToml(toml)).data?.profile.default.remappings ?? [];
  } catch {
    return [];
  }
}
