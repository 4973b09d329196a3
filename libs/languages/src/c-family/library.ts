import type { Library, LibraryMembers } from '@seismo/facts/language';
import { each } from '../library-members';

const pointsTo = each('operator-> operator* operator[]', '(..._) => T');

const smartPointer: LibraryMembers = { ...pointsTo, ...each('get release', '() => pointer<T>') };

const sequence: LibraryMembers = {
  ...each('operator[] at front back top emplace_back', '(..._) => T'),
  ...each('begin end cbegin cend rbegin rend find lower_bound upper_bound erase', '(..._) => pointer<T>'),
  data: '() => pointer<T>',
};

const subtypes = (base: string, parameters: string, names: string) =>
  Object.fromEntries(names.split(' ').map((name) => [`${name}<${parameters}>: ${base}`, {}]));

/** An iterator is modelled as a pointer. */
export const CPP_LIBRARY: Library = {
  functions: {
    make_unique: '<T>(..._) => unique_ptr<T>',
    make_shared: '<T>(..._) => shared_ptr<T>',
    ...each('static_pointer_cast dynamic_pointer_cast', '<T>(_) => shared_ptr<T>'),
    ...each(
      'move forward ref cref min max next prev find find_if lower_bound upper_bound',
      '<T>(T, ..._) => T',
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
    'map<K, V>: sequence<pair<K, V>>': each('operator[] at', '(..._) => V'),
    ...subtypes('map<K, V>', 'K, V', 'unordered_map multimap'),
    'pair<A, B>': { first: 'A', second: 'B' },
    'unique_ptr<T>': smartPointer,
    'shared_ptr<T>': smartPointer,
    'weak_ptr<T>': { lock: '() => shared_ptr<T>' },
    'optional<T>': { ...pointsTo, ...each('value value_or', '(..._) => T') },
    'reference_wrapper<T>': { get: '() => T' },
    'atomic<T>': each('load exchange', '(..._) => T'),
    string: {
      ...each('c_str data', '() => chars'),
      substr: '(..._) => string',
      ...each('size length', '() => int'),
    },
  },
};
