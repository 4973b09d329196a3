export const NEO4J_VERSION = '5.26.30';
export const ELASTICSEARCH_VERSION = '8.19.21';

export const NEO4J_SETTINGS = {
  'dbms.usage_report.enabled': 'false',
  'dbms.security.allow_csv_import_from_file_urls': 'false',
  'db.transaction.monitor.check.interval': '200ms',
  'server.memory.pagecache.size': '512m',
};

export const ELASTICSEARCH_SETTINGS = {
  'discovery.type': 'single-node',
  'xpack.security.enabled': 'false',
  'cluster.routing.allocation.disk.threshold_enabled': 'false',
};

export const ELASTICSEARCH_HEAP = '-Xms1g -Xmx1g';

export const REDIS_ARGUMENTS = ['--appendonly', 'yes', '--maxmemory-policy', 'noeviction'];

/** Seismo's variables for three servers, each given as `host:port`. */
export const clusterEnvironment = ({ neo4j, elasticsearch, redis }, password) => ({
  NEO4J_URL: `bolt://${neo4j}`,
  NEO4J_PASSWORD: password,
  ELASTICSEARCH_URL: `http://${elasticsearch}`,
  REDIS_URL: `redis://${redis}`,
});
