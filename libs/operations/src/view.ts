import { setTimeout as sleep } from 'node:timers/promises';
import { compareText } from '@seismo/common/collections';
import { invalidInput, notFound, SeismoError } from '@seismo/common/errors';
import type { Head, Publication, Source } from '@seismo/graph/record-schema';
import { isCommitting, versionOf } from '@seismo/graph/stamps';
import { looksLikeUrl, parseLocation } from '@seismo/source/location';
import { text, WORKSPACE_INPUT, type Call } from './operation';

export const REPOSITORY_INPUT = {
  repo: text(2000)
    .optional()
    .describe('A full name, a unique short name or a git URL. The default is every repository.'),
  repositoryId: text(64).optional(),
  branch: text(250).optional().describe('An indexed branch. The default is the default branch.'),
  ...WORKSPACE_INPUT,
};

export interface Selector {
  repo?: string;
  repositoryId?: string;
  branch?: string;
}

export interface Repository {
  source: Source;
  head: Head;
}

export interface ReadyRepository extends Repository {
  published: Publication;
}

/** What one call sees: one build of each repository that it asked for and may read. */
export interface View {
  repositories: Repository[];
  /** By scope. */
  ready: Map<string, ReadyRepository>;
  scopes: string[];
}

const RETRY_FOR_MS = 30_000;
const RETRY_PAUSE_MS = 10;

/** Runs a read against whole indexes: if any of them was replaced or changed meanwhile, it runs again. */
export async function withView<T>(
  call: Call,
  selector: Selector,
  read: (view: View) => Promise<T>,
): Promise<T> {
  const { records, workspace } = call;
  for (const deadline = Date.now() + RETRY_FOR_MS; Date.now() < deadline; await sleep(RETRY_PAUSE_MS)) {
    const [sources, heads] = await Promise.all([
      records.find('Source', { workspace }),
      records.find('Head', { workspace }),
    ]);
    const view = viewOf(selectSources(sources, selector), heads, selector.branch);
    const used = [...view.ready.values()].map(({ head }) => head);
    if (used.some(isCommitting)) continue;

    const [outcome] = await Promise.allSettled([read(view)]);
    const current = new Set((await records.find('Head', { workspace })).map(versionOf));
    if (!used.every((head) => current.has(versionOf(head)))) continue;
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  }
  throw new SeismoError(503, 'INDEX_BUSY', 'The index kept changing while it was being read. Try again.');
}

function viewOf(sources: Source[], heads: Head[], branch: string | undefined): View {
  // A branch's own head comes last, and so wins over a default head that happens to be on it.
  const fitting = [
    ...heads.filter(
      (head) => head.isDefault && (!branch || (head.published?.branch ?? head.branch) === branch),
    ),
    ...heads.filter((head) => !head.isDefault && head.branch === branch),
  ];
  const bySource = new Map(fitting.map((head) => [head.sourceId, head]));
  const repositories = sources
    .sort((a, b) => compareText(a.name, b.name))
    .flatMap((source) => {
      const head = bySource.get(source.id);
      return head ? [{ source, head }] : [];
    });
  if (branch && repositories.length === 0) {
    throw notFound(
      'BRANCH_NOT_INDEXED',
      `The branch ${branch} is not indexed. Call code_reindex with it, or leave out the branch.`,
    );
  }
  const ready: View['ready'] = new Map();
  for (const { source, head } of repositories) {
    if (head.published) ready.set(head.published.build, { source, head, published: head.published });
  }
  return { repositories, ready, scopes: [...ready.keys()] };
}

export function selectSources(all: Source[], { repo, repositoryId }: Selector): Source[] {
  if (!repo && !repositoryId) return all;
  const sources = repositoryId ? all.filter(({ id }) => id === repositoryId) : all;
  const found = repo ? named(sources, repo) : sources;
  if (found.length === 0) {
    throw notFound(
      'REPOSITORY_NOT_FOUND',
      `No repository matches ${repo ?? repositoryId}. list_repos shows those that are indexed.`,
    );
  }
  const candidates = found.map(({ name }) => name).sort();
  if (found.length > 1)
    throw invalidInput(`${repo} could be ${candidates.join(' or ')}. Give the full name.`, { candidates });
  return found;
}

/** The one repository that an operation acts on. */
export async function sourceNamed(
  { records, workspace }: Call,
  selector: { repo: string } | { repositoryId: string },
): Promise<Source> {
  return selectSources(await records.find('Source', { workspace }), selector)[0] as Source;
}

function named(sources: Source[], repo: string): Source[] {
  const location = looksLikeUrl(repo) ? parseLocation(repo) : undefined;
  const name = (location?.kind === 'remote' ? location.name : repo).toLowerCase();
  const tests: ((source: Source) => boolean)[] = [
    (source) => source.id === repo,
    (source) => source.address === (location?.address ?? repo),
    (source) => source.name.toLowerCase() === name,
    (source) => !location && source.name.toLowerCase().endsWith(`/${name}`),
  ];
  return tests.map((test) => sources.filter(test)).find((found) => found.length > 0) ?? [];
}

/** The repository that owns a node. Every query is bound to the view's scopes, so there always is one. */
export function ownerOf({ ready }: View, scope: string): ReadyRepository {
  const repository = ready.get(scope);
  if (!repository) throw new Error(`A query returned a node from outside its scopes: ${scope}`);
  return repository;
}

export function repositoryFields(view: View, scope: string) {
  const { id, name } = ownerOf(view, scope).source;
  return { repositoryId: id, repoFullName: name };
}
