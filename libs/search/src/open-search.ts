import path from 'node:path';
import type { Config } from '@seismo/common/config';
import type { SearchStore } from './search-store';

export async function openSearch({ cluster, home }: Config): Promise<SearchStore> {
  if (cluster) {
    const { ElasticStore } = await import('./elastic-store');
    return new ElasticStore(cluster.elasticsearchUrl, cluster.namespace);
  }
  const { SqliteStore } = await import('./sqlite-store');
  return new SqliteStore(path.join(home, 'search.db'));
}
