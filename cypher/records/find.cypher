MATCH (r:{{label}} {{match}})
RETURN {{columns}}
