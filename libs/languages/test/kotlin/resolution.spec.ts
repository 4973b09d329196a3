import { analyse, checkResolution } from '../../../resolve/test/fixture';

test('calls go by the receiver, through properties, results and companions', () =>
  checkResolution(`
#=== shop/Services.kt
package shop
class Orders(val owner: Users) {
  fun save() {}
  companion object { fun open() = Orders(Users) }
}
object Users { fun save() {} }
#=== web/Checkout.kt
package web
import shop.Orders as Store
class Checkout(private val store: Store?, plain: Store) {
  val lazyStore by lazy { Store.open() }
  //                            ^ calls shop/Services.kt:Orders.Companion.open
  init { plain.save() }
  //           ^ calls shop/Services.kt:Orders.save
  fun run(file: java.io.File) {
    store?.owner!!.save()
    //             ^ calls shop/Services.kt:Users.save
    lazyStore.save()
    //        ^ calls shop/Services.kt:Orders.save
    println("$store")
    //        ^ reads web/Checkout.kt:Checkout.store
    file.save()
    //   ^ external
  }
}
`));

test('lambdas get their parameters and receivers from the function they are passed to', () =>
  checkResolution(`
#=== Model.kt
class Pet { fun feed() {} }
class Page { fun feed() {} }
fun page(title: String = "", before: Pet.() -> Unit = {}, fill: Page.() -> Unit) = Page()
fun <T> make(fill: T.() -> Unit) {}
#=== Use.kt
class Use {
  fun feed() {}
  fun f(pets: List<Pet>, byName: Map<String, Pet>) {
    pets.filter { true }.forEach { it.feed() }
    //                                ^ calls Model.kt:Pet.feed
    Pet().apply { feed() }
    //            ^ calls Model.kt:Pet.feed
    page { feed() }
    //     ^ calls Model.kt:Page.feed
    page("a") { this@Use.feed() }
    //                   ^ calls Use.kt:Use.feed
    make<Pet> { feed() }
    //          ^ calls Model.kt:Pet.feed
    Pet().let { feed() }
    //          ^ calls Use.kt:Use.feed
    for ((_, pet) in byName) pet.feed()
    //                           ^ calls Model.kt:Pet.feed
  }
}
`));

test('extension, infix and operator functions are called', () =>
  checkResolution(`
#=== a/Money.kt
package a
class Money { operator fun plus(other: Money) = this; fun round() {} }
infix fun Money.per(unit: String) = round()
//                                  ^ calls a/Money.kt:Money.round
fun String.money() = Money()
fun Int.money() = Money()
#=== b/Hidden.kt
package b
fun String.money() = 0
#=== c/Use.kt
package c
import a.*
fun f() {
  "1".money() per "day"
  //  ^ calls a/Money.kt:money
  //          ^ calls a/Money.kt:per
  (1.money() + 2.money()).round()
  // ^ calls a/Money.kt:money#2
  //                      ^ calls a/Money.kt:Money.round
}
`));

test('smart casts narrow a name in branches and after an early return', () =>
  checkResolution(`
#=== Shapes.kt
sealed interface Shape
class Disc : Shape { fun area() = 1 }
class Tile : Shape { fun area() = 2 }
fun Shape.twice() = when (this) {
  is Tile -> area()
  //         ^ calls Shapes.kt:Tile.area
  else -> 0
}
fun f(shape: Shape) {
  when (shape) {
    is Disc if shape.area() > 0 -> 1
    //               ^ calls Shapes.kt:Disc.area
    is Tile -> shape.area()
    //               ^ calls Shapes.kt:Tile.area
  }
  if (shape !is Disc) return
  shape.area()
  //    ^ calls Shapes.kt:Disc.area
}
`));

test('overloads, overrides and private functions stay apart', () =>
  checkResolution(`
#=== Job.kt
interface Job { val size: Int; fun run(times: Int = 1); fun run(name: String) }
private fun helper() {}
#=== Task.kt
class Task : Job {
  override val size = 1
  //           ^ overrides Job.kt:Job.size
  override fun run(name: String) = run(times = 2)
  //           ^ overrides Job.kt:Job.run#2
  //                               ^ calls Task.kt:Task.run#2
  override fun run(times: Int) = helper()
  //                             ^ calls Task.kt:helper
}
private fun helper() {}
fun f(task: Task) = task.run()
//                       ^ calls Job.kt:Job.run
`));

test('Kotlin and Java see each other', () =>
  checkResolution(`
#=== app/Legacy.java
package app;
public class Legacy {
  public Modern getPeer() { return null; }
  void f(Modern modern) {
    modern.getLegacy().getPeer();
    //     ^ reads app/Modern.kt:Modern.legacy
    //                 ^ calls app/Legacy.java:Legacy.getPeer
    modern.add(this);
    //     ^ calls app/Modern.kt:Modern.add#2
    ModernKt.start();
    //       ^ calls app/Modern.kt:start
  }
}
#=== app/Modern.kt
package app
class Modern(val legacy: Legacy) {
  fun add(other: Modern) {}
  fun add(other: Any) {}
  fun go() = legacy.peer.go()
  //                ^ calls app/Legacy.java:Legacy.getPeer
  //                     ^ calls app/Modern.kt:Modern.go
}
fun start() {}
`));

test('declarations that the grammar misreads keep their names, lines and documentation', async () => {
  const { 'A.kt': file } = await analyse(`
#=== A.kt
annotation class Tag
/** Finds one. */
@Suppress("secret")
fun find(@Tag id: String = "secret", where: Int) {
  where?.let { }
}
@Tag
@Tag
open class Service {
  val size: Int
    @Tag
    get() = 7
}
class Spec
private constructor(val key: String = "secret") : Base("secret") {
  enum class E { A { override fun f() {} }, B; abstract fun f() }
}
const val KEY = "secret"
fun <
  A,
> wide() {}
`);
  expect(file.warnings).toEqual([]);
  expect(
    file.symbols.map(({ kind, key, signature, startLine }) => [startLine, kind, key, signature]),
  ).toEqual([
    [1, 'decorator', 'Tag', 'annotation class Tag'],
    [4, 'function', 'find', 'fun find(id: String, where: Int)'],
    [9, 'class', 'Service', 'open class Service'],
    [10, 'property', 'Service.size', 'val size: Int'],
    [14, 'class', 'Spec', 'class Spec private constructor(val key: String) : Base'],
    [15, 'property', 'Spec.key', 'val key: String'],
    [16, 'enum', 'Spec.E', 'enum class E'],
    [16, 'constant', 'Spec.E.A', 'A'],
    [16, 'method', 'Spec.E.A.f', 'override fun f()'],
    [16, 'constant', 'Spec.E.B', 'B'],
    [16, 'method', 'Spec.E.f', 'abstract fun f()'],
    [18, 'constant', 'KEY', 'const val KEY'],
    [19, 'function', 'wide', 'fun < A, > wide()'],
  ]);
  expect(file.symbols[1].doc).toBe('Finds one.');
});

test.each([
  ['src/jvmTest/kotlin/CartSpec.kt', '', true],
  ['checks/Cart.kt', '@Test fun `adds one`() {}', true],
  ['src/main/kotlin/FileSpec.kt', '', false],
])('%s with "%s" holds tests: %s', async (path, member, expected) => {
  expect((await analyse(`#=== ${path}\nclass A {\n${member}\n}`))[path].holdsTests).toBe(expected);
});

test('an object is a value, and a call passes over what cannot take it', () =>
  checkResolution(`
#=== Tables.kt
open class Table { fun key() = Key() }

class Key { companion object }
fun Key.size() {}
@Deprecated("", level = DeprecationLevel.HIDDEN) fun Key.size() {}
fun Table.rows() {}
fun Table.date(name: String) = 1
fun Table.check(ok: Boolean) {}
fun Key.Companion.random() {}
#=== Users.kt
import kotlin.test.check
object Users : Table() {
  val date = date("joined")
  //         ^ calls Tables.kt:date
  val key = key()
  //        ^ calls Tables.kt:Table.key
  fun f() = check(true, "message")
  //        ^ external
}
fun g() {
  Users.rows()
  //    ^ calls Tables.kt:rows
  Users.key.size()
  //        ^ calls Tables.kt:size
  Key.random()
  //  ^ calls Tables.kt:random
}
`));

test('among extensions the arguments decide, then the receiver, within the same module', () =>
  checkResolution(`
#=== a/src/main/kotlin/Parse.kt
open class Command
class Mock : Command()
fun Command.parse(words: List<String>) {}
fun <T : Mock> T.parse(line: String) {}
fun Command.name() {}
fun Mock.name() {}
fun f(mock: Mock) {
  mock.parse("a")
  //   ^ calls a/src/main/kotlin/Parse.kt:parse#2
  mock.parse(listOf("a"))
  //   ^ calls a/src/main/kotlin/Parse.kt:parse
  mock.name()
  //   ^ calls a/src/main/kotlin/Parse.kt:name#2
}
#=== b/src/main/kotlin/Other.kt
internal fun Mock.name() {}
`));

test('a reference picks the overload whose function type has its arity', () =>
  checkResolution(`
#=== Beans.kt
class Clock
class Alarm(val clock: Clock)
fun <R> bean(make: () -> R) {}
fun <R, A> bean(make: (A) -> R) {}
fun f(make: (Clock) -> Alarm) {
  bean(::Clock)
//^ calls Beans.kt:bean
  bean(::Alarm)
//^ calls Beans.kt:bean#2
  bean(make)
//^ calls Beans.kt:bean#2
}
`));
