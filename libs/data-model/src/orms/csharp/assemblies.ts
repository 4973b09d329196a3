import type { SourceTree } from '@seismo/facts/source-tree';
import { folderOf } from '../../services';
import { cached } from '../shared/project';

/** What a project sets for all of its files. */
export interface Assembly {
  usings: string[];
  nullableReferences: boolean;
}

const assembliesIn = cached((tree: SourceTree) => {
  const projects = tree.paths.filter((path) => path.endsWith('.csproj'));
  const byFolder = new Map<string, Assembly>([['', { usings: [], nullableReferences: false }]]);
  for (const path of projects) {
    const shared = path
      .split('/')
      .map((_, at, parts) => [...parts.slice(0, at), 'Directory.Build.props'].join('/'));
    const text = [...shared, path].map((each) => tree.read(each)).join('\n');
    const nullable = captures(text, /<Nullable>\s*(\w+)/g).at(-1) ?? '';
    byFolder.set(folderOf(path), {
      usings: captures(text, /<Using Include="([\w.]+)"/g),
      nullableReferences: /^(enable|annotations)$/i.test(nullable),
    });
  }
  for (const path of tree.paths.filter((each) => each.endsWith('.cs'))) {
    const [text, assembly] = [tree.read(path) ?? '', nearestAssembly(byFolder, path)];
    assembly.usings.push(...captures(text, /^global using (?:\w+ = )?([\w.]+);/gm));
    // With no project file, the use of `string?` shows the setting.
    if (!projects[0] && text.includes(' string? ')) assembly.nullableReferences = true;
  }
  return byFolder;
});

const captures = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map((match) => match[1]!);

function nearestAssembly(byFolder: Map<string, Assembly>, path: string): Assembly {
  let folder = folderOf(path);
  while (!byFolder.has(folder)) folder = folderOf(folder);
  return byFolder.get(folder)!;
}

export const assemblyOf = (tree: SourceTree, path: string): Assembly =>
  nearestAssembly(assembliesIn(tree)!, path);

/** Where the EFCore.NamingConventions package is turned on. */
export const namingConventions = cached((tree: SourceTree) =>
  tree.paths.flatMap((path) => {
    const convention =
      path.endsWith('.cs') && /\.Use(Snake|Lower)CaseNamingConvention\(/.exec(tree.read(path) ?? '')?.[1];
    return convention ? { path, convention } : [];
  }),
);
