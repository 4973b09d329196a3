// Taking only min(length(p)) from the path lets Neo4j plan a pruning breadth-first search.
MATCH p = (target:File {uid: $target})<-[:IMPORTS*1..{{depth}}]-(f)
WHERE all(n IN nodes(p) WHERE n.scope IN $scopes)
WITH f, min(length(p)) AS depth
WHERE depth > 1
WITH f, depth ORDER BY depth, f.isTest, f.filePath LIMIT {{limit}}
MATCH (f)-[e:IMPORTS]->(dependency)
WHERE dependency.scope IN $scopes
RETURN f.scope AS scope, f.filePath AS filePath, f.modulePath AS modulePath, f.isTest AS isTest,
  f.holdsTests AS holdsTests, depth, collect(dependency.filePath) AS dependsOn, collect(e.relations) AS relations
