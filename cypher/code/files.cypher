UNWIND $uids AS uid
MATCH (f:File {uid: uid})
WHERE f.scope IN $scopes
RETURN {{file}}
