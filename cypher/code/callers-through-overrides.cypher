// Calls of the members that a file's own override, through several bases.
MATCH (target:File {uid: $target})-[:DEFINES]->(s)
WHERE target.scope IN $scopes AND ($wholeFile OR s.qualifiedName = $name OR s.qualifiedName STARTS WITH $prefix)
MATCH p = (s)-[:OVERRIDES*1..8]->(base)
WHERE all(n IN nodes(p) WHERE n.scope IN $scopes)
WITH DISTINCT s, base
MATCH (base)<-[c:CALLS]-(caller)
WHERE caller.scope IN $scopes
RETURN caller.filePath AS filePath, coalesce(caller.qualifiedName, caller.name) AS symbol,
  caller.startLine AS lineStart, caller.endLine AS lineEnd, s.qualifiedName AS calls, c.lines AS callLines, c.via AS via,
  base.qualifiedName AS through, caller.modulePath AS modulePath, caller.isTest AS isTest, caller.holdsTests AS holdsTests
