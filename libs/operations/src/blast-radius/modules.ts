import { groupBy } from '@seismo/common/collections';
import type { GraphStore } from '@seismo/graph/graph-store';
import { moduleName, nodeId, uidOf } from '@seismo/graph/schema';
import { statement } from '@seismo/graph/statements';
import { repositoryFields, type View } from '../view';
import type { BlastAnswer } from './answer-schema';
import { relationsOf } from './dependents';
import type { Dependent } from './walk';

/** The modules of the dependent files, in the order of their nearest file. */
export async function modulesOf(
  graph: GraphStore,
  view: View,
  files: Dependent[],
): Promise<BlastAnswer['dependentModules']> {
  const modules = [...groupBy(files, ({ scope, modulePath }) => `${scope} ${modulePath}`).values()].map(
    (members) => {
      const [{ scope, modulePath, depth }] = members;
      const owner = repositoryFields(view, scope);
      const moduleId = nodeId(owner.repositoryId, 'Module', modulePath);
      return { uid: uidOf(scope, moduleId), moduleId, modulePath, owner, depth, members };
    },
  );
  if (modules.length === 0) return [];

  const query = statement('code/modules', { scopes: view.scopes, uids: modules.map(({ uid }) => uid) });
  const rows = await graph.read<{ uid: string; summary: string | null }>(query);
  const summaries = new Map(rows.map(({ uid, summary }) => [uid, summary]));
  return modules.map(({ uid, moduleId, modulePath, owner, depth, members }) => ({
    moduleId,
    moduleName: moduleName(modulePath, owner.repoFullName),
    modulePath,
    ...owner,
    summary: summaries.get(uid) ?? '',
    edgeCount: members.reduce((sum, { edges }) => sum + edges.length, 0),
    relations: relationsOf(members),
    depth,
  }));
}
