import type { Library } from '@seismo/facts/language';

const subtypes = (parameters: string, base: string, names: string) =>
  Object.fromEntries(names.split(' ').map((name) => [`${name}<${parameters}>: ${base}`, {}]));

export const PYTHON_LIBRARY: Library = {
  types: {
    'Iterable<T>': { __iter__: '() => Iterator<T>', __aiter__: '() => Iterator<T>' },
    // A generator that is entered is one that `contextmanager` has wrapped.
    'Iterator<T>: Iterable<T>': { __next__: '() => T', __enter__: '() => T' },
    'Sequence<T>: Iterable<T>': {
      __getitem__: '(_) => T',
      pop: '(..._) => T',
      popleft: '() => T',
      copy: '() => Self',
    },
    'Mapping<K, V>: Iterable<K>': {
      __getitem__: '(_) => V',
      get: '(..._) => V',
      pop: '(..._) => V',
      setdefault: '(..._) => V',
      popitem: '() => [K, V]',
      keys: '() => Iterable<K>',
      values: '() => Iterable<V>',
      items: '() => Iterable<[K, V]>',
      copy: '() => Self',
    },
    'Awaitable<T>': { __await__: '() => T', result: '(..._) => T' },
    'ContextManager<T>': { __enter__: '() => T', __exit__: '(..._) => _' },
    'Coroutine<Y, S, T>: Awaitable<T>': {},
    'Queue<T>': { get: '(..._) => T', get_nowait: '() => T' },
    'list<T>: Sequence<T>': { new: '(Iterable<T>) => list<T>' },
    'set<T>: Sequence<T>': { new: '(Iterable<T>) => set<T>' },
    'tuple<T>: Sequence<T>': { new: '(Iterable<T>) => tuple<T>' },
    ...subtypes('T', 'Iterable<T>', 'AsyncIterable Collection'),
    ...subtypes('T', 'Iterator<T>', 'AsyncIterator Generator AsyncGenerator'),
    ...subtypes(
      'T',
      'Sequence<T>',
      'List MutableSequence Set AbstractSet FrozenSet frozenset deque Deque WeakSet',
    ),
    ...subtypes('T', 'Awaitable<T>', 'Future Task Deferred'),
    ...subtypes(
      'T',
      'ContextManager<T>',
      'AbstractContextManager AsyncContextManager AbstractAsyncContextManager',
    ),
    ...subtypes(
      'K, V',
      'Mapping<K, V>',
      'dict Dict MutableMapping defaultdict DefaultDict OrderedDict WeakKeyDictionary WeakValueDictionary',
    ),
  },
  functions: {
    iter: '<T>(Iterable<T>) => Iterator<T>',
    next: '<T>(Iterable<T>) => T',
    anext: '<T>(Iterable<T>) => T',
    sorted: '<T>(Iterable<T>) => list<T>',
    reversed: '<T>(Iterable<T>) => Iterator<T>',
    enumerate: '<T>(Iterable<T>) => Iterator<[int, T]>',
    zip: '<A, B>(Iterable<A>, Iterable<B>) => Iterator<[A, B]>',
    'copy.copy': '<T>(T) => T',
    'copy.deepcopy': '<T>(T) => T',
    'dataclasses.replace': '<T>(T) => T',
    'contextlib.closing': '<T>(T) => ContextManager<T>',
  },
};
