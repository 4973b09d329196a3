import { groupBy } from '@seismo/common/collections';
import type { GraphEdge, NodeRef } from '@seismo/graph/schema';
import type { FileEntry } from './file-entries';
import type { NodeBuilder } from './node-builder';

/**
 * A member also overrides whatever its bases' members do. With those edges stored, a query needs one hop,
 * where a walk took the embedded engine a hundred times as long.
 */
export function distantOverrides(
  builder: NodeBuilder,
  files: readonly FileEntry[],
): Map<NodeRef, GraphEdge[]> {
  const pairs = files.flatMap(({ path, overrides }) =>
    overrides.map(({ from = '', to }) => ({
      member: builder.ref('Symbol', path, from),
      base: builder.ref('Symbol', to.path, to.key),
    })),
  );
  const nearest = groupBy(pairs, ({ member }) => member);
  const edges = new Map<NodeRef, GraphEdge[]>();
  for (const [member, own] of nearest) {
    const reached = new Set([member, ...own.map(({ base }) => base)]);
    const near = reached.size;
    // A set visits what is added to it on the way.
    for (const one of reached) for (const { base } of nearest.get(one) ?? []) reached.add(base);
    if (reached.size > near)
      edges.set(
        member,
        [...reached].slice(near).map((to) => ({ type: 'OVERRIDES', to, via: 'inheritance' })),
      );
  }
  return edges;
}
