import type { Library } from '@seismo/facts/language';

const TEST = '((Element) => _) => Bool';
const TRANSFORM = '<R>((Element) => R) => Array<R>';

/** `next` is a sequence's element, and `case.0` the first value of an enum's case. */
export const SWIFT_LIBRARY: Library = {
  types: {
    // An optional is read as the type that it wraps, so every type has these two.
    Any: { map: '<R>((Self) => R) => R', flatMap: '<R>((Self) => R) => R' },
    'Sequence<Element>': {
      next: '() => Element',
      map: TRANSFORM,
      compactMap: TRANSFORM,
      flatMap: '<R>((Element) => R) => R',
      forEach: '((Element) => _) => Void',
      filter: '((Element) => _) => Array<Element>',
      sorted: ['() => Array<Element>', '((Element, Element) => _) => Array<Element>'],
      reversed: '() => Array<Element>',
      enumerated: '() => Array<[Int, Element]>',
      reduce: '<R>(R, (R, Element) => _) => R',
      contains: ['(Element) => Bool', TEST],
      allSatisfy: TEST,
      joined: '(..._) => String',
      lazy: 'Self',
    },
    'Collection<Element>: Sequence<Element>': {
      first: ['Element', '((Element) => _) => Element'],
      last: ['Element', '((Element) => _) => Element'],
      firstIndex: '((Element) => _) => Int',
      subscript: '(..._) => Element',
      dropFirst: '(..._) => Self',
      dropLast: '(..._) => Self',
      count: 'Int',
      isEmpty: 'Bool',
    },
    'RandomAccessCollection<Element>: BidirectionalCollection<Element>': {},
    // Their names do not show that they are types.
    URL: { appendingPathComponent: '(..._) => URL' },
    UUID: {},
    XCTest: {},
    'XCTestCase: XCTest': {},
    'BidirectionalCollection<Element>: Collection<Element>': {},
    'Array<Element>: RandomAccessCollection<Element>': {
      append: '(Element) => Void',
      removeFirst: '() => Element',
      removeLast: '() => Element',
      popLast: '() => Element',
    },
    'Range<Element>: Collection<Element>': {},
    'ClosedRange<Element>: Collection<Element>': {},
    'Set<Element>: Collection<Element>': { insert: '(Element) => Void' },
    'Dictionary<Key, Value>: Collection<[Key, Value]>': {
      subscript: '(Key, ..._) => Value',
      removeValue: '(Key) => Value',
      keys: 'Array<Key>',
      values: 'Array<Value>',
    },
    'StringProtocol: BidirectionalCollection<Character>': {
      lowercased: '() => String',
      uppercased: '() => String',
      trimmingCharacters: '(_) => String',
      replacingOccurrences: '(..._) => String',
      split: '(..._) => Array<Substring>',
      components: '(_) => Array<String>',
    },
    'String: StringProtocol': {},
    'Substring: StringProtocol': {},
    'Result<Success, Failure>': {
      'success.0': 'Success',
      'failure.0': 'Failure',
      success: '(Success) => Self',
      failure: '(Failure) => Self',
      get: '() => Success',
      map: '<R>((Success) => R) => Result<R, Failure>',
      mapError: '<R>((Failure) => R) => Result<Success, R>',
    },
  },
  functions: { XCTUnwrap: '<T>(T, ..._) => T' },
};
