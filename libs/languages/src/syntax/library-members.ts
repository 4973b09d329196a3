import type { LibraryMembers } from '@seismo/facts/language';

/** Library members that share one type. `names` are separated by white space. */
export function membersOfType(type: string | string[], names: string): LibraryMembers {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, type]));
}
