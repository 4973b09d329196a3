MATCH (t:Table)
WHERE t.scope IN $scopes
RETURN t.scope AS scope, t.uid AS uid, t.definition AS definition
