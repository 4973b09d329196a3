import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '@seismo/common/collections';
import type { FileAnalysis } from '@seismo/facts/analysis';
import type { BoundFile } from './bound-file';
import { overridesOf } from './overrides';
import { joinRoutes, withRoutes } from './routes/join';
import type { SessionState } from './session';

export interface Assembled {
  analysis: FileAnalysis;
  /** What it was made of. */
  bound: BoundFile;
  additions: unknown;
}

/** Completes each file with what depends on others. An analysis equal to the previous one is that same object. */
export function assemble(
  { files, project }: SessionState,
  previous: ReadonlyMap<string, Assembled>,
): Map<string, Assembled> {
  const { routes, handlers } = joinRoutes(files);
  const edges = groupBy([...overridesOf(files, project.scripts), ...handlers], ([path]) => path);
  return new Map(
    files.map((bound) => {
      const added = edges.get(bound.path)?.map(([, edge]) => edge) ?? [];
      const ownRoutes = routes.get(bound.path);
      const additions = [added, ownRoutes];
      const old = previous.get(bound.path);
      if (old?.bound === bound && isDeepStrictEqual(old.additions, additions)) return [bound.path, old];

      const own = ownRoutes ? withRoutes(bound, ownRoutes) : bound.analysis;
      const analysis = added.length > 0 ? { ...own, references: [...own.references, ...added] } : own;
      const isSame = old && isDeepStrictEqual(old.analysis, analysis);
      // Sharing the old edges lets the new, equal ones go.
      if (isSame && analysis === bound.analysis) bound.analysis = old.analysis;
      return [bound.path, { analysis: isSame ? old.analysis : analysis, bound, additions }];
    }),
  );
}
