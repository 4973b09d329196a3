MATCH (n:{{label}} {scope: $scope})
CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 2000 ROWS
