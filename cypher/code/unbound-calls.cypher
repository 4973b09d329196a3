MATCH (u:Unbound)
WHERE u.name IN $names AND u.scope IN $scopes
RETURN u.scope AS scope, u.name AS name, u.unboundCalls AS count, u.sites AS sites
