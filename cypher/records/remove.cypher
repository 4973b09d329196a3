MATCH (r:{{label}} {{match}})
DELETE r
