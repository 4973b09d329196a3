import { askGit, git } from './git';

export interface Commit {
  sha: string;
  author: string;
  /** When it was committed, in UTC. */
  date: string;
  subject: string;
  paths: string[];
}

const MAX_SUBJECT_LENGTH = 200;

/** The newest commits of a range such as `A..B`, without merges. A rename counts for both its paths. */
export async function commitsIn(
  folder: string,
  range: string,
  since: Date,
  limit: number,
): Promise<Commit[]> {
  const selection = ['--no-merges', `--since=${since.toISOString()}`, `--max-count=${limit}`];
  const layout = [
    '-z',
    '--name-only',
    '--no-renames',
    '--no-show-signature',
    '--format=%x00%H%x00%an%x00%ct%x00%s',
  ];
  const fields = (
    await git(['log', ...selection, ...layout, '--end-of-options', range, '--'], { cwd: folder })
  )
    .toString()
    .split('\0');

  // An empty field starts a commit, since no path is empty.
  const commits: Commit[] = [];
  for (let at = 0; at < fields.length - 1; at++) {
    const field = fields[at] ?? '';
    const paths = commits.at(-1)?.paths;
    if (field !== '') {
      paths?.push(paths.length === 0 ? field.replace(/^\n/, '') : field);
      continue;
    }
    const [sha = '', author = '', seconds, subject = ''] = fields.slice(at + 1, (at += 4) + 1);
    const date = new Date(Number(seconds) * 1000).toISOString();
    commits.push({
      sha,
      author,
      date,
      subject: subject.slice(0, MAX_SUBJECT_LENGTH).toWellFormed(),
      paths: [],
    });
  }
  return commits;
}

export const isAncestor = async (folder: string, commit: string, of: string): Promise<boolean> =>
  (await askGit(['merge-base', '--is-ancestor', commit, of], { cwd: folder })) !== undefined;
