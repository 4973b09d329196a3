import type { LibraryMembers } from '@seismo/facts/language';
import { membersOfType } from '../syntax/library-members';

const BOXED = ['Number', 'Comparable', 'Serializable'];

/** Widening comes before boxing, as in the language's choice of an overload. */
export const JAVA_CONVERSIONS = {
  byte: ['short', 'int', 'long', 'float', 'double', 'Byte', ...BOXED],
  short: ['int', 'long', 'float', 'double', 'Short', ...BOXED],
  char: ['int', 'long', 'float', 'double', 'Character', 'Comparable', 'Serializable'],
  int: ['long', 'float', 'double', 'Integer', ...BOXED],
  long: ['float', 'double', 'Long', ...BOXED],
  float: ['double', 'Float', ...BOXED],
  double: ['Double', ...BOXED],
  boolean: ['Boolean', 'Comparable', 'Serializable'],
  Byte: [...BOXED, 'Object', 'byte', 'short', 'int', 'long', 'float', 'double'],
  Short: [...BOXED, 'Object', 'short', 'int', 'long', 'float', 'double'],
  Character: ['Comparable', 'Object', 'char', 'int', 'long', 'float', 'double'],
  Integer: [...BOXED, 'Object', 'int', 'long', 'float', 'double'],
  Long: [...BOXED, 'Object', 'long', 'float', 'double'],
  Float: [...BOXED, 'Object', 'float', 'double'],
  Double: [...BOXED, 'Object', 'double'],
  Boolean: ['Comparable', 'Object', 'boolean'],
};

/** `+` stands for every arithmetic operator: the result is the wider operand. */
function promotesTo(narrowest: string): LibraryMembers {
  const widths = ['int', 'long', 'float', 'double'];
  return {
    '+': [...widths.slice(widths.indexOf(narrowest)), 'String'].map((type) => `(${type}) => ${type}`),
  };
}

function box(primitive: string, parse: string): LibraryMembers {
  return {
    valueOf: '(..._) => Self',
    toString: '(..._) => String',
    ...membersOfType(`(..._) => ${primitive}`, `${parse} ${primitive}Value`),
    ...membersOfType(primitive, 'MIN_VALUE MAX_VALUE'),
  };
}

const COPIES = { new: ['() => Self', '(Collection<E>) => Self', '(int) => Self'] };

export const JAVA_TYPES: Readonly<Record<string, LibraryMembers>> = {
  Object: {
    toString: '() => String',
    hashCode: '() => int',
    equals: '(Object) => boolean',
    getClass: '() => Class<Self>',
    ...membersOfType('(..._) => void', 'notify notifyAll wait'),
  },
  'Enum<E>': { name: '() => String', ordinal: '() => int', compareTo: '(_) => int' },
  'Class<T>: Type': {
    ...membersOfType('(..._) => T', 'cast newInstance'),
    ...membersOfType('() => String', 'getName getSimpleName getCanonicalName'),
    getEnumConstants: '() => Array<T>',
  },
  'Array<E>': { '[]': '() => E', length: 'int', clone: '() => Self', iterator: '() => Iterator<E>' },
  boolean: { '+': '(_) => boolean' },
  byte: promotesTo('int'),
  short: promotesTo('int'),
  char: promotesTo('int'),
  int: promotesTo('int'),
  long: promotesTo('long'),
  float: promotesTo('float'),
  double: promotesTo('double'),
  Byte: box('byte', 'parseByte'),
  Short: box('short', 'parseShort'),
  Character: box('char', 'toUpperCase toLowerCase'),
  Integer: box('int', 'parseInt'),
  Long: box('long', 'parseLong'),
  Float: {
    ...box('float', 'parseFloat'),
    ...membersOfType('float', 'NaN POSITIVE_INFINITY NEGATIVE_INFINITY'),
  },
  Double: {
    ...box('double', 'parseDouble'),
    ...membersOfType('double', 'NaN POSITIVE_INFINITY NEGATIVE_INFINITY'),
  },
  Boolean: { ...box('boolean', 'parseBoolean'), ...membersOfType('Boolean', 'TRUE FALSE') },
  CharSequence: { length: '() => int', charAt: '(int) => char', subSequence: '(int, int) => CharSequence' },
  'String: CharSequence, Comparable<String>, Serializable': {
    ...membersOfType(
      '(..._) => String',
      '+ substring trim strip toLowerCase toUpperCase replace replaceAll concat repeat',
    ),
    ...membersOfType('(..._) => String', 'format formatted join valueOf'),
    ...membersOfType('(..._) => int', 'indexOf lastIndexOf codePointAt'),
    ...membersOfType(
      '(..._) => boolean',
      'isEmpty isBlank contains startsWith endsWith matches equalsIgnoreCase',
    ),
    split: '(..._) => Array<String>',
    toCharArray: '() => Array<char>',
    getBytes: '(..._) => Array<byte>',
  },
  'StringBuilder: CharSequence, Appendable': membersOfType('(..._) => Self', 'append insert delete reverse'),
  'StringBuffer: CharSequence, Appendable': membersOfType('(..._) => Self', 'append insert delete reverse'),
  Throwable: { getMessage: '() => String', getCause: '() => Throwable' },
  'Exception: Throwable': {},
  'RuntimeException: Exception': {},

  'Iterator<E>': { next: '() => E', hasNext: '() => boolean', forEachRemaining: '((E) => _) => void' },
  'ListIterator<E>: Iterator<E>': { previous: '() => E' },
  'Iterable<E>': { iterator: '() => Iterator<E>', forEach: '((E) => _) => void' },
  'Collection<E>: Iterable<E>': {
    ...membersOfType('() => Stream<E>', 'stream parallelStream'),
    size: '() => int',
    isEmpty: '() => boolean',
    removeIf: '((E) => _) => boolean',
    toArray: ['() => Array<Object>', '<T>(Array<T>) => Array<T>'],
  },
  'List<E>: Collection<E>': {
    ...membersOfType('(..._) => E', 'get set remove getFirst getLast removeFirst removeLast'),
    ...membersOfType('(..._) => List<E>', 'subList reversed'),
    listIterator: '(..._) => ListIterator<E>',
    sort: '((E, E) => _) => void',
    of: '<T>(...T) => List<T>',
    copyOf: '<T>(Collection<T>) => List<T>',
  },
  'Set<E>: Collection<E>': { of: '<T>(...T) => Set<T>' },
  'SortedSet<E>: Set<E>': membersOfType('() => E', 'first last'),
  'Queue<E>: Collection<E>': membersOfType('(..._) => E', 'peek poll element remove'),
  'Deque<E>: Queue<E>': membersOfType(
    '() => E',
    'pop peekFirst peekLast pollFirst pollLast getFirst getLast removeFirst removeLast',
  ),
  'BlockingQueue<E>: Queue<E>': { take: '() => E' },
  'ArrayList<E>: List<E>': COPIES,
  'CopyOnWriteArrayList<E>: List<E>': COPIES,
  'AbstractList<E>: List<E>': {},
  'LinkedList<E>: List<E>, Deque<E>': COPIES,
  'Stack<E>: List<E>': membersOfType('() => E', 'peek pop'),
  'ArrayDeque<E>: Deque<E>': COPIES,
  'PriorityQueue<E>: Queue<E>': {},
  'HashSet<E>: Set<E>': COPIES,
  'LinkedHashSet<E>: HashSet<E>': COPIES,
  'EnumSet<E>: Set<E>': {},
  'TreeSet<E>: SortedSet<E>': {},
  'Map<K, V>': {
    ...membersOfType('(..._) => V', 'get getOrDefault put putIfAbsent remove'),
    computeIfAbsent: '(K, (K) => _) => V',
    ...membersOfType('(K, (K, V) => _) => V', 'compute computeIfPresent'),
    forEach: '((K, V) => _) => void',
    keySet: '() => Set<K>',
    values: '() => Collection<V>',
    entrySet: '() => Set<Entry<K, V>>',
    size: '() => int',
  },
  'Entry<K, V>': { getKey: '() => K', getValue: '() => V' },
  ...Object.fromEntries(
    'HashMap LinkedHashMap TreeMap SortedMap NavigableMap EnumMap WeakHashMap IdentityHashMap ConcurrentMap ConcurrentHashMap'
      .split(' ')
      .map((name) => [`${name}<K, V>: Map<K, V>`, {}]),
  ),
  Arrays: {
    asList: ['<T>(Array<T>) => List<T>', '<T>(...T) => List<T>'],
    stream: '<T>(Array<T>) => Stream<T>',
    copyOf: '<T>(T, int) => T',
  },
  Collections: {
    ...membersOfType('<T>(T) => T', 'unmodifiableList synchronizedList unmodifiableSet unmodifiableMap'),
    singletonList: '<T>(T) => List<T>',
    singleton: '<T>(T) => Set<T>',
    emptyList: '<T>() => List<T>',
    emptySet: '<T>() => Set<T>',
    emptyMap: '<K, V>() => Map<K, V>',
    singletonMap: '<K, V>(K, V) => Map<K, V>',
  },
  System: {
    ...membersOfType('() => long', 'currentTimeMillis nanoTime'),
    ...membersOfType('(..._) => String', 'getProperty lineSeparator'),
  },
  Math: membersOfType('<T>(T, ..._) => T', 'abs min max'),
  Pattern: { compile: '(..._) => Pattern' },
  Objects: membersOfType('<T>(T, ..._) => T', 'requireNonNull requireNonNullElse'),

  'Optional<T>': {
    ...membersOfType('(..._) => T', 'get orElse orElseGet orElseThrow'),
    ...membersOfType('<U>(U) => Optional<U>', 'of ofNullable'),
    ...membersOfType('((T) => _, ..._) => void', 'ifPresent ifPresentOrElse'),
    filter: '((T) => _) => Self',
    map: '<R>((T) => R) => Optional<R>',
    flatMap: '<R>((T) => R) => R',
    stream: '() => Stream<T>',
  },
  'Stream<T>': {
    ...membersOfType('((T) => _) => Self', 'filter peek takeWhile dropWhile'),
    ...membersOfType('(..._) => Self', 'distinct limit skip parallel'),
    ...membersOfType(
      '((T) => _) => _',
      'forEach forEachOrdered anyMatch allMatch noneMatch mapToInt mapToLong mapToDouble',
    ),
    ...membersOfType('() => Optional<T>', 'findFirst findAny'),
    ...membersOfType('((T, T) => _) => Optional<T>', 'min max'),
    sorted: ['() => Self', '((T, T) => _) => Self'],
    map: '<R>((T) => R) => Stream<R>',
    flatMap: '<R>((T) => Stream<R>) => Stream<R>',
    toList: '() => List<T>',
    iterator: '() => Iterator<T>',
    of: ['<U>(Array<U>) => Stream<U>', '<U>(...U) => Stream<U>'],
  },
  'Supplier<T>': { get: '() => T' },
  'Callable<T>': { call: '() => T' },
  Runnable: { run: '() => void' },
  'Consumer<T>': { accept: '(T) => void' },
  'BiConsumer<T, U>': { accept: '(T, U) => void' },
  'Function<T, R>': { apply: '(T) => R' },
  'BiFunction<T, U, R>': { apply: '(T, U) => R' },
  'UnaryOperator<T>': { apply: '(T) => T' },
  'BinaryOperator<T>': { apply: '(T, T) => T' },
  'Predicate<T>': { test: '(T) => boolean' },
  'BiPredicate<T, U>': { test: '(T, U) => boolean' },
  'Comparator<T>': { compare: '(T, T) => int' },
  'Future<T>': { get: '(..._) => T' },
  'CompletableFuture<T>: Future<T>': {
    join: '() => T',
    thenApply: '<R>((T) => R) => CompletableFuture<R>',
    thenCompose: '<R>((T) => R) => R',
    thenAccept: '((T) => _) => _',
  },
  'ThreadLocal<T>': { get: '() => T' },
  'AtomicReference<T>': membersOfType('(..._) => T', 'get getAndSet'),
  'WeakReference<T>': { get: '() => T' },
  'SoftReference<T>': { get: '() => T' },
};
