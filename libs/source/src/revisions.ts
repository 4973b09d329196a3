import { existsSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { SeismoError } from '@seismo/common/errors';
import { askGit, git, gitLine } from './git';
import { looksLikeUrl, parseLocation, type Location } from './location';

/** A commit, and the folder where git has its objects. */
export interface Revision {
  folder: string;
  commit: string;
  /** Null for a detached checkout. */
  branch: string | null;
}

type Remote = Extract<Location, { kind: 'remote' }>;

const refusal = (code: string, message: string) => new SeismoError(422, code, message);
const noCommits = (address: string) =>
  refusal('EMPTY_REPOSITORY', `${address} has no commits. Commit something, then index it.`);
const noBranch = (address: string, branch: string) =>
  refusal('BRANCH_NOT_FOUND', `${address} has no branch named ${branch}.`);

/** Checks that there is a commit to index, and says what the repository is called. */
export async function identify(
  location: Location,
  branch?: string,
): Promise<{ address: string; name: string }> {
  if (location.kind === 'remote') {
    await remoteBranch(location, branch);
    return location;
  }
  const { folder } = await localRevision(location.address, branch);
  const origin = await askGit(['config', '--get', 'remote.origin.url'], { cwd: folder });
  const published = origin && looksLikeUrl(origin) && /([^/:]+\/[^/]+?)(?:\.git)?\/*$/.exec(origin)?.[1];
  return { address: folder, name: published || `local/${path.basename(folder, '.git')}` };
}

/** The newest commit of a branch, or of the default one. A remote is fetched into `cloneFolder`. */
export async function obtainRevision(
  address: string,
  branch: string | undefined,
  cloneFolder: string,
): Promise<Revision> {
  const location = parseLocation(address);
  if (location.kind === 'local') return localRevision(address, branch);

  const name = await remoteBranch(location, branch);
  const ref = `refs/heads/${name}`;
  const options = { cwd: cloneFolder, protocol: location.protocol };
  await mkdir(cloneFolder, { recursive: true });
  await removeStaleLocks(cloneFolder);
  await git(['init', '--quiet', '--bare', '--template='], options);
  // One flat ref a branch: `a` and `a/b` could not both exist under their own names.
  const local = `refs/seismo/${Buffer.from(name).toString('base64url')}`;
  await git(
    ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--', address, `+${ref}:${local}`],
    options,
  );
  return {
    folder: cloneFolder,
    commit: await gitLine(['rev-parse', '--verify', local], options),
    branch: name,
  };
}

/** A repository has one writer, so a lock found here was left by a crash. */
async function removeStaleLocks(cloneFolder: string): Promise<void> {
  const entries = await readdir(cloneFolder, { recursive: true });
  await Promise.all(
    entries.filter((name) => name.endsWith('.lock')).map((name) => rm(path.join(cloneFolder, name))),
  );
}

async function localRevision(address: string, branch: string | undefined): Promise<Revision> {
  if (!existsSync(address)) throw refusal('NOT_A_REPOSITORY', `${address} does not exist.`);
  const ask = (...args: string[]) => askGit(args, { cwd: address });
  const refs = branch ? [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`] : ['HEAD'];
  const [top, current, ...commits] = await Promise.all([
    ask('rev-parse', '--show-toplevel'),
    ask('symbolic-ref', '--quiet', '--short', 'HEAD'),
    ...refs.map((ref) => ask('rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`)),
  ]);
  const folder = top ?? (await ask('rev-parse', '--absolute-git-dir'));
  if (!folder) {
    throw refusal(
      'NOT_A_REPOSITORY',
      `${address} is not a git repository. Run git init and commit, then index it.`,
    );
  }
  const commit = commits.find(Boolean);
  if (!commit) throw branch ? noBranch(address, branch) : noCommits(address);
  return { folder, commit, branch: branch ?? current ?? null };
}

async function remoteBranch({ address, protocol }: Remote, branch: string | undefined): Promise<string> {
  const ref = branch ? `refs/heads/${branch}` : 'HEAD';
  const listing = await gitLine(['ls-remote', '--symref', '--', address, ref], { protocol }).catch(
    (error: Error) => {
      throw refusal(
        'REPOSITORY_UNREACHABLE',
        `Cannot read ${address}. Check the URL and its access. ${error.message}`,
      );
    },
  );
  if (!listing.split('\n').some((line) => /^\w+\t/.test(line) && line.endsWith(`\t${ref}`))) {
    throw branch ? noBranch(address, branch) : noCommits(address);
  }
  const name = branch ?? /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1];
  if (!name) throw refusal('BRANCH_NOT_FOUND', `${address} names no default branch. Give a branch.`);
  return name;
}
