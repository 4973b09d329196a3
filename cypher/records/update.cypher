MATCH (r:{{label}} {{match}})
SET {{assignments}}
RETURN r.id AS id
