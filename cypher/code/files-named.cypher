MATCH (f:File)
WHERE f.name IN $names AND f.scope IN $scopes
RETURN f.scope AS scope, f.id AS id, f.filePath AS filePath, f.language AS language, f.isTest AS isTest,
  f.unboundCalls AS unboundCalls
