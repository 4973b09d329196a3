import { analyse, checkResolution, importsOf } from '../../../resolve/test/fixture';

const PACKAGE = `
#=== Package.swift
let package = Package(name: "Shop", targets: [
  .target(name: "Billing", path: "Modules/Money"),
  .target(name: "Shipping"),
  .executableTarget(name: "App", dependencies: [.target(name: "Billing")]),
])
#=== Modules/Money/Rate.swift
public func rate() {}
#=== Modules/Money/Unused.swift
public func unused() {}
#=== Sources/Shipping/Rate.swift
public func rate() {}
#=== Sources/App/Helper.swift
func helper() {}
private func tidy() {}
#=== Sources/App/Tidy.swift
func tidy() {}
#=== Sources/App/Run.swift
import Billing
func run() {
  rate()
  // ^ calls Modules/Money/Rate.swift:rate via import
  helper()
  // ^ calls Sources/App/Helper.swift:helper via scope
  tidy()
  // ^ calls Sources/App/Tidy.swift:tidy
}
`;

test('targets are modules, whose files need no import of each other', () => checkResolution(PACKAGE));

test('a file depends on the files whose symbols it uses', async () => {
  expect(await importsOf('Sources/App/Run.swift', PACKAGE)).toEqual([
    'Modules/Money/Rate.swift (use)',
    'Sources/App/Helper.swift (use)',
    'Sources/App/Tidy.swift (use)',
  ]);
});

test('overloads go by labels, types and trailing closures', () =>
  checkResolution(`
#=== Store.swift
protocol Decoder { func decode() }
struct Item { func ship() {}; static func spare() -> Item { Item() } }
class Store {
  init(name: String) {}
  init(id: Int) {}
  func find(id: Int) {}
  func find(name: String) {}
  func add(_ item: Item) {}
  func add(_ name: String) {}
  func load(using: Decoder? = nil, progress: ((Int) -> Void)? = nil, then done: (Item) -> Void) {}
  func stock(from make: () -> Item) {}
}
#=== use.swift
func use() {
  let store = Store(id: 1)
  //          ^ calls Store.swift:Store, Store.swift:Store.init#2
  store.find(name: "a")
  //    ^ calls Store.swift:Store.find#2
  store.add(Item())
  //    ^ calls Store.swift:Store.add
  store.stock(from: { .spare() })
  //                   ^ calls Store.swift:Item.spare
  store.load { $0.ship() }
  //              ^ calls Store.swift:Item.ship
}
`));

test('extensions, protocols, optionals, patterns and implicit members', () =>
  checkResolution(`
#=== Model.swift
protocol Shape { func area() -> Int }
struct Square {
#if DEBUG
  static func unit() -> Square { Square() }
#endif
}
struct Decoy { func area() -> Int { 0 }; static func unit() -> Decoy { Decoy() } }
enum Slot { case filled(Square), empty }
#=== Extensions.swift
extension Square: Shape {
  func area() -> Int { 1 }
  //   ^ overrides Model.swift:Shape.area
}
extension Shape { func draw(over other: Square) {} }
extension String { func slug() -> String { self } }
#=== use.swift
func use(shape: any Shape, maybe: Square?, slot: Slot, all: [Square], name: String) {
  _ = 1 + shape.area()
  //            ^ calls Model.swift:Shape.area
  guard let square = maybe else { return }
  square.draw(over: .unit())
  //     ^ calls Extensions.swift:Shape.draw
  //                 ^ calls Model.swift:Square.unit
  if case let .filled(inner) = slot { inner.area() }
  //                                        ^ calls Extensions.swift:Square.area
  for item in all { item.area() }
  //                     ^ calls Extensions.swift:Square.area
  name.lowercased().slug()
  //                ^ calls Extensions.swift:String.slug
  Substitute().slug()
  //           ^ unbound
  Bundle.load().slug()
  //            ^ unbound
}
`));

test("an external type's own initialisers are not taken for those that an extension adds", () =>
  checkResolution(`
#=== Hex.swift
struct Key {}
extension Data {
  init(hex: String) {}
  init(_ key: Key) {}
}
#=== use.swift
func use(text: String) async throws {
  _ = Data(text.utf8).self // init
  //                          ^ external
  if let data = try? await Data(Key()) {}
  //                       ^ calls Hex.swift:Data.init#2
}
`));

test('a property wrapper is constructed, and a test case has what extends its base', () =>
  checkResolution(`
#=== Support.swift
@propertyWrapper struct Flag { init(help: String) {} }
extension XCTest { func check() {} }
#=== RunTests.swift
class RunTests: XCTestCase {
  @Flag(help: "Says more") var verbose: Bool
  // ^ calls Support.swift:Flag
  func testRun() { check() }
  //               ^ calls Support.swift:XCTest.check
}
`));

test('overloads go by being awaited, and by the conditions of their extensions', () =>
  checkResolution(`
#=== Wrapper.swift
struct Wrapper<Base> {
  func load() {}
  func load() async {}
}
enum Outer { struct Box<T> { let size: Int; func open() {} } }
extension Wrapper where Base: Button { func show() {} }
extension Wrapper where Base: Label { func show() {} }
#=== use.swift
func use(label: Wrapper<Label>) {
  label.show()
  //    ^ calls Wrapper.swift:Wrapper.show#2
  label.load()
  //    ^ calls Wrapper.swift:Wrapper.load
  Outer.Box<Int>(size: 1).open()
  //                      ^ calls Wrapper.swift:Outer.Box.open
  Task { await label.load() }
  //                 ^ calls Wrapper.swift:Wrapper.load#2
}
`));

test('signatures hold no values, and tests are recognised', async () => {
  const files = await analyse(`
#=== Client.swift
enum Key: String { case live = "hunter2" }
public struct Client {
  static let token: String = "hunter2"
  /// Sends it.
  @discardableResult public func send(key: String = "hunter2", _ tries: Int = 42) -> Int { 42 }
}
#=== Checks.swift
import Testing
@Test func sends() {}
`);
  const { symbols, holdsTests } = files['Client.swift'];
  expect(symbols.map(({ signature }) => signature)).toEqual([
    'enum Key: String',
    'case live',
    'public struct Client',
    'static let token: String',
    'public func send(key: String, _ tries: Int) -> Int',
  ]);
  expect(symbols.at(-1)?.doc).toBe('Sends it.');
  expect([holdsTests, files['Checks.swift'].holdsTests]).toEqual([false, true]);
});
