import { posix } from 'node:path';
import type { SourceTree } from '@seismo/facts/source-tree';
import { foldersAbove } from '../syntax/folders';

type Reader = (text: string, folder: string, context: CMakeVariables) => string[];
type CMakeVariables = Map<string, string[]>;

const READERS: readonly [name: RegExp, Reader][] = [
  [/^CMakeLists\.txt$/, readCMake],
  [/^((GNU)?[Mm]akefile(\.am|\.in)?|.*\.mk|compile_flags\.txt|\.clangd)$/, readFlags],
  [/^meson\.build$/, (text, folder) => quotedIn(text, /\binclude_directories\s*\(([^)]*)/g, folder)],
  [
    /^BUILD(\.bazel)?$/,
    (text, folder) => quotedIn(text, /\b(?:includes\s*=\s*\[([^\]]*)|strip_include_prefix\s*=(.*))/g, folder),
  ],
  [/\.gypi?$/, (text, folder) => quotedIn(text, /include_dirs['"]\s*:\s*\[([^\]]*)/g, folder)],
];

const readerOf = (path: string): Reader | undefined =>
  READERS.find(([name]) => name.test(posix.basename(path)))?.[1];

export const isBuildFile = (path: string): boolean => readerOf(path) !== undefined;

/** The include paths that build files name, by the folder of the file. No build file is run. */
export function readIncludeFolders(tree: SourceTree): Map<string, string[]> {
  const folders = new Map<string, string[]>();
  const variables = new Map<string, CMakeVariables>();
  const depthOf = (path: string) => path.split('/').length;
  for (const path of tree.paths.filter(isBuildFile).sort((a, b) => depthOf(a) - depthOf(b))) {
    const folder = posix.dirname(path);
    const inherited = foldersAbove(path).find((each) => variables.has(each));
    const own = new Map(variables.get(inherited ?? ''));
    variables.set(folder, own);
    const found = readerOf(path)!(tree.read(path) ?? '', folder, own).map((each) =>
      posix.join(each, '.').replace(/\/$/, ''),
    );
    folders.set(folder, [...new Set([...(folders.get(folder) ?? []), ...found])]);
  }
  return folders;
}

function readFlags(text: string, folder: string): string[] {
  return [...text.matchAll(/(?:^|[\s=[,])-(?:I|isystem|iquote)\s*([^\s,\]]+)/g)].map(([, written = '']) =>
    /^\$[({]top_srcdir[)}]/.test(written)
      ? written.replace(/^[^/]*/, '.')
      : posix.join(folder, written.replace(/^\$[({](srcdir|CURDIR)[)}]/, '.')),
  );
}

function quotedIn(text: string, list: RegExp, folder: string): string[] {
  return [...text.matchAll(list)]
    .flatMap((match) => [...(match[1] ?? match[2] ?? '').matchAll(/['"]([^'"]+)['"]/g)])
    .map(([, path = '']) => (path.startsWith('/') ? `.${path}` : posix.join(folder, path)));
}

const MAX_LIST_LENGTH = 64;
const MAX_VALUE_LENGTH = 300;

/** Follows `set` and `list(APPEND)` on every branch. A leading `/` here means the repository's root. */
function readCMake(text: string, folder: string, variables: CMakeVariables): string[] {
  const here = [posix.join('/', folder)];
  variables.set('CMAKE_CURRENT_SOURCE_DIR', here).set('CMAKE_CURRENT_LIST_DIR', here);
  if (!variables.has('CMAKE_SOURCE_DIR')) variables.set('CMAKE_SOURCE_DIR', here);
  const expand = (word: string): string[] =>
    variables.get(/^\$\{(\w+)\}$/.exec(word)?.[1] ?? '') ?? [
      word
        .replace(/\$\{(\w+)\}/g, (unknown, name: string) => variables.get(name)?.[0] ?? unknown)
        .slice(0, MAX_VALUE_LENGTH),
    ];

  const folders: string[] = [];
  for (const [, command = '', inside = ''] of text.replace(/#.*/g, '').matchAll(/\b(\w+)\s*\(([^()]*)\)/g)) {
    const words = inside.replace(/\$<BUILD_INTERFACE:([^<>]*)>/g, '$1').match(/[^\s";]+/g) ?? [];
    const values = (skip: number) => words.slice(skip).flatMap(expand).slice(0, MAX_LIST_LENGTH);
    const [first = '', second = ''] = words;
    const name = command.toLowerCase();
    if (name === 'project') variables.set('PROJECT_SOURCE_DIR', here).set(`${first}_SOURCE_DIR`, here);
    else if (name === 'set') variables.set(first, values(1));
    else if (name === 'list' && first === 'APPEND') {
      variables.set(second, [...(variables.get(second) ?? []), ...values(2)].slice(0, MAX_LIST_LENGTH));
    } else if (name === 'include_directories') folders.push(...values(0));
    else if (name === 'target_include_directories') folders.push(...values(1));
  }
  return folders
    .filter((each) => !/[$]|^(PUBLIC|PRIVATE|INTERFACE|SYSTEM|BEFORE|AFTER)$/.test(each))
    .map((each) => (each.startsWith('/') ? `.${each}` : posix.join(folder, each)));
}
