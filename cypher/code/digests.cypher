MATCH (n:{{label}} {scope: $scope})
RETURN n.id AS id, n.digest AS digest
