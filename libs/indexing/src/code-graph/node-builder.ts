import { digestOf } from '@seismo/common/ids';
import {
  nodeId,
  type GraphEdge,
  type GraphNode,
  type NodeLabel,
  type NodeProperties,
  type NodeRef,
} from '@seismo/graph/schema';

export interface RepositoryIdentity {
  id: string;
  name: string;
}

/** Makes one repository's nodes, with ids that come from the repository, the path and the name alone. */
export class NodeBuilder {
  readonly nodes: GraphNode[] = [];
  private readonly refs = new Map<string, Map<string, NodeRef>>();

  private attached: ReadonlyMap<NodeRef, GraphEdge[]> = new Map();

  constructor(readonly repository: RepositoryIdentity) {}

  /** More edges for nodes that are yet to be added. */
  attach(edges: ReadonlyMap<NodeRef, GraphEdge[]>): void {
    this.attached = edges;
  }

  /** The same object for the same node, so that it can key a map. */
  ref(label: NodeLabel, path: string, name = ''): NodeRef {
    let byName = this.refs.get(path);
    if (!byName) this.refs.set(path, (byName = new Map()));
    const key = label === 'Symbol' ? name : `\0${label}\0${name}`;
    let ref = byName.get(key);
    if (!ref) byName.set(key, (ref = { label, id: nodeId(this.repository.id, label, path, name) }));
    return ref;
  }

  /** `watched` is whatever else should count as a change of this node. */
  add(ref: NodeRef, given: NodeProperties, edges: GraphEdge[] = [], watched?: unknown): GraphNode {
    const properties: Record<string, unknown> = { repo: this.repository.name };
    for (const [name, value] of Object.entries(given)) {
      // The embedded engine reads an empty text as null, and cuts one at a NUL.
      const stored =
        typeof value === 'string' ? value.replaceAll('\0', '').toWellFormed() || undefined : value;
      if (stored !== undefined) properties[name] = stored;
    }
    if (this.attached.has(ref)) edges = [...edges, ...this.attached.get(ref)!];
    const node = { ...ref, properties, edges, digest: digestOf([properties, edges, watched]) };
    this.nodes.push(node);
    return node;
  }
}
