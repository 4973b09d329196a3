UNWIND $uids AS uid
MATCH (n:{{label}} {uid: uid})
DETACH DELETE n
