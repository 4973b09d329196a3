MATCH (source:Node {uid: $source}), (target:Node {uid: $target})
CREATE (source)-[:`{{type}}` { {{properties}} }]->(target)
