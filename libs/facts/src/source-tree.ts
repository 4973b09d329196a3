/** One snapshot as analysis sees it. Paths are relative to the repository root, with forward slashes. */
export interface SourceTree {
  /** Every code file and manifest that analysis may read, sorted. */
  readonly paths: readonly string[];
  /** The file's text with no byte-order mark and `\n` line ends, or undefined if it is not in `paths`. */
  read(path: string): string | undefined;
}

export function sourceTreeOf(files: ReadonlyMap<string, string>): SourceTree {
  return { paths: [...files.keys()].sort(), read: (path) => files.get(path) };
}
