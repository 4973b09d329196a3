import { uidOf, type EdgeType, type GraphEdge, type GraphNode, type NodeLabel } from './schema';

export const nodeRow = (scope: string, { id, digest, properties }: GraphNode): Record<string, unknown> => ({
  uid: uidOf(scope, id),
  scope,
  digest,
  id,
  ...properties,
});

export interface EdgeRow {
  type: EdgeType;
  fromLabel: NodeLabel;
  source: string;
  target: string;
  edge: GraphEdge;
}

export function* edgeRows(scope: string, nodes: readonly GraphNode[]): Generator<EdgeRow> {
  for (const { label, id, edges } of nodes) {
    const source = uidOf(scope, id);
    for (const edge of edges) {
      yield { type: edge.type, fromLabel: label, source, target: uidOf(scope, edge.to.id), edge };
    }
  }
}
