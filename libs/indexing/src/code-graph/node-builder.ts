import { isDeepStrictEqual } from 'node:util';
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

interface Group {
  inputs: unknown[];
  nodes: GraphNode[];
}

/**
 * Makes one repository's nodes, with ids that come from the repository, the path and the name alone.
 * It is kept from one graph to the next, to reuse the nodes of unchanged files.
 */
export class NodeBuilder {
  nodes: GraphNode[] = [];
  private readonly refs = new Map<string, Map<string, NodeRef>>();
  private attached = new Map<string, GraphEdge[]>();
  private groups = new Map<string, Group>();
  private earlier = { groups: this.groups, attached: this.attached };

  constructor(readonly repository: RepositoryIdentity) {}

  begin(): void {
    this.earlier = { groups: this.groups, attached: this.attached };
    [this.nodes, this.groups, this.attached] = [[], new Map(), new Map()];
  }

  /** Runs `make`, unless the last graph made this group from the very same inputs. */
  addGroup(name: string, inputs: unknown[], make: () => void): void {
    const last = this.earlier.groups.get(name);
    const hasSameEdges = ({ id }: GraphNode) =>
      isDeepStrictEqual(this.attached.get(id), this.earlier.attached.get(id));
    const start = this.nodes.length;
    if (last?.inputs.every((input, index) => input === inputs[index]) && last.nodes.every(hasSameEdges)) {
      for (const node of last.nodes) this.nodes.push(node);
    } else {
      make();
    }
    this.groups.set(name, { inputs, nodes: this.nodes.slice(start) });
  }

  /** More edges for nodes that are yet to be added. */
  attach(edges: ReadonlyMap<NodeRef, GraphEdge[]>): void {
    for (const [ref, more] of edges) this.attached.set(ref.id, this.attachedTo(ref).concat(more));
  }

  attachedTo({ id }: Pick<NodeRef, 'id'>): GraphEdge[] {
    return this.attached.get(id) ?? [];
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
  add({ label, id }: NodeRef, given: NodeProperties, own: GraphEdge[] = [], watched?: unknown): GraphNode {
    const properties: Record<string, unknown> = { repo: this.repository.name };
    for (const name in given) {
      const value = given[name as keyof NodeProperties];
      // The embedded engine reads an empty text as null, and cuts one at a NUL.
      const stored =
        typeof value === 'string' ? value.replaceAll('\0', '').toWellFormed() || undefined : value;
      if (stored !== undefined) properties[name] = stored;
    }
    const edges = own.concat(this.attachedTo({ id }));
    const node = { label, id, properties, edges, digest: digestOf([properties, edges, watched]) };
    this.nodes.push(node);
    return node;
  }
}
