import type { Library, LibraryMembers } from '@seismo/facts/language';
import { membersOfType } from '../syntax/library-members';

const pointsTo = membersOfType('(..._) => T', 'operator-> operator* operator[]');

const smartPointer: LibraryMembers = { ...pointsTo, ...membersOfType('() => pointer<T>', 'get release') };

const sequence: LibraryMembers = {
  ...membersOfType('(..._) => T', 'operator[] at front back top emplace_back'),
  ...membersOfType(
    '(..._) => pointer<T>',
    'begin end cbegin cend rbegin rend find lower_bound upper_bound erase',
  ),
  data: '() => pointer<T>',
};

const subtypes = (base: string, parameters: string, names: string) =>
  Object.fromEntries(names.split(' ').map((name) => [`${name}<${parameters}>: ${base}`, {}]));

/** An iterator is modelled as a pointer. */
export const CPP_LIBRARY: Library = {
  functions: {
    make_unique: '<T>(..._) => unique_ptr<T>',
    make_shared: '<T>(..._) => shared_ptr<T>',
    ...membersOfType('<T>(_) => shared_ptr<T>', 'static_pointer_cast dynamic_pointer_cast'),
    ...membersOfType(
      '<T>(T, ..._) => T',
      'move forward ref cref min max next prev find find_if lower_bound upper_bound',
    ),
    make_pair: '<A, B>(A, B) => pair<A, B>',
  },
  types: {
    'pointer<T>': pointsTo,
    'sequence<T>': sequence,
    'array<T>: sequence<T>': pointsTo,
    ...subtypes(
      'sequence<T>',
      'T',
      'vector deque list set multiset unordered_set queue stack priority_queue span initializer_list',
    ),
    'map<K, V>: sequence<pair<K, V>>': membersOfType('(..._) => V', 'operator[] at'),
    ...subtypes('map<K, V>', 'K, V', 'unordered_map multimap'),
    'pair<A, B>': { first: 'A', second: 'B' },
    'unique_ptr<T>': smartPointer,
    'shared_ptr<T>': smartPointer,
    'weak_ptr<T>': { lock: '() => shared_ptr<T>' },
    'optional<T>': { ...pointsTo, ...membersOfType('(..._) => T', 'value value_or') },
    'reference_wrapper<T>': { get: '() => T' },
    'atomic<T>': membersOfType('(..._) => T', 'load exchange'),
    string: {
      ...membersOfType('() => chars', 'c_str data'),
      substr: '(..._) => string',
      ...membersOfType('() => int', 'size length'),
    },
  },
};
