// The tables that some files, or symbols in them, define or alter.
MATCH (t:Table)<-[:MAPS_TO]-(code)
WHERE t.scope IN $scopes AND code.scope IN $scopes AND code.filePath IN $paths
RETURN t.scope AS scope, t.uid AS uid, t.name AS name, t.qualifiedName AS qualifiedName, t.filePath AS definedIn,
  code.filePath AS filePath, code.startLine AS startLine, code.endLine AS endLine
