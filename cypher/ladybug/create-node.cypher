CREATE (:Node { {{properties}} })
