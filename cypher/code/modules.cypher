UNWIND $uids AS uid
MATCH (m:Module {uid: uid})
WHERE m.scope IN $scopes
RETURN m.uid AS uid, m.summary AS summary
