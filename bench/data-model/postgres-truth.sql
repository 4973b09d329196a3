-- A live PostgreSQL database as a truth file: psql -At -f postgres-truth.sql DATABASE > truth.json
SELECT json_agg(json_build_object(
  'name', t.relname,
  'columns', (
    SELECT coalesce(json_agg(json_build_object('name', attname, 'nullable', NOT attnotnull)), '[]')
    FROM pg_attribute WHERE attrelid = t.oid AND attnum > 0 AND NOT attisdropped),
  'relations', (
    SELECT coalesce(json_agg(json_build_object(
      'columns', (SELECT json_agg(attname) FROM pg_attribute WHERE attrelid = t.oid AND attnum = ANY (conkey)),
      'targetTable', (SELECT relname FROM pg_class WHERE oid = confrelid))), '[]')
    FROM pg_constraint WHERE conrelid = t.oid AND contype = 'f')))
FROM pg_class t JOIN pg_namespace n ON n.oid = t.relnamespace
WHERE t.relkind IN ('r', 'p') AND n.nspname NOT IN ('pg_catalog', 'information_schema');
