// Calls of the members that a file's own override.
UNWIND $each AS one
MATCH (target:File {uid: one.target})-[:DEFINES]->(s)-[:OVERRIDES]->(base)<-[c:CALLS]-(caller)
WHERE target.scope IN $scopes AND s.scope IN $scopes AND base.scope IN $scopes AND caller.scope IN $scopes
  AND (one.wholeFile OR s.qualifiedName = one.name OR s.qualifiedName STARTS WITH one.prefix)
RETURN caller.filePath AS filePath, coalesce(caller.qualifiedName, caller.name) AS symbol,
  caller.startLine AS lineStart, caller.endLine AS lineEnd, s.qualifiedName AS calls, c.lines AS callLines, c.via AS via,
  base.qualifiedName AS through, caller.modulePath AS modulePath, caller.isTest AS isTest, caller.holdsTests AS holdsTests
