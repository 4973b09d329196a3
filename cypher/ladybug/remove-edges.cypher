MATCH (n:Node {uid: $uid})-[edge]->(:Node)
DELETE edge
