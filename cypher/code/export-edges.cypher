MATCH (source:{{label}} {scope: $scope})-[e:{{type}}]->(target {scope: $scope})
RETURN source.id AS source, target.id AS target{{columns}}
