MATCH (target:File {uid: $target})<-[e:IMPORTS]-(f)
WHERE target.scope IN $scopes AND f.scope IN $scopes
RETURN f.scope AS scope, f.filePath AS filePath, f.modulePath AS modulePath, f.isTest AS isTest,
  f.holdsTests AS holdsTests, e.relations AS relations
