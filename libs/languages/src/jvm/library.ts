import type { Library, LibraryMembers } from '@seismo/facts/language';
import { membersOfType } from '../syntax/library-members';
import { JAVA_TYPES } from './java-library';
import { KOTLIN_FUNCTIONS, KOTLIN_TYPES } from './kotlin-library';

/** Repositories are interfaces with no code, through which most entities of a Spring application arrive. */
const SPRING_DATA: Readonly<Record<string, LibraryMembers>> = {
  'CrudRepository<T, ID>': {
    ...membersOfType('(_) => T', 'save saveAndFlush getById getReferenceById findByIdOrNull'),
    ...membersOfType('(..._) => List<T>', 'findAll findAllById saveAll'),
    findById: '(_) => Optional<T>',
  },
  'ListCrudRepository<T, ID>: CrudRepository<T, ID>': {},
  'JpaRepository<T, ID>: CrudRepository<T, ID>': {},
  'MongoRepository<T, ID>: CrudRepository<T, ID>': {},
};

/** One library for both languages, since Kotlin's collections and strings are Java's with more members. */
export const JVM_LIBRARY: Library = {
  types: merged(JAVA_TYPES, KOTLIN_TYPES, SPRING_DATA),
  functions: KOTLIN_FUNCTIONS,
};

function merged(...tables: Readonly<Record<string, LibraryMembers>>[]): Record<string, LibraryMembers> {
  const types: Record<string, Record<string, string[]>> = {};
  for (const [header, members] of tables.flatMap((table) => Object.entries(table))) {
    const type = (types[header] ??= Object.create(null));
    for (const [name, entry] of Object.entries(members)) type[name] = [type[name] ?? [], entry].flat();
  }
  return types;
}
