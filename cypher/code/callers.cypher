MATCH (target:File {uid: $target})-[:DEFINES]->(s)<-[c:CALLS]-(caller)
WHERE target.scope IN $scopes AND s.scope IN $scopes AND caller.scope IN $scopes
  AND (($wholeFile AND caller.filePath <> target.filePath) OR s.qualifiedName = $name OR s.qualifiedName STARTS WITH $prefix)
RETURN caller.filePath AS filePath, coalesce(caller.qualifiedName, caller.name) AS symbol,
  caller.startLine AS lineStart, caller.endLine AS lineEnd, s.qualifiedName AS calls, c.lines AS callLines, c.via AS via
