// Also removes the edges that start at each node; they are written anew.
UNWIND $rows AS row
MATCH (n:{{label}} {uid: row.uid})
REMOVE n:{{kinds}}
SET n = row, n:{{labels}}
WITH n
MATCH (n)-[edge]->()
DELETE edge
