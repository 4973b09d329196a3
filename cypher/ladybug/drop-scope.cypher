MATCH (n:Node {scope: $scope})
DETACH DELETE n
