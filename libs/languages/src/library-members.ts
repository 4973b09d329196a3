import type { LibraryMembers } from '@seismo/facts/language';

/** Gives one signature to each of the space-separated names. */
export const each = (names: string, signature: string): LibraryMembers =>
  Object.fromEntries(names.split(' ').map((name) => [name, signature]));
