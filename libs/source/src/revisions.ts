import { existsSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { SeismoError } from '@seismo/common/errors';
import { askGit, git, gitLine } from './git';
import { looksLikeUrl, parseLocation, type Location } from './location';

/** Where a repository is, and what it takes to read it. */
export interface Origin {
  address: string;
  /** An HTTP Authorization header's value. */
  authorization?: string;
}

/** A commit, and the folder where git has its objects. */
export interface Revision {
  folder: string;
  commit: string;
  /** Null for a detached checkout. */
  branch: string | null;
}

/** A repository's branches at one moment. */
export interface Tips {
  folder: string;
  /** The default branch, or what is checked out. Absent when it has no commit. */
  current?: Omit<Revision, 'folder'>;
  /** Commits by branch, the most recently changed first. */
  branches: Map<string, string>;
}

type Remote = Extract<Location, { kind: 'remote' }>;

const refusal = (code: string, message: string) => new SeismoError(422, code, message);
const noCommits = (address: string) =>
  refusal(
    'EMPTY_REPOSITORY',
    `${address} has no commits on its default branch. Commit something, then index it.`,
  );
const noBranch = (address: string, branch: string) =>
  refusal('BRANCH_NOT_FOUND', `${address} has no branch named ${branch}.`);

export const cloneFolderOf = (home: string, sourceId: string): string => path.join(home, 'clones', sourceId);

/** Checks, without fetching, that there is a commit to index, and says what the repository is called. */
export async function identify(origin: Origin, branch?: string): Promise<{ address: string; name: string }> {
  const location = parseLocation(origin.address);
  if (location.kind === 'remote') {
    const { current, branches } = await listRemote(location, origin);
    revisionAt({ folder: '', current, branches }, location.address, branch);
    return location;
  }
  const { folder } = revisionAt(await localTips(location.address), location.address, branch);
  const url = await askGit(['config', '--get', 'remote.origin.url'], { cwd: folder });
  const published = url && looksLikeUrl(url) && /([^/:@]+\/[^/]+?)(?:\.git)?\/*$/.exec(url)?.[1];
  return { address: folder, name: published || `local/${path.basename(folder, '.git')}` };
}

export function revisionAt(
  { folder, current, branches }: Tips,
  address: string,
  branch?: string | null,
): Revision {
  const commit = branch ? branches.get(branch) : current?.commit;
  if (!commit) throw branch ? noBranch(address, branch) : noCommits(address);
  return { folder, commit, branch: branch ?? current?.branch ?? null };
}

/** A remote is first fetched into `cloneFolder`, which must have one writer at a time. */
export async function readTips(origin: Origin, cloneFolder: string): Promise<Tips> {
  const location = parseLocation(origin.address);
  if (location.kind === 'local') return localTips(location.address);

  const remote = await listRemote(location, origin);
  const options = { cwd: cloneFolder, protocol: location.protocol, authorization: origin.authorization };
  await mkdir(cloneFolder, { recursive: true });
  // Without its own HEAD, git would read whatever repository holds the data folder.
  let branches = existsSync(path.join(cloneFolder, 'HEAD'))
    ? await branchesIn(cloneFolder)
    : new Map<string, string>();
  if (
    branches.size !== remote.branches.size ||
    [...remote.branches].some(([name, tip]) => branches.get(name) !== tip)
  ) {
    await removeStaleLocks(cloneFolder);
    await git(['init', '--quiet', '--bare', '--template='], options);
    const flags = ['--quiet', '--prune', '--no-tags', '--no-recurse-submodules'];
    await git(['fetch', ...flags, '--', location.address, '+refs/heads/*:refs/heads/*'], options);
    branches = await branchesIn(cloneFolder);
  }
  const branch = remote.current?.branch;
  const commit = branch && branches.get(branch);
  return { folder: cloneFolder, branches, current: commit ? { branch, commit } : undefined };
}

/** With one writer, a lock found here was left by a crash. */
async function removeStaleLocks(cloneFolder: string): Promise<void> {
  const locks = (await readdir(cloneFolder, { recursive: true })).filter((name) => name.endsWith('.lock'));
  await Promise.all(locks.map((name) => rm(path.join(cloneFolder, name), { force: true })));
}

/** A checkout's own branch hides its origin's branch of that name. */
async function branchesIn(cwd: string): Promise<Map<string, string>> {
  const format = '--format=%(objectname) %(refname)';
  const listing = await gitLine(
    ['for-each-ref', '--sort=-committerdate', format, 'refs/heads', 'refs/remotes/origin'],
    { cwd },
  );
  const branches = new Map<string, string>();
  for (const [, commit = '', kind, name = ''] of listing.matchAll(
    /^(\w+) refs\/(heads|remotes\/origin)\/(.+)$/gm,
  )) {
    if (name !== 'HEAD' && (kind === 'heads' || !branches.has(name))) branches.set(name, commit);
  }
  return branches;
}

async function localTips(address: string): Promise<Tips> {
  if (!existsSync(address)) throw refusal('NOT_A_REPOSITORY', `${address} does not exist.`);
  const ask = (...args: string[]) => askGit(args, { cwd: address });
  const [top, ref, commit, branches] = await Promise.all([
    ask('rev-parse', '--show-toplevel'),
    ask('symbolic-ref', '--quiet', 'HEAD'),
    ask('rev-parse', '--verify', '--quiet', 'HEAD^{commit}'),
    branchesIn(address).catch(() => new Map<string, string>()),
  ]);
  const folder = top ?? (await ask('rev-parse', '--absolute-git-dir'));
  if (!folder) {
    throw refusal(
      'NOT_A_REPOSITORY',
      `${address} is not a git repository. Run git init and commit, then index it.`,
    );
  }
  return {
    folder,
    branches,
    current: commit ? { commit, branch: ref?.replace('refs/heads/', '') ?? null } : undefined,
  };
}

async function listRemote(
  { address, protocol }: Remote,
  { authorization }: Origin,
): Promise<Omit<Tips, 'folder'>> {
  const args = ['ls-remote', '--symref', '--', address, 'HEAD', 'refs/heads/*'];
  const listing = await gitLine(args, { protocol, authorization }).catch((error: Error) => {
    throw refusal(
      'REPOSITORY_UNREACHABLE',
      `Cannot read ${address}. Check the URL and its access. ${error.message}`,
    );
  });
  const heads = [...listing.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)];
  const branches = new Map(heads.map(([, commit = '', name = '']) => [name, commit]));
  const branch = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1];
  const commit = branch && branches.get(branch);
  return { branches, current: commit ? { branch, commit } : undefined };
}
