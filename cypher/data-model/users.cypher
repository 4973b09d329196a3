MATCH (t:Table)<-[q:QUERIES]-(code)
WHERE t.uid IN $uids AND t.scope IN $scopes AND code.scope IN $scopes
RETURN t.uid AS uid, code.filePath AS filePath, code.qualifiedName AS symbol, code.isTest AS isTest,
  q.lines AS lines, q.via AS via
