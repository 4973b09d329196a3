import type { Config } from '@seismo/common/config';
import type { GraphStore } from './graph-store';
import { LadybugStore } from './ladybug/ladybug-store';

/** All that another thread needs to reach the stores. */
export interface StoreAddress {
  config: Config;
  /** The embedded graph's socket. */
  socketPath?: string;
}

export async function openGraph({ config, socketPath = '' }: StoreAddress): Promise<GraphStore> {
  if (!config.cluster) return new LadybugStore(socketPath, config.home);
  const { Neo4jStore } = await import('./neo4j/neo4j-store');
  return new Neo4jStore(config.cluster.neo4j);
}
