MATCH (n:{{label}} {scope: $scope})
RETURN {{columns}}
