MATCH (s:Symbol)<-[:DEFINES]-(f:File)
WHERE s.name IN $names AND s.scope IN $scopes AND f.scope IN $scopes
RETURN f.scope AS scope, f.id AS id, f.filePath AS filePath, f.language AS language, f.isTest AS isTest,
  f.unboundCalls AS unboundCalls,
  s.name AS name, s.qualifiedName AS qualifiedName, s.kind AS kind, s.startLine AS startLine, s.endLine AS endLine
