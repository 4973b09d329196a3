// Callers whose files come after $last, in the order of direct-dependents, are left out.
UNWIND $each AS one
MATCH (target:File {uid: one.target})-[:DEFINES]->(s)<-[c:CALLS]-(caller)
WHERE target.scope IN $scopes AND s.scope IN $scopes AND caller.scope IN $scopes
  AND ((one.wholeFile AND caller.filePath <> target.filePath) OR s.qualifiedName = one.name OR s.qualifiedName STARTS WITH one.prefix)
  AND ($uncut OR (caller.isTest = $lastIsTest AND caller.filePath <= $last) OR ($lastIsTest AND NOT caller.isTest))
RETURN caller.filePath AS filePath, coalesce(caller.qualifiedName, caller.name) AS symbol,
  caller.startLine AS lineStart, caller.endLine AS lineEnd, s.qualifiedName AS calls, c.lines AS callLines, c.via AS via
