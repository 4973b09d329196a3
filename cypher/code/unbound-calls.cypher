UNWIND $uids AS uid
MATCH (u:Unbound {uid: uid})
WHERE u.scope IN $scopes
RETURN u.unboundCalls AS count, u.sites AS sites
