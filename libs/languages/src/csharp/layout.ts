import { posix } from 'node:path';
import type { FileFacts } from '@seismo/facts/file-facts';
import type { ImplicitImport, Layout } from '@seismo/facts/language';
import type { SourceTree } from '@seismo/facts/source-tree';
import { DOMParser, type Element } from '@xmldom/xmldom';

const SHARED_SETTINGS = 'Directory.Build.props';

interface Project {
  /** The folders of the projects that it refers to. */
  references: string[];
  usings: ImplicitImport[];
  reachable?: Set<string>;
}

export function isProjectFile(path: string): boolean {
  return path.endsWith('.csproj') || posix.basename(path) === SHARED_SETTINGS;
}

/** A file belongs to the nearest project above it, which gives it its global usings and what it can see. */
export function csharpLayout(files: readonly FileFacts[], tree: SourceTree): Layout {
  const projects = new Map<string, Project>([['.', { references: [], usings: [] }]]);
  for (const path of tree.paths.filter((each) => each.endsWith('.csproj'))) {
    projects.set(posix.dirname(path), readProject(path, tree));
  }
  const homes = new Map(
    files.map(({ path }) => [path, foldersAbove(path).find((folder) => projects.has(folder))!]),
  );
  for (const { path, notes } of files) {
    projects.get(homes.get(path)!)!.usings.push(...(notes?.globalUsings ?? []).map(globalUsing));
  }

  const reachableFrom = (home: string): Set<string> => {
    const project = projects.get(home)!;
    if (project.reachable) return project.reachable;
    const reachable = new Set([home]);
    for (const folder of reachable)
      for (const next of projects.get(folder)?.references ?? []) reachable.add(next);
    return (project.reachable = reachable);
  };
  return {
    moduleOf: () => [],
    resolveImport: ({ path, scope }) => ({ kind: scope ? 'relative' : 'absolute', path }),
    implicitImports: ({ path }) => projects.get(homes.get(path)!)!.usings,
    sees: (from, to) => homes.has(to) && reachableFrom(homes.get(from)!).has(homes.get(to)!),
  };
}

/** `A.B`, or `Alias=A.B`. */
function globalUsing(text: string): ImplicitImport {
  const [name, as] = text.split('=').reverse();
  return { as, target: { kind: 'absolute', path: name!.split('.') } };
}

function readProject(path: string, tree: SourceTree): Project {
  const shared = foldersAbove(path).map((folder) => posix.join(folder, SHARED_SETTINGS));
  const items = [path, ...shared].flatMap((file) => includedItems(tree.read(file)));
  const named = (tag: string) => items.filter(({ tagName }) => tagName === tag);
  return {
    references: named('ProjectReference').map((item) =>
      posix.dirname(posix.join(posix.dirname(path), item.getAttribute('Include')!.replaceAll('\\', '/'))),
    ),
    usings: named('Using').map((item) =>
      globalUsing([item.getAttribute('Alias'), item.getAttribute('Include')].filter(Boolean).join('=')),
    ),
  };
}

function includedItems(xml: string | undefined): Element[] {
  if (!xml) return [];
  try {
    const document = new DOMParser({ onError() {} }).parseFromString(xml, 'text/xml');
    return [...document.getElementsByTagName('*')].filter((element) => element.hasAttribute('Include'));
  } catch {
    // A project file that is not XML still marks its folder as a project.
    return [];
  }
}

function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' ? [folder] : [folder, ...foldersAbove(folder)];
}
