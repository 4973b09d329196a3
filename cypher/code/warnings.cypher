MATCH (w:Warning)
WHERE w.scope IN $scopes
RETURN w.scope AS scope, w.filePath AS filePath, w.summary AS message
