# The whole cluster. Put the three passwords in .env first: see docs/deployment.md.
name: seismo

x-seismo: &seismo
  build: .
  init: true
  env_file: [{ path: .env, required: false }]
  restart: unless-stopped
  depends_on:
    neo4j: { condition: service_healthy }
    elasticsearch: { condition: service_healthy }
    redis: { condition: service_healthy }

x-stores: &stores
  NEO4J_URL: bolt://neo4j:7687
  NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD in .env}
  ELASTICSEARCH_URL: http://elastic:${ELASTIC_PASSWORD:?Set ELASTIC_PASSWORD in .env}@elasticsearch:9200
  REDIS_URL: redis://:${REDIS_PASSWORD:?Set REDIS_PASSWORD in .env}@redis:6379

x-probe: &probe
  interval: 5s
  timeout: 10s
  retries: 40

services:
  server:
    <<: *seismo
    environment:
      <<: *stores
      SEISMO_WORKERS: '0'
    ports: ['${SEISMO_BIND:-127.0.0.1}:7411:7411']
    volumes: ['server:/data']
    healthcheck:
      <<: *probe
      test: [CMD, node, -e, "fetch('http://127.0.0.1:7411/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]

  worker:
    <<: *seismo
    command: [seismo, worker]
    environment: *stores
    volumes: ['clones:/data']

  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD}
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_dbms_usage__report_enabled: 'false'
      NEO4J_dbms_security_allow__csv__import__from__file__urls: 'false'
    volumes: ['neo4j:/data']
    healthcheck:
      <<: *probe
      test: [CMD-SHELL, 'cypher-shell -u neo4j -p "$${NEO4J_AUTH#neo4j/}" "RETURN 1"']

  elasticsearch:
    image: elasticsearch:8.19.21
    restart: unless-stopped
    environment:
      discovery.type: single-node
      xpack.security.enabled: 'true'
      xpack.security.http.ssl.enabled: 'false'
      ELASTIC_PASSWORD: ${ELASTIC_PASSWORD}
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    volumes: ['elasticsearch:/usr/share/elasticsearch/data']
    healthcheck:
      <<: *probe
      test:
        [
          CMD-SHELL,
          'curl -fs -u "elastic:$$ELASTIC_PASSWORD" "localhost:9200/_cluster/health?wait_for_status=yellow"',
        ]

  redis:
    image: redis:7
    restart: unless-stopped
    command:
      [redis-server, --requirepass, '${REDIS_PASSWORD}', --appendonly, 'yes', --maxmemory-policy, noeviction]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes: ['redis:/data']
    healthcheck:
      <<: *probe
      test: [CMD-SHELL, 'redis-cli ping | grep -q PONG']

volumes:
  server:
  clones:
  neo4j:
  elasticsearch:
  redis:
