import { LRUCache } from 'lru-cache';
import { groupBy } from '@seismo/common/collections';
import type { GraphStore } from '@seismo/graph/graph-store';
import { moduleName, nodeId, uidOf } from '@seismo/graph/schema';
import { statement } from '@seismo/graph/statements';
import { ownerOf, type View } from '../view';
import type { BlastAnswer } from './answer-schema';
import { relationsOf } from './dependents';
import type { Dependent } from './walk';

// By build and generation, which never change once they serve. A torn read can only spoil one that is being replaced.
const described = new LRUCache<string, { moduleId: string; summary?: string }>({ max: 20_000 });

/** The modules of the dependent files, in the order of their nearest file. */
export async function modulesOf(
  graph: GraphStore,
  view: View,
  files: Dependent[],
): Promise<BlastAnswer['dependentModules']> {
  const modules = [...groupBy(files, ({ scope, modulePath }) => `${scope} ${modulePath}`).values()].map(
    (members) => {
      const [{ scope, modulePath }] = members;
      const { source, published } = ownerOf(view, scope);
      const key = `${scope} ${published.generation} ${modulePath}`;
      const known = described.get(key) ?? { moduleId: nodeId(source.id, 'Module', modulePath) };
      return { key, known, members, source, uid: uidOf(scope, known.moduleId) };
    },
  );

  const unread = modules.filter(({ known }) => known.summary === undefined);
  const query = statement('code/modules', { scopes: view.scopes, uids: unread.map(({ uid }) => uid) });
  const rows = unread.length > 0 ? await graph.read<{ uid: string; summary: string | null }>(query) : [];
  const summaries = new Map(rows.map(({ uid, summary }) => [uid, summary]));
  for (const { key, known, uid } of unread)
    described.set(key, Object.assign(known, { summary: summaries.get(uid) ?? '' }));

  return modules.map(({ known, members, source }) => ({
    moduleId: known.moduleId,
    moduleName: moduleName(members[0].modulePath, source.name),
    modulePath: members[0].modulePath,
    repositoryId: source.id,
    repoFullName: source.name,
    summary: known.summary ?? '',
    edgeCount: members.reduce((sum, { edges }) => sum + edges.length, 0),
    relations: relationsOf(members),
    depth: members[0].depth,
  }));
}
