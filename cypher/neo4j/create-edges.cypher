UNWIND $rows AS row
MATCH (source:{{fromLabel}} {uid: row[0]})
MATCH (target:{{toLabel}} {uid: row[1]})
CREATE (source)-[:{{type}} { {{properties}} }]->(target)
