import type { LibraryMembers } from '@seismo/facts/language';
import { membersOfType } from '../syntax/library-members';

/** What iterables, arrays and sequences have in common. */
const COLLECTION: LibraryMembers = {
  ...membersOfType(
    ['() => E', '((E) => _) => E'],
    'first firstOrNull last lastOrNull single singleOrNull find findLast',
  ),
  ...membersOfType('((E) => _) => E', 'maxBy maxByOrNull minBy minByOrNull'),
  ...membersOfType('(Int) => E', 'elementAt getOrNull'),
  ...membersOfType(['() => Boolean', '((E) => _) => Boolean'], 'any all none'),
  ...membersOfType(['() => Int', '((E) => _) => Int'], 'count indexOfFirst indexOfLast sumOf'),
  ...membersOfType(
    '((E) => _) => List<E>',
    'filter filterNot sortedBy sortedByDescending distinctBy takeWhile dropWhile onEach',
  ),
  ...membersOfType(
    '(..._) => List<E>',
    'toList toMutableList asSequence asIterable asList filterNotNull sorted sortedWith distinct take drop dropLast takeLast asReversed',
  ),
  ...membersOfType('(..._) => Set<E>', 'toSet toMutableSet toSortedSet'),
  ...membersOfType('(..._) => Self', 'plus minus orEmpty'),
  toTypedArray: '() => Array<E>',
  ...membersOfType('<R>((E) => R) => List<R>', 'map mapNotNull'),
  ...membersOfType('<R>((Int, E) => R) => List<R>', 'mapIndexed mapIndexedNotNull'),
  ...membersOfType('<C>(C, (E) => _) => C', 'mapTo mapNotNullTo filterTo flatMapTo'),
  flatMap: '<R>((E) => Iterable<R>) => List<R>',
  filterIsInstance: '<R>() => List<R>',
  firstNotNullOfOrNull: '<R>((E) => R) => R',
  forEachIndexed: '((Int, E) => _) => Unit',
  withIndex: '() => List<IndexedValue<E>>',
  fold: '<R>(R, (R, E) => _) => R',
  reduce: '((E, E) => _) => E',
  associate: '<K, V>((E) => Pair<K, V>) => Map<K, V>',
  associateBy: '<K>((E) => K) => Map<K, E>',
  associateWith: '<V>((E) => V) => Map<E, V>',
  groupBy: '<K>((E) => K) => Map<K, List<E>>',
  partition: '((E) => _) => Pair<List<E>, List<E>>',
  joinToString: ['(..._) => String', '((E) => _) => String', '(_, (E) => _) => String'],
  ...membersOfType('() => E', 'component1 component2 component3'),
};

/** A header that Java's table has too adds members to that type. */
export const KOTLIN_TYPES: Readonly<Record<string, LibraryMembers>> = {
  Any: {
    let: '<R>((Self) => R) => R',
    use: '<R>((Self) => R) => R',
    run: '<R>(Self.() => R) => R',
    apply: '(Self.() => _) => Self',
    ...membersOfType('((Self) => _) => Self', 'also takeIf takeUnless'),
    to: '<B>(B) => Pair<Self, B>',
    toString: '() => String',
    hashCode: '() => Int',
    equals: '(_) => Boolean',
  },
  Int: membersOfType('(_) => Int', 'plus minus times div rem'),
  'KClass<T>': { java: 'Class<T>' },
  'Lazy<T>': { getValue: '() => T', value: 'T' },
  'Pair<A, B>': { first: 'A', second: 'B', component1: '() => A', component2: '() => B' },
  'IndexedValue<T>': { index: 'Int', value: 'T', component1: '() => Int', component2: '() => T' },
  'Result<T>': membersOfType('(..._) => T', 'getOrNull getOrThrow getOrElse getOrDefault'),
  'Deferred<T>': { await: '() => T' },
  'Flow<T>': { collect: '((T) => _) => Unit', map: '<R>((T) => R) => Flow<R>', first: '() => T' },
  'Enum<E>': {
    name: 'String',
    ordinal: 'Int',
    entries: 'List<E>',
    values: '() => Array<E>',
    valueOf: '(_) => E',
  },
  'String: CharSequence, Comparable<String>, Serializable': {
    ...membersOfType(
      '(..._) => String',
      'plus trimIndent trimMargin lowercase uppercase removePrefix removeSuffix orEmpty',
    ),
    ...membersOfType(
      '(..._) => String',
      'substringBefore substringAfter substringBeforeLast substringAfterLast',
    ),
  },
  'Iterable<E>': COLLECTION,
  'Array<E>': { ...COLLECTION, get: '(Int) => E', forEach: '((E) => _) => Unit', size: 'Int' },
  'Collection<E>: Iterable<E>': { size: 'Int' },
  'Sequence<E>: Iterable<E>': {},
  'MutableCollection<E>: Collection<E>': {},
  'MutableList<E>: List<E>, MutableCollection<E>': { removeAt: '(Int) => E' },
  'MutableSet<E>: Set<E>, MutableCollection<E>': {},
  'MutableMap<K, V>: Map<K, V>': {},
  'Map<K, V>': {
    keys: 'Set<K>',
    values: 'Collection<V>',
    entries: 'Set<Entry<K, V>>',
    iterator: '() => Iterator<Entry<K, V>>',
    ...membersOfType('(..._) => V', 'getValue getOrPut getOrElse'),
    ...membersOfType('() => Self', 'toMap toMutableMap'),
    ...membersOfType('((Entry<K, V>) => _) => Self', 'forEach filter'),
    map: '<R>((Entry<K, V>) => R) => List<R>',
    mapValues: '<R>((Entry<K, V>) => R) => Map<K, R>',
  },
  'Entry<K, V>': { key: 'K', value: 'V', component1: '() => K', component2: '() => V' },
};

export const KOTLIN_FUNCTIONS: LibraryMembers = {
  ...membersOfType('<T>(...T) => List<T>', 'listOf listOfNotNull emptyList sequenceOf'),
  ...membersOfType('<T>(...T) => MutableList<T>', 'mutableListOf arrayListOf'),
  ...membersOfType(
    '<T>(...T) => MutableSet<T>',
    'setOf emptySet mutableSetOf hashSetOf linkedSetOf sortedSetOf',
  ),
  ...membersOfType(
    '<K, V>(...Pair<K, V>) => MutableMap<K, V>',
    'mapOf emptyMap mutableMapOf hashMapOf linkedMapOf',
  ),
  ...membersOfType('<T>(...T) => Array<T>', 'arrayOf emptyArray'),
  ...membersOfType('<T>(T, ..._) => T', 'requireNotNull checkNotNull'),
  ...membersOfType('(..._) => null', 'error TODO'),
  lazy: ['<T>(() => T) => Lazy<T>', '<T>(_, () => T) => Lazy<T>'],
  with: '<T, R>(T, T.() => R) => R',
  run: '<R>(() => R) => R',
  runCatching: '<R>(() => R) => Result<R>',
  buildString: '(StringBuilder.() => _) => String',
  buildList: '<T>(MutableList<T>.() => _) => List<T>',
};
