import { randomBytes } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Difference, GraphStore } from '@seismo/graph/graph-store';
import type { Head, Publication } from '@seismo/graph/record-schema';
import { Records, updateStatement } from '@seismo/graph/records';
import { NODE_LABELS, type GraphNode, type NodeLabel, type NodeRef } from '@seismo/graph/schema';
import { statement } from '@seismo/graph/statements';
import type { SearchStore } from '@seismo/search/search-store';
import type { CodeGraph } from './code-graph/code-graph';

type Description = Omit<Publication, 'build' | 'generation'>;
type Digests = Map<string, { label: NodeLabel; digest: string }>;

/** Above this many nodes and edges, a new build is written sooner than a difference. */
const MAX_DIFFERENCE_ROWS = 4000;

/** Puts a graph in the stores so that readers see the last whole index or the next, whenever the writer dies. */
export class Publisher {
  private readonly records: Records;
  private latest?: { edition: string; digests: Digests };

  constructor(
    private readonly graph: GraphStore,
    private readonly search: SearchStore,
  ) {
    this.records = new Records(graph);
  }

  async publish(
    head: Head,
    code: CodeGraph,
    description: Description,
    anew: boolean,
  ): Promise<'full' | 'incremental'> {
    const previous = anew ? null : head.published;
    const difference = previous && differenceBetween(await this.storedDigests(previous), code.nodes);
    const isSmall = difference && rowsIn(difference) <= MAX_DIFFERENCE_ROWS;
    const published = isSmall
      ? await this.writeDifference(head, code, difference, { ...previous, ...description })
      : await this.writeBuild(head, code, description);
    const digests = new Map(code.nodes.map(({ id, label, digest }) => [id, { label, digest }]));
    this.latest = { edition: editionOf(published), digests };
    return isSmall ? 'incremental' : 'full';
  }

  /** Removes whatever no head of the source serves: replaced builds and documents, and what a crash left. */
  async sweep(sourceId: string): Promise<void> {
    const served = (await this.records.find('Head', { sourceId })).flatMap(
      ({ published }) => published ?? [],
    );
    for (const publication of served) await this.search.purge(publication);
    for (const { id } of await this.records.find('Build', { sourceId })) {
      if (served.some(({ build }) => build === id)) continue;
      await this.graph.drop(id);
      await this.search.drop(id);
      await this.records.remove('Build', { id });
    }
  }

  private async writeBuild(head: Head, code: CodeGraph, description: Description): Promise<Publication> {
    const published = { ...description, build: `b${randomBytes(6).toString('hex')}`, generation: 1 };
    await this.records.ensure('Build', {
      id: published.build,
      workspace: head.workspace,
      sourceId: head.sourceId,
    });
    const documents = () => [...code.searchDocuments.values()].map((make) => make());
    const loading = this.graph.load(published.build, code.nodes);
    // After a turn of the event loop, so that the graph engine has its work before this thread gets busy.
    const staging = nextTurn().then(() => this.search.stage(published, documents(), []));
    // Both must have ended before a failure is reported, or the sweep could run ahead of a write.
    for (const outcome of await Promise.allSettled([loading, staging])) {
      if (outcome.status === 'rejected') throw outcome.reason;
    }
    await this.records.update('Head', head.id, { published });
    return published;
  }

  private async writeDifference(head: Head, code: CodeGraph, difference: Difference, last: Publication) {
    const published = { ...last, generation: last.generation + 1 };
    const { created, changed, removed } = difference;
    const fileIds = (nodes: NodeRef[]) => nodes.filter(({ label }) => label === 'File').map(({ id }) => id);
    const documents = fileIds([...created, ...changed]).flatMap(
      (id) => code.searchDocuments.get(id)?.() ?? [],
    );
    await this.search.stage(published, documents, fileIds([...changed, ...removed]));

    // Neo4j shows readers part of a committing transaction. They retry when the stamp is odd or has moved.
    const odd = head.stamp + 1 + (head.stamp % 2);
    const stamp = async (value: number) =>
      void (await this.records.update('Head', head.id, { stamp: value, stampedAt: Date.now() }));
    try {
      const pointer = updateStatement('Head', head.id, { published });
      await this.graph.change(published.build, difference, pointer, () => stamp(odd));
    } finally {
      await stamp(odd + 1);
    }
    return published;
  }

  private async storedDigests(publication: Publication): Promise<Digests> {
    if (this.latest?.edition === editionOf(publication)) return this.latest.digests;
    const digests: Digests = new Map();
    for (const label of NODE_LABELS) {
      const query = statement('code/digests', { scope: publication.build }, { label });
      for (const { id, digest } of await this.graph.read<{ id: string; digest: string }>(query)) {
        digests.set(id, { label, digest });
      }
    }
    return digests;
  }
}

const editionOf = ({ build, generation }: Publication) => `${build} ${generation}`;

function differenceBetween(stored: Digests, nodes: readonly GraphNode[]): Difference {
  const kept = new Set(nodes.map(({ id }) => id));
  return {
    created: nodes.filter(({ id }) => !stored.has(id)),
    changed: nodes.filter(({ id, digest }) => (stored.get(id)?.digest ?? digest) !== digest),
    removed: [...stored].filter(([id]) => !kept.has(id)).map(([id, { label }]) => ({ id, label })),
  };
}

const rowsIn = ({ created, changed, removed }: Difference): number =>
  [...created, ...changed].reduce((sum, { edges }) => sum + 1 + edges.length, removed.length);
