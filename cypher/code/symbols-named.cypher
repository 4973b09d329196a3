MATCH (s:Symbol)<-[:DEFINES]-(f)
WHERE s.name IN $names AND s.scope IN $scopes AND f.scope IN $scopes
RETURN {{file}},
  s.name AS name, s.qualifiedName AS qualifiedName, s.kind AS kind, s.startLine AS startLine, s.endLine AS endLine
