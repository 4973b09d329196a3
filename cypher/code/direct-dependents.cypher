UNWIND $each AS one
MATCH (target:File {uid: one.target})<-[e:IMPORTS]-(f)
WHERE target.scope IN $scopes AND f.scope IN $scopes
RETURN f.filePath AS filePath, f.modulePath AS modulePath, f.isTest AS isTest, f.holdsTests AS holdsTests,
  f.id AS id, f.dependencies AS dependencies, e.calls AS calls
ORDER BY calls DESC, isTest, filePath LIMIT {{limit}}
