import ignore from 'ignore';
import { isModelSettings, isSchemaFile } from '@seismo/data-model/schema-files';
import { isAnyManifest, isCodeFile, marksModule, unreadEnding } from '@seismo/languages/catalog';
import { listTree, readTexts, type TreeEntry } from '@seismo/source/objects';
import type { Revision } from '@seismo/source/revisions';
import type { IndexWarning } from '../warnings';
import { isDocument } from './documents';
import { skippedFolders } from './skipped-folders';

export interface SnapshotFile {
  path: string;
  blob: string;
  text: string;
  /** A manifest is read, but is no node of the graph. */
  role: 'code' | 'schema' | 'document' | 'manifest';
}

export interface Snapshot {
  /** Sorted by path. */
  files: SnapshotFile[];
  warnings: IndexWarning[];
}

const IGNORE_FILE = '.seismoignore';
const MAX_FILE_BYTES = 500 * 1024;
const MAX_PATH_LENGTH = 1024;
const MINIFIED_LINE_LENGTH = 1000;

function roleOf(path: string): SnapshotFile['role'] | undefined {
  if (isCodeFile(path)) return 'code';
  if (isSchemaFile(path)) return 'schema';
  if (isDocument(path)) return 'document';
  return isAnyManifest(path) || marksModule(path) || isModelSettings(path) ? 'manifest' : undefined;
}

/** The files of a commit that are worth indexing, and why the others are not. `known` spares reading a blob again. */
export async function readSnapshot(
  revision: Revision,
  known: ReadonlyMap<string, string>,
): Promise<Snapshot> {
  const entries = await listTree(revision);
  const ruleBlobs = entries
    .filter(({ path, kind }) => path === IGNORE_FILE && kind === 'file')
    .map(({ blob }) => blob);
  const verdictOn = userRules([...(await readTexts(revision, ruleBlobs)).values()].join(''));
  const folders = skippedFolders(entries.map(({ path }) => path));
  const skips = new Map<string, string>();
  const skip = (path: string, reason: string) => void skips.set(path, `Skipped: ${reason}.`);

  const wanted = entries.flatMap((entry) => {
    const role = roleOf(entry.path);
    const unread = unreadEnding(entry.path);
    if (unread) skip(`*${unread}`, 'these files are not read, so their imports and calls are unknown');
    if (!role && entry.kind !== 'submodule' && entry.kind !== 'symlink') return [];
    const steps = stepsTo(entry.path);
    const { ignored, forced } = verdictOn(steps);
    const folder = forced ? undefined : steps.find((step) => folders.has(step.slice(0, -1)));
    const flaw = flawOf(entry);
    if (ignored) skip(ignored, `listed in ${IGNORE_FILE}`);
    else if (folder) skip(folder, folders.get(folder.slice(0, -1)) ?? '');
    else if (flaw) skip(entry.path, flaw);
    else if (role) return [{ ...entry, role, forced }];
    return [];
  });

  const read = await readTexts(
    revision,
    wanted.map(({ blob }) => blob).filter((blob) => !known.has(blob)),
  );
  const files = wanted.flatMap(({ path, blob, role, forced }) => {
    const text = known.get(blob) ?? read.get(blob) ?? '';
    if (text.slice(0, 8000).includes('\0')) skip(path, 'a binary file');
    else if (role === 'code' && !forced && isGeneratedText(text)) skip(path, 'minified or compiled output');
    else return [{ path, blob, role, text }];
    return [];
  });
  return {
    files: files.sort((a, b) => (a.path < b.path ? -1 : 1)),
    warnings: [...skips].map(([path, message]) => ({ path, message })),
  };
}

/** `a/`, `a/b/`, `a/b/c.ts`. */
function stepsTo(path: string): string[] {
  return [...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1)), path];
}

/** The patterns of a .gitignore: one that matches skips, and one that starts with `!` overrules our own skips. */
function userRules(text: string): (steps: string[]) => { ignored?: string; forced: boolean } {
  if (!text) return () => ({ forced: false });
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
  return (steps) => ({
    ignored: steps.find((step) => rules.test(step).ignored),
    forced: steps.some((step) => rules.test(step).unignored),
  });
}

function flawOf({ kind, path, bytes }: TreeEntry): string | undefined {
  if (kind === 'submodule') return 'a submodule; index it as a repository of its own';
  if (kind === 'symlink') return 'a symbolic link';
  if (kind === 'absent') return 'the clone lacks its content';
  if (bytes > MAX_FILE_BYTES)
    return `${Math.ceil(bytes / 1024)} KB, over the limit of ${MAX_FILE_BYTES / 1024} KB`;
  if (path.length > MAX_PATH_LENGTH) return `its path is over ${MAX_PATH_LENGTH} characters`;
  if (/[\\\uFFFD]|(?:^|\/)\.{1,2}\//.test(path))
    return 'its path is not valid UTF-8, or holds a backslash or a dot segment';
  return undefined;
}

function isGeneratedText(text: string): boolean {
  if (/\n\/\/# sourceMappingURL=\S+\s*$/.test(text.slice(-500))) return true;
  let minified = 0;
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = text.indexOf('\n', start) + 1 || text.length;
    if (end - start > MINIFIED_LINE_LENGTH && isMinifiedLine(text.slice(start, end))) minified += end - start;
  }
  return minified > Math.max(text.length * 0.8, 2 * MINIFIED_LINE_LENGTH);
}

/** Full of statements, unlike a long string or list of data. */
const isMinifiedLine = (line: string): boolean =>
  (line.match(/\)[{;]|=>|function\(/g)?.length ?? 0) > line.length / 300;
