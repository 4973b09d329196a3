MERGE (r:{{label}} {{match}})
ON CREATE SET {{assignments}}
RETURN {{columns}}
