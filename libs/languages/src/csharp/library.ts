import type { Library, LibraryMembers } from '@seismo/facts/language';
import { membersOfType } from '../syntax/library-members';

export const INDEXER = 'this[]';

export const KEYWORD_TYPES: Readonly<Record<string, string>> = {
  bool: 'Boolean',
  byte: 'Byte',
  sbyte: 'SByte',
  char: 'Char',
  short: 'Int16',
  ushort: 'UInt16',
  int: 'Int32',
  uint: 'UInt32',
  long: 'Int64',
  ulong: 'UInt64',
  float: 'Single',
  double: 'Double',
  decimal: 'Decimal',
  string: 'String',
  object: 'Object',
};

export const CONVERSIONS = {
  Byte: ['Int16', 'Int32', 'Int64', 'Single', 'Double', 'Decimal'],
  Int16: ['Int32', 'Int64', 'Single', 'Double', 'Decimal'],
  Char: ['Int32', 'Int64'],
  Int32: ['Int64', 'Single', 'Double', 'Decimal', 'UInt32', 'UInt64', 'Int16', 'Byte'],
  Int64: ['Single', 'Double', 'Decimal'],
  Single: ['Double'],
  String: ['ReadOnlySpan', 'FormattableString'],
  Boolean: [],
  Double: [],
  Decimal: [],
};

const OPTIONAL_TEST = (result: string) => [`(..._) => ${result}`, `((T) => _, ..._) => ${result}`];

/** LINQ's operators, and Entity Framework's asynchronous forms of them. */
const LINQ: LibraryMembers = {
  Count: OPTIONAL_TEST('Int32'),
  ...membersOfType('(IEnumerable<T>) => IEnumerable<T>', 'Concat Union Except Intersect'),
  GetEnumerator: '() => IEnumerator<T>',
  ...membersOfType(
    OPTIONAL_TEST('T'),
    'First FirstOrDefault Last LastOrDefault Single SingleOrDefault ElementAt MinBy MaxBy',
  ),
  ...membersOfType(
    OPTIONAL_TEST('Task<T>'),
    'FirstAsync FirstOrDefaultAsync SingleAsync SingleOrDefaultAsync FindAsync',
  ),
  ...membersOfType(OPTIONAL_TEST('Boolean'), 'Any All'),
  ...membersOfType(OPTIONAL_TEST('_'), 'Sum Min Max Average AnyAsync CountAsync'),
  ...membersOfType(
    OPTIONAL_TEST('IEnumerable<T>'),
    'Where OrderBy OrderByDescending ThenBy ThenByDescending TakeWhile SkipWhile DistinctBy Include',
  ),
  ...membersOfType(
    '(..._) => IEnumerable<T>',
    'Skip Take Distinct Reverse Append Prepend AsEnumerable AsQueryable AsNoTracking',
  ),
  ...membersOfType('<R>() => IEnumerable<R>', 'Cast OfType'),
  Select: ['<R>((T) => R) => IEnumerable<R>', '<R>((T, Int32) => R) => IEnumerable<R>'],
  SelectMany: '<R>((T) => IEnumerable<R>) => IEnumerable<R>',
  GroupBy: '<K>((T) => K) => IEnumerable<IGrouping<K, T>>',
  ToDictionary: ['<K>((T) => K) => Dictionary<K, T>', '<K, V>((T) => K, (T) => V) => Dictionary<K, V>'],
  ToList: '() => List<T>',
  ToListAsync: '(..._) => Task<List<T>>',
  ToArray: '() => Array<T>',
  ToHashSet: '() => HashSet<T>',
};

const AWAITABLE: LibraryMembers = {
  ...membersOfType('() => T', 'await GetResult'),
  ...membersOfType('(..._) => Self', 'ConfigureAwait GetAwaiter AsTask WaitAsync'),
  Result: 'T',
};

function subtypes(
  names: string,
  parameters: string,
  base: string,
  members: LibraryMembers = {},
): Record<string, LibraryMembers> {
  return Object.fromEntries(
    names.split(' ').map((name) => [`${name}<${parameters}>: ${base}<${parameters}>`, members]),
  );
}

export const LIBRARY: Library = {
  types: {
    Object: {
      ToString: '() => String',
      GetType: '() => Type',
      GetHashCode: '() => Int32',
      Equals: '(..._) => Boolean',
    },
    ...Object.fromEntries(
      'Boolean Byte Char Int16 Int32 Int64 UInt32 UInt64 Single Double Decimal'
        .split(' ')
        .map((name) => [`${name}: IComparable, IEquatable`, {}]),
    ),
    'String: IEnumerable<Char>, IComparable, IEquatable': {
      ...membersOfType(
        '(..._) => String',
        'Substring Trim TrimStart TrimEnd Replace ToLower ToUpper ToLowerInvariant ToUpperInvariant Format Join Concat',
      ),
      IndexOf: ['(Char, ..._) => Int32', '(String, ..._) => Int32'],
      Contains: ['(Char) => Boolean', '(String) => Boolean', '(String, _) => Boolean'],
      Split: '(..._) => Array<String>',
      Empty: 'String',
      Length: 'Int32',
    },
    CancellationToken: {},
    IComparable: {},
    IEquatable: {},
    'IEnumerator<T>': { Current: 'T', MoveNext: '() => Boolean' },
    'IEnumerable<T>': LINQ,
    ...subtypes(
      'ICollection IReadOnlyCollection IAsyncEnumerable IQueryable IOrderedEnumerable',
      'T',
      'IEnumerable',
    ),
    'IGrouping<K, T>: IEnumerable<T>': { Key: 'K' },
    'DbSet<T>: IQueryable<T>': { Find: '(..._) => T' },
    'IReadOnlyList<T>: IReadOnlyCollection<T>': { [INDEXER]: '(_) => T' },
    'IList<T>: ICollection<T>': {
      Count: 'Int32',
      [INDEXER]: '(_) => T',
      Add: '(T) => void',
      IndexOf: '(T) => Int32',
    },
    'List<T>: IList<T>, IReadOnlyList<T>': {
      ...membersOfType('((T) => _) => _', 'ForEach RemoveAll Exists FindIndex'),
      Find: '((T) => _) => T',
      FindAll: '((T) => _) => Self',
      AsReadOnly: '() => Self',
    },
    'Array<T>: IList<T>, IReadOnlyList<T>': { Length: 'Int32', Empty: '<E>() => Array<E>' },
    ...subtypes(
      'Collection ReadOnlyCollection ObservableCollection ImmutableArray ImmutableList Span ReadOnlySpan',
      'T',
      'IReadOnlyList',
    ),
    ...subtypes('ISet HashSet SortedSet ConcurrentBag LinkedList', 'T', 'ICollection'),
    ...subtypes(
      'Queue Stack ConcurrentQueue ConcurrentStack',
      'T',
      'IEnumerable',
      membersOfType('() => T', 'Peek Pop Dequeue'),
    ),
    'KeyValuePair<K, V>': { Key: 'K', Value: 'V', '()': '[K, V]' },
    'IReadOnlyDictionary<K, V>: IEnumerable<KeyValuePair<K, V>>': {
      ...membersOfType('(..._) => V', `${INDEXER} GetValueOrDefault GetOrAdd`),
      Keys: 'ICollection<K>',
      Values: 'ICollection<V>',
    },
    ...subtypes('IDictionary', 'K, V', 'IReadOnlyDictionary'),
    ...subtypes(
      'Dictionary ConcurrentDictionary SortedDictionary ImmutableDictionary FrozenDictionary',
      'K, V',
      'IDictionary',
    ),
    'Task<T>': { ...AWAITABLE, FromResult: '<R>(R) => Task<R>' },
    'ValueTask<T>': AWAITABLE,
    ...Object.fromEntries(
      ['Lazy', 'AsyncLocal', 'ThreadLocal', 'Nullable', 'IOptions', 'IOptionsSnapshot'].map((name) => [
        `${name}<T>`,
        { Value: 'T' },
      ]),
    ),
    'IOptionsMonitor<T>': { CurrentValue: 'T' },
    IServiceProvider: membersOfType('<T>(..._) => T', 'GetService GetRequiredService'),
    IServiceCollection: membersOfType(
      '(..._) => Self',
      'AddSingleton AddScoped AddTransient AddOptions AddLogging Configure',
    ),
    IHostApplicationBuilder: { Services: 'IServiceCollection' },
    'WebApplicationBuilder: IHostApplicationBuilder': { Build: '() => WebApplication' },
    'WebApplication: IEndpointRouteBuilder, IApplicationBuilder, IHost': {
      CreateBuilder: '(..._) => WebApplicationBuilder',
      Services: 'IServiceProvider',
    },
    IEndpointRouteBuilder: { MapGroup: '(_) => RouteGroupBuilder', ServiceProvider: 'IServiceProvider' },
    'RouteGroupBuilder: IEndpointRouteBuilder, IEndpointConventionBuilder': membersOfType(
      '(..._) => Self',
      'WithTags RequireAuthorization',
    ),
  },
};
