import { isSchemaFile } from '@seismo/data-model/schema-files';
import type { GraphStore } from '@seismo/graph/graph-store';
import { nodeId, uidOf } from '@seismo/graph/schema';
import { statement } from '@seismo/graph/statements';
import { ownerOf, type View } from '../view';
import type { BlastAnswer } from './answer-schema';
import { MAX_TARGETS, type Targets } from './targets';

const EXAMPLES = 10;

/** How far the lists of callers can be trusted. */
export async function coverageOf(
  graph: GraphStore,
  view: View,
  { targets, matched }: Targets,
): Promise<BlastAnswer['callGraph']> {
  const named = targets.flatMap(({ scope, symbols }) =>
    symbols.map(({ name }) => uidOf(scope, nodeId(ownerOf(view, scope).source.id, 'Unbound', '', name))),
  );
  const query = statement('code/unbound-calls', { scopes: view.scopes, uids: [...new Set(named)] });
  const unbound = named.length > 0 ? await graph.read<{ count: number; sites: string }>(query) : [];
  const unboundCallSites = [
    ...unbound.map(({ count }) => count),
    ...targets.filter(({ symbols }) => symbols.length === 0).map(({ unboundCalls }) => unboundCalls),
  ].reduce((sum, count) => sum + count, 0);

  const waiting = view.repositories.filter(({ head }) => !head.published).map(({ source }) => source.name);
  const notes = [
    unboundCallSites > 0
      ? `${unboundCallSites} call sites share a name with the targets' symbols but could not be bound, so there may be more callers.`
      : targets.length > 0 && "No call that shares a name with the targets' symbols was left unbound.",
    targets.length > 0 &&
      'Not counted as calls: passing a function as a value, reflection, and calls from dependencies or through their interfaces.',
    matched > targets.length &&
      `${matched} files matched and the first ${MAX_TARGETS} were walked. Give fuller names.`,
    waiting.length > 0 && `Not yet indexed, so not searched: ${waiting.slice(0, EXAMPLES).join(', ')}.`,
    targets.length === 0 && 'Nothing matched, so nothing is known about dependents.',
  ];
  const paths = (isCode: boolean) =>
    targets
      .filter(({ language, filePath }) => (language !== 'markdown' && !isSchemaFile(filePath)) === isCode)
      .map(({ filePath }) => filePath);
  return {
    coveredTargets: paths(true),
    importOnlyTargets: paths(false),
    unboundCallSites,
    unboundExamples: unbound
      .flatMap(({ sites }) => JSON.parse(sites) as string[])
      .sort()
      .slice(0, EXAMPLES),
    note: notes.filter(Boolean).join(' '),
  };
}
