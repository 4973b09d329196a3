import type { Library, LibraryMembers } from '@seismo/facts/language';
import { each } from '../library-members';

const pointer: LibraryMembers = {
  ...each('deref as_ref as_mut borrow borrow_mut get_mut get_ref into_inner', '() => T'),
};

const keyed: LibraryMembers = {
  ...each('get get_mut remove insert', '(..._) => Option<V>'),
  ...each('iter iter_mut into_iter drain range', '(..._) => Iterator<[K, V]>'),
  ...each('keys into_keys', '() => Iterator<K>'),
  ...each('values values_mut into_values', '() => Iterator<V>'),
  '[]': '() => V',
  entry: '(_) => MapEntry<V>',
  retain: '((K, V) => _) => _',
};

const unwrapping: LibraryMembers = {
  ...each('unwrap expect unwrap_or unwrap_or_default unwrap_unchecked', '(..._) => T'),
  ...each('iter iter_mut into_iter', '() => Iterator<T>'),
  ...each('as_ref as_mut as_deref as_deref_mut cloned copied', '() => Self'),
  ...each('is_some_and is_none_or is_ok_and', '((T) => _) => bool'),
  ...each('filter inspect', '((T) => _) => Self'),
  ...each('map_or map_or_else', '<R>(_, (T) => R) => R'),
  and_then: '<R>((T) => R) => R',
  // From anyhow and eyre, which most applications chain before `?`.
  ...each('context with_context wrap_err', '(_) => Result<T, _>'),
};

const guarded = (name: string, methods: string): LibraryMembers => ({
  new: `<V>(V) => ${name}<V>`,
  ...each(methods, '() => Guard<T>'),
});

const owning = (name: string): LibraryMembers => ({ ...pointer, ...each('new pin', `<V>(V) => ${name}<V>`) });

export const RUST_LIBRARY: Library = {
  functions: {
    Some: '<T>(T) => Option<T>',
    Ok: '<T>(T) => Result<T, _>',
    Err: '<E>(E) => Result<_, E>',
    ...each('take replace', '<T>(T, ..._) => T'),
    ...each('min max', '<T>(T, T) => T'),
  },
  types: {
    Any: each('clone to_owned default', '(..._) => Self'),
    'Option<T>': {
      ...unwrapping,
      'Some.0': 'T',
      ...each('take replace or or_else xor', '(..._) => Self'),
      ...each('unwrap_or_else get_or_insert get_or_insert_with insert', '(_) => T'),
      ...each('ok_or ok_or_else', '(_) => Result<T, _>'),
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
      ...each('unwrap_err expect_err', '(..._) => E'),
      ...each('or_else inspect_err', '((E) => _) => Self'),
      unwrap_or_else: '((E) => _) => T',
      map: '<R>((T) => R) => Result<R, E>',
      map_err: '<F>((E) => F) => Result<T, F>',
    },
    'Iterator<T>': {
      ...each('next next_back last nth peek min max', '(..._) => Option<T>'),
      ...each(
        'into_iter rev skip take step_by chain peekable cloned copied by_ref fuse cycle',
        '(..._) => Iterator<T>',
      ),
      ...each('filter take_while skip_while inspect', '((T) => _) => Iterator<T>'),
      ...each('find rfind min_by_key max_by_key', '((T) => _) => Option<T>'),
      ...each('min_by max_by reduce', '((T, T) => _) => Option<T>'),
      ...each('any all for_each try_for_each position rposition partition', '((T) => _) => _'),
      ...each('fold try_fold', '<A>(A, (A, T) => _) => A'),
      ...each('filter_map map_while', '<R>((T) => Option<R>) => Iterator<R>'),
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
    'RangeInclusive<T>: Iterator<T>': each('start end', '() => T'),
    'Slice<T>': {
      '[]': '() => T',
      ...each('iter iter_mut into_iter drain', '(..._) => Iterator<T>'),
      ...each('get get_mut first first_mut last last_mut pop', '(..._) => Option<T>'),
      ...each('front front_mut back back_mut pop_front pop_back peek', '() => Option<T>'),
      ...each('remove swap_remove', '(_) => T'),
      ...each('to_vec as_slice as_mut_slice as_ref split_off', '(..._) => Self'),
      ...each('windows chunks chunks_mut chunks_exact', '(_) => Iterator<Slice<T>>'),
      ...each('retain retain_mut sort_by_key sort_unstable_by_key binary_search_by', '((T) => _) => _'),
      ...each('sort_by sort_unstable_by dedup_by', '((T, T) => _) => _'),
    },
    'Vec<T>: Slice<T>': {},
    'VecDeque<T>: Slice<T>': {},
    'BinaryHeap<T>: Slice<T>': {},
    'HashSet<T>: Slice<T>': {},
    'BTreeSet<T>: Slice<T>': {},
    'HashMap<K, V>': keyed,
    'BTreeMap<K, V>': keyed,
    'IndexMap<K, V>': keyed,
    'MapEntry<V>': each('or_insert or_insert_with or_default', '(..._) => V'),
    'Box<T>': owning('Box'),
    'Rc<T>': { ...owning('Rc'), clone: ['() => Self', '<V>(V) => V'] },
    'Arc<T>': { ...owning('Arc'), clone: ['() => Self', '<V>(V) => V'] },
    'Pin<T>': owning('Pin'),
    'Cow<T>': { ...pointer, ...each('into_owned to_mut', '() => T') },
    'Weak<T>': { upgrade: '() => Option<Arc<T>>' },
    'AsRef<T>': { as_ref: '() => T' },
    'Into<T>': { into: '() => T' },
    'Future<T>': { '.await': '() => T' },
    'IntoFuture<T>: Future<T>': {},
    'BoxFuture<T>: Future<T>': {},
    'JoinHandle<T>': { join: '() => Result<T, _>', '.await': '() => Result<T, _>' },
    // The standard locks return a Result and those of tokio and parking_lot do not; this is both.
    'Guard<T>': { deref: '() => T', 'Ok.0': 'Self', ...each('unwrap expect map_err', '(..._) => Self') },
    'Mutex<T>': guarded('Mutex', 'lock try_lock get_mut into_inner'),
    'RwLock<T>': guarded('RwLock', 'read write get_mut into_inner'),
    'RefCell<T>': guarded('RefCell', 'borrow borrow_mut get_mut into_inner'),
    'MutexGuard<T>': pointer,
    'Ref<T>': pointer,
    'RefMut<T>': pointer,
    'Lazy<T>': pointer,
    'LazyLock<T>': pointer,
    'Cell<T>': each('get take replace', '(..._) => T'),
    'OnceLock<T>': { get: '() => Option<T>', get_or_init: '(_) => T' },
    'OnceCell<T>': { get: '() => Option<T>', get_or_init: '(_) => T' },
    'Receiver<T>: IntoIterator<T>': each('recv try_recv recv_timeout', '(..._) => Result<T, _>'),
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
