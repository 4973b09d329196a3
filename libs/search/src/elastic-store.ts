import { Client, errors, type estypes } from '@elastic/elasticsearch';
import { batchesOf, groupBy } from '@seismo/common/collections';
import { storeUnavailable } from '@seismo/common/errors';
import type { FileOutline, FileTraits, SearchDocument } from './documents';
import {
  BM25_K1,
  OPEN_ENDED,
  SearchStore,
  SECONDARY_FACTOR,
  type Candidate,
  type Candidates,
  type Edition,
} from './search-store';

type Query = estypes.QueryDslQueryContainer;

const PAGE = 5000;
const STORED_ONLY = { index: false } as const;

const LAYOUT = {
  settings: { auto_expand_replicas: '0-1', similarity: { default: { type: 'BM25', k1: BM25_K1 } } },
  mappings: {
    dynamic: 'strict',
    properties: {
      build: { type: 'keyword' },
      fileId: { type: 'keyword' },
      since: { type: 'integer' },
      until: { type: 'integer' },
      path: { type: 'keyword', ...STORED_ONLY },
      characters: { type: 'integer', ...STORED_ONLY },
      importedBy: { type: 'integer', ...STORED_ONLY },
      secondary: { type: 'boolean' },
      outline: { type: 'object', enabled: false },
      terms: { type: 'text', analyzer: 'whitespace', index_options: 'freqs' },
      keys: { type: 'text', analyzer: 'whitespace', index_options: 'docs', norms: false },
    },
  },
} satisfies Partial<estypes.IndicesCreateRequest>;

const TRAITS = ['build', 'path', 'characters', 'importedBy', 'secondary'] satisfies (keyof Candidate)[];

export class ElasticStore extends SearchStore {
  private readonly client: Client;
  private readonly index: string;

  constructor(url: string, namespace: string) {
    super();
    this.client = new Client({ node: url, requestTimeout: 45_000, maxRetries: 1 });
    this.index = `${namespace}-files`;
  }

  prepare(): Promise<void> {
    return reporting(async () => {
      if (await this.client.indices.exists({ index: this.index })) return;
      await this.client.indices.create({ index: this.index, ...LAYOUT }).catch((error: Error) => {
        if (!error.message.includes('resource_already_exists_exception')) throw error;
      });
    });
  }

  stage({ build, generation }: Edition, documents: readonly SearchDocument[], replaced: readonly string[]) {
    return reporting(async () => {
      // A write to a missing index would create one with the wrong mapping.
      await this.prepare();
      if (generation > 1) {
        await this.refresh();
        await this.rewrite(build, [{ range: { since: { gte: generation } } }]);
        await this.rewrite(build, [{ term: { until: generation } }], OPEN_ENDED);
      }
      for (const fileId of batchesOf(replaced, PAGE)) {
        await this.rewrite(build, [{ terms: { fileId } }, { term: { until: OPEN_ENDED } }], generation);
      }
      await this.bulk(
        documents.map(({ traits, ...rest }) => ({
          build,
          since: generation,
          until: OPEN_ENDED,
          ...traits,
          ...rest,
        })),
        ({ fileId }) => ({ index: { _index: this.index, _id: `${build}-${fileId}-${generation}` } }),
      );
    });
  }

  purge({ build, generation }: Edition): Promise<void> {
    return reporting(() => this.rewrite(build, [{ range: { until: { lte: generation } } }]));
  }

  drop(build: string): Promise<void> {
    return reporting(async () => {
      await this.prepare();
      await this.refresh();
      await this.rewrite(build, []);
    });
  }

  find(editions: readonly Edition[], terms: string[], keys: string[], limit: number): Promise<Candidates> {
    const visible: Query = { bool: { minimum_should_match: 1, should: editionFilters(editions) } };
    const keyword: Query = {
      boosting: {
        positive: { match: { terms: terms.join(' ') } },
        negative: { term: { secondary: true } },
        negative_boost: SECONDARY_FACTOR,
      },
    };
    const order: estypes.Sort = [{ secondary: 'asc' }, { importedBy: 'desc' }, { path: 'asc' }];
    return reporting(async () => {
      const [byTerms, byKeys] = await Promise.all([
        terms.length > 0 ? this.candidates({ bool: { must: keyword, filter: visible } }, limit) : [],
        keys.length > 0
          ? this.candidates({ bool: { filter: [{ terms: { keys } }, visible] } }, limit, order)
          : [],
      ]);
      return { byTerms, byKeys };
    });
  }

  outlines(ids: readonly string[]): Promise<Map<string, FileOutline>> {
    return reporting(async () => {
      const request = { index: this.index, ids: [...ids], _source_includes: 'outline' };
      const { docs } = await this.client.mget<{ outline: FileOutline }>(request);
      return new Map(
        docs.flatMap((doc) => ('_source' in doc && doc._source ? [[doc._id, doc._source.outline]] : [])),
      );
    });
  }

  check(): Promise<void> {
    return reporting(async () => void (await this.client.count({ index: this.index })));
  }

  close(): Promise<void> {
    return this.client.close();
  }

  private async candidates(query: Query, size: number, sort?: estypes.Sort) {
    // Doc values, because reading `_source` would decompress every candidate's terms.
    const { hits } = await this.client.search({
      index: this.index,
      query,
      size,
      sort,
      _source: false,
      stored_fields: '_none_',
      docvalue_fields: [...TRAITS, 'fileId', 'since'],
      track_total_hits: false,
      allow_partial_search_results: false,
    });
    return hits.hits.map(({ fields = {}, _score }) => {
      const values = Object.entries(fields as Record<string, unknown[]>).map(([name, [value]]) => [
        name,
        value,
      ]);
      const { fileId, since, ...traits } = Object.fromEntries(values) as FileTraits &
        Record<'build' | 'fileId' | 'since', string>;
      return { ...traits, id: `${traits.build}-${fileId}-${since}`, score: _score ?? 0 };
    });
  }

  /** Sets `until` on the matching documents, or deletes them. The change must stop them from matching. */
  private async rewrite(build: string, filters: Query[], until?: number): Promise<void> {
    const query = { bool: { filter: [{ term: { build } }, ...filters] } };
    for (let found = PAGE; found === PAGE;) {
      const { hits } = await this.client.search({ index: this.index, query, size: PAGE, _source: false });
      found = hits.hits.length;
      await this.bulk(
        hits.hits.map(({ _id }) => ({ _index: this.index, _id })),
        (target) => (until === undefined ? { delete: target } : [{ update: target }, { doc: { until } }]),
      );
    }
  }

  private async bulk<Item>(items: Item[], onDocument: (item: Item) => BulkAction): Promise<void> {
    if (items.length === 0) return;
    let refusal: string | undefined;
    await this.client.helpers.bulk({
      datasource: items,
      onDocument,
      concurrency: 2,
      onDrop: ({ error }) => void (refusal ??= error?.reason ?? undefined),
    });
    if (refusal) throw new Error(`Elasticsearch refused a document: ${refusal}`);
    await this.refresh();
  }

  private async refresh(): Promise<void> {
    await this.client.indices.refresh({ index: this.index });
  }
}

type BulkAction = ReturnType<Parameters<Client['helpers']['bulk']>[0]['onDocument']>;

/** One clause for each generation, so that their number stays small however many builds there are. */
function editionFilters(editions: readonly Edition[]): Query[] {
  return [...groupBy(editions, ({ generation }) => generation)].map(([generation, group]) => ({
    bool: {
      filter: [
        { terms: { build: group.map(({ build }) => build) } },
        { range: { since: { lte: generation } } },
        { range: { until: { gt: generation } } },
      ],
    },
  }));
}

async function reporting<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof errors.ElasticsearchClientError ? storeUnavailable('Elasticsearch', error) : error;
  }
}
