// Taking only min(length(p)) from the path lets Neo4j plan a pruning breadth-first search.
UNWIND $each AS one
MATCH p = (target:File {uid: one.target})<-[:IMPORTS*1..{{depth}}]-(f)
WHERE all(n IN nodes(p) WHERE n.scope IN $scopes) AND target.scope IN $scopes AND f.scope IN $scopes
WITH f, min(length(p)) AS depth
WHERE depth > 1
RETURN f.filePath AS filePath, f.modulePath AS modulePath, f.isTest AS isTest, f.holdsTests AS holdsTests,
  f.id AS id, f.dependencies AS dependencies, depth
ORDER BY depth, isTest, filePath LIMIT {{limit}}
