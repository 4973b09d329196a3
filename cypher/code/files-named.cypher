MATCH (f:File)
WHERE f.name IN $names AND f.scope IN $scopes
RETURN {{file}}
