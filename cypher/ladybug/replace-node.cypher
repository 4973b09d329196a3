MATCH (n:Node {uid: $uid})
SET {{assignments}}
