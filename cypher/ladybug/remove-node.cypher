MATCH (n:Node {uid: $uid})
DETACH DELETE n
