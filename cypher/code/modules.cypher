MATCH (m:Module)
WHERE m.uid IN $uids AND m.scope IN $scopes
RETURN m.uid AS uid, m.summary AS summary
