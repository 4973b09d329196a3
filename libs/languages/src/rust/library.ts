import type { Library, LibraryMembers } from '@seismo/facts/language';
import { membersOfType } from '../syntax/library-members';

const pointer: LibraryMembers = {
  ...membersOfType('() => T', 'deref as_ref as_mut borrow borrow_mut get_mut get_ref into_inner'),
};

const keyed: LibraryMembers = {
  ...membersOfType('(..._) => Option<V>', 'get get_mut remove insert'),
  ...membersOfType('(..._) => Iterator<[K, V]>', 'iter iter_mut into_iter drain range'),
  ...membersOfType('() => Iterator<K>', 'keys into_keys'),
  ...membersOfType('() => Iterator<V>', 'values values_mut into_values'),
  '[]': '() => V',
  entry: '(_) => MapEntry<V>',
  retain: '((K, V) => _) => _',
};

const unwrapping: LibraryMembers = {
  ...membersOfType('(..._) => T', 'unwrap expect unwrap_or unwrap_or_default unwrap_unchecked'),
  ...membersOfType('() => Iterator<T>', 'iter iter_mut into_iter'),
  ...membersOfType('() => Self', 'as_ref as_mut as_deref as_deref_mut cloned copied'),
  ...membersOfType('((T) => _) => bool', 'is_some_and is_none_or is_ok_and'),
  ...membersOfType('((T) => _) => Self', 'filter inspect'),
  ...membersOfType('<R>(_, (T) => R) => R', 'map_or map_or_else'),
  and_then: '<R>((T) => R) => R',
  // From anyhow and eyre, which most applications chain before `?`.
  ...membersOfType('(_) => Result<T, _>', 'context with_context wrap_err'),
};

const guarded = (name: string, methods: string): LibraryMembers => ({
  new: `<V>(V) => ${name}<V>`,
  ...membersOfType('() => Guard<T>', methods),
});

const owning = (name: string): LibraryMembers => ({
  ...pointer,
  ...membersOfType(`<V>(V) => ${name}<V>`, 'new pin'),
});

export const RUST_LIBRARY: Library = {
  functions: {
    Some: '<T>(T) => Option<T>',
    Ok: '<T>(T) => Result<T, _>',
    Err: '<E>(E) => Result<_, E>',
    ...membersOfType('<T>(T, ..._) => T', 'take replace'),
    ...membersOfType('<T>(T, T) => T', 'min max'),
  },
  types: {
    Any: membersOfType('(..._) => Self', 'clone to_owned default'),
    'Option<T>': {
      ...unwrapping,
      'Some.0': 'T',
      ...membersOfType('(..._) => Self', 'take replace or or_else xor'),
      ...membersOfType('(_) => T', 'unwrap_or_else get_or_insert get_or_insert_with insert'),
      ...membersOfType('(_) => Result<T, _>', 'ok_or ok_or_else'),
      map: '<R>((T) => R) => Option<R>',
      zip: '<U>(Option<U>) => Option<[T, U]>',
      flatten: '() => T',
    },
    'Result<T, E>': {
      ...unwrapping,
      'Ok.0': 'T',
      'Err.0': 'E',
      ok: '() => Option<T>',
      err: '() => Option<E>',
      ...membersOfType('(..._) => E', 'unwrap_err expect_err'),
      ...membersOfType('((E) => _) => Self', 'or_else inspect_err'),
      unwrap_or_else: '((E) => _) => T',
      map: '<R>((T) => R) => Result<R, E>',
      map_err: '<F>((E) => F) => Result<T, F>',
    },
    'Iterator<T>': {
      ...membersOfType('(..._) => Option<T>', 'next next_back last nth peek min max'),
      ...membersOfType(
        '(..._) => Iterator<T>',
        'into_iter rev skip take step_by chain peekable cloned copied by_ref fuse cycle',
      ),
      ...membersOfType('((T) => _) => Iterator<T>', 'filter take_while skip_while inspect'),
      ...membersOfType('((T) => _) => Option<T>', 'find rfind min_by_key max_by_key'),
      ...membersOfType('((T, T) => _) => Option<T>', 'min_by max_by reduce'),
      ...membersOfType('((T) => _) => _', 'any all for_each try_for_each position rposition partition'),
      ...membersOfType('<A>(A, (A, T) => _) => A', 'fold try_fold'),
      ...membersOfType('<R>((T) => Option<R>) => Iterator<R>', 'filter_map map_while'),
      flat_map: '<R>((T) => Iterator<R>) => Iterator<R>',
      find_map: '<R>((T) => R) => R',
      map: '<R>((T) => R) => Iterator<R>',
      enumerate: '() => Iterator<[usize, T]>',
      zip: '<U>(Iterator<U>) => Iterator<[T, U]>',
      collect: '<C>() => C',
    },
    'IntoIterator<T>': { into_iter: '() => Iterator<T>' },
    'DoubleEndedIterator<T>: Iterator<T>': {},
    'ExactSizeIterator<T>: Iterator<T>': {},
    'Range<T>: Iterator<T>': { start: 'T', end: 'T' },
    'RangeInclusive<T>: Iterator<T>': membersOfType('() => T', 'start end'),
    'Slice<T>': {
      '[]': '() => T',
      ...membersOfType('(..._) => Iterator<T>', 'iter iter_mut into_iter drain'),
      ...membersOfType('(..._) => Option<T>', 'get get_mut first first_mut last last_mut pop'),
      ...membersOfType('() => Option<T>', 'front front_mut back back_mut pop_front pop_back peek'),
      ...membersOfType('(_) => T', 'remove swap_remove'),
      ...membersOfType('(..._) => Self', 'to_vec as_slice as_mut_slice as_ref split_off'),
      ...membersOfType('(_) => Iterator<Slice<T>>', 'windows chunks chunks_mut chunks_exact'),
      ...membersOfType(
        '((T) => _) => _',
        'retain retain_mut sort_by_key sort_unstable_by_key binary_search_by',
      ),
      ...membersOfType('((T, T) => _) => _', 'sort_by sort_unstable_by dedup_by'),
    },
    'Vec<T>: Slice<T>': {},
    'VecDeque<T>: Slice<T>': {},
    'BinaryHeap<T>: Slice<T>': {},
    'HashSet<T>: Slice<T>': {},
    'BTreeSet<T>: Slice<T>': {},
    'HashMap<K, V>': keyed,
    'BTreeMap<K, V>': keyed,
    'IndexMap<K, V>': keyed,
    'MapEntry<V>': membersOfType('(..._) => V', 'or_insert or_insert_with or_default'),
    'Box<T>': owning('Box'),
    'Rc<T>': { ...owning('Rc'), clone: ['() => Self', '<V>(V) => V'] },
    'Arc<T>': { ...owning('Arc'), clone: ['() => Self', '<V>(V) => V'] },
    'Pin<T>': owning('Pin'),
    'Cow<T>': { ...pointer, ...membersOfType('() => T', 'into_owned to_mut') },
    'Weak<T>': { upgrade: '() => Option<Arc<T>>' },
    'AsRef<T>': { as_ref: '() => T' },
    'Into<T>': { into: '() => T' },
    'Future<T>': { '.await': '() => T' },
    'IntoFuture<T>: Future<T>': {},
    'BoxFuture<T>: Future<T>': {},
    'JoinHandle<T>': { join: '() => Result<T, _>', '.await': '() => Result<T, _>' },
    // The standard locks return a Result and those of tokio and parking_lot do not; this is both.
    'Guard<T>': {
      deref: '() => T',
      'Ok.0': 'Self',
      ...membersOfType('(..._) => Self', 'unwrap expect map_err'),
    },
    'Mutex<T>': guarded('Mutex', 'lock try_lock get_mut into_inner'),
    'RwLock<T>': guarded('RwLock', 'read write get_mut into_inner'),
    'RefCell<T>': guarded('RefCell', 'borrow borrow_mut get_mut into_inner'),
    'MutexGuard<T>': pointer,
    'Ref<T>': pointer,
    'RefMut<T>': pointer,
    'Lazy<T>': pointer,
    'LazyLock<T>': pointer,
    'Cell<T>': membersOfType('(..._) => T', 'get take replace'),
    'OnceLock<T>': { get: '() => Option<T>', get_or_init: '(_) => T' },
    'OnceCell<T>': { get: '() => Option<T>', get_or_init: '(_) => T' },
    'Receiver<T>: IntoIterator<T>': membersOfType('(..._) => Result<T, _>', 'recv try_recv recv_timeout'),
    str: { parse: '<T>() => Result<T, _>' },
    'String: str': {},
    // Axum's extractors, which handlers take apart in their parameters.
    ...Object.fromEntries(
      ['State', 'Extension', 'Json', 'Query', 'Form'].map((name) => [
        `${name}<T>`,
        { [`${name}.0`]: 'T', 0: 'T', deref: '() => T' },
      ]),
    ),
  },
};
