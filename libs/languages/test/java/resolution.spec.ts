import { analyse, checkResolution, importsOf } from '../../../resolve/test/fixture';

test('a call goes to the service that the receiver is declared as', () =>
  checkResolution(`
#=== shop/Orders.java
package shop;
public class Orders { public void save() {} }
#=== shop/Users.java
package shop;
public class Users { public void save() {} }
#=== shop/Checkout.java
package shop;
class Checkout {
  private Orders store;
  void run(Users store, java.io.File file, Missing missing) {
    store.save();
    //    ^ calls shop/Users.java:Users.save via receiver
    this.store.save();
    //         ^ calls shop/Orders.java:Orders.save
    var made = new Orders();
    //             ^ calls shop/Orders.java:Orders
    made.save();
    //   ^ calls shop/Orders.java:Orders.save
    file.save();
    //   ^ external
    file.wrap(made).save();
    //              ^ unbound
  }
}
`));

test('overloads are separate symbols, chosen by number and type of arguments', () =>
  checkResolution(`
#=== Log.java
class Log {
  void put(String a, String b) { put(a, b, 0); }
  //                             ^ calls Log.java:Log.put#2
  void put(String a, String b, int level) {}
  void add(long n) {}
  void add(Object o) {}
  void add(Object[] many) {}
  void tag(char c) {}
  void tag(String s) {}
  void all(String... names) {}
  void all(String name) {}
  void use(int[] numbers, String[] names, Integer boxed) {
    add(1);
//  ^ calls Log.java:Log.add
    add(boxed);
//  ^ calls Log.java:Log.add#2
    add(numbers);
//  ^ calls Log.java:Log.add#2
    add(names);
//  ^ calls Log.java:Log.add#3
    tag(null);
//  ^ calls Log.java:Log.tag#2
    all("a");
//  ^ calls Log.java:Log.all#2
    all("a", "b");
//  ^ calls Log.java:Log.all
  }
}
`));

const PACKAGES = `
#=== src/main/java/a/Clock.java
package a;
public class Clock { public static void tick() {} public static final int HZ = 1; public static class Face {} }
#=== src/main/java/a/Unused.java
package a;
public class Unused {}
#=== src/main/java/b/Clock.java
package b;
public class Clock { public static void tick() {} }
#=== src/main/java/b/Named.java
package b;
import a.Clock;
class Named { void f() { Clock.tick(); } }
//                             ^ calls src/main/java/a/Clock.java:Clock.tick via import
#=== src/main/java/b/Neighbour.java
package b;
import a.*;
class Neighbour { void f() { Clock.tick(); } }
//                                 ^ calls src/main/java/b/Clock.java:Clock.tick
#=== src/main/java/b/Outside.java
package b;
import java.time.Clock;
class Outside { void f() { Clock.tick(); } }
//                               ^ external
#=== src/main/java/c/Statics.java
package c;
import static a.Clock.tick;
import static a.Clock.*;
class Statics {
  int f(Face face) {
  //    ^ type src/main/java/a/Clock.java:Clock.Face
    tick();
//  ^ calls src/main/java/a/Clock.java:Clock.tick
    b.Clock.tick();
    //      ^ calls src/main/java/b/Clock.java:Clock.tick
    return HZ;
    //     ^ reads src/main/java/a/Clock.java:Clock.HZ
  }
}
`;

test('a named import beats a neighbour, which beats a wildcard', () => checkResolution(PACKAGES));

test('a file depends on the neighbours it uses, not on a whole package', async () => {
  expect(await importsOf('src/main/java/b/Neighbour.java', PACKAGES)).toEqual([
    'src/main/java/b/Clock.java (use)',
  ]);
  expect(await importsOf('src/main/java/b/Outside.java', PACKAGES)).toEqual([]);
});

test('a class declared in two build modules is the one in the same module', () =>
  checkResolution(`
#=== one/src/main/java/app/Config.java
package app;
class Config { static void load() {} }
#=== two/src/main/java/app/Config.java
package app;
class Config { static void load() {} }
#=== two/src/test/java/app/ConfigTest.java
package app;
class ConfigTest { void f() { Config.load(); } }
//                                   ^ calls two/src/main/java/app/Config.java:Config.load
`));

test('types flow through generic bases, collections, lambdas and patterns', () =>
  checkResolution(`
#=== User.java
class User { String name() { return ""; } }
#=== Pet.java
class Pet { String name() { return ""; } }
#=== Repo.java
abstract class Repo<T> { T last; java.util.List<T> all() { return null; } static <B> B bean(Class<B> type) { return null; } }
#=== Users.java
import java.util.function.Consumer;
class Users extends Repo<User> {
  void f(Object any) {
    last.name();
    //   ^ calls User.java:User.name
    for (var user : all()) user.name();
    //                          ^ calls User.java:User.name
    all().stream().filter(u -> u.name() == null);
    //                           ^ calls User.java:User.name
    all().stream().map(u -> new Pet()).findFirst().get().name();
    //                                                   ^ calls Pet.java:Pet.name
    bean(Pet.class).name();
    //              ^ calls Pet.java:Pet.name
    if (any instanceof Pet pet) pet.name();
    //                              ^ calls Pet.java:Pet.name
    Consumer<Pet> feed = p -> p.name();
    //                          ^ calls Pet.java:Pet.name
    all().forEach(User::name);
    //                  ^ value User.java:User.name
  }
}
`));

test('implementations, anonymous ones too, override the matching overload', () =>
  checkResolution(`
#=== Sink.java
interface Sink<T> { void take(T item); void take(T item, int count); }
#=== Base.java
class Base { Base() {} Base(int size) {} void close() {} }
#=== Bin.java
class Bin extends Base implements Sink<String> {
//                ^ extends Base.java:Base
//                                ^ implements Sink.java:Sink
  Bin() { super(1); }
  //      ^ calls Base.java:Base, Base.java:Base.Base#2
  public void take(String item, int count) {}
  //          ^ overrides Sink.java:Sink.take#2
  void close() { super.close(); }
  //                   ^ calls Base.java:Base.close
  Sink<Bin> other = new Sink<Bin>() {
    public void take(Bin item) { close(); }
    //          ^ overrides Sink.java:Sink.take
    //                           ^ calls Bin.java:Bin.close
  };
}
`));

test('fields, enum constants and generated accessors are used', () =>
  checkResolution(`
#=== Kind.java
enum Kind { BIG; int size() { return 0; } }
#=== Box.java
record Box(Kind kind) {}
#=== Crate.java
import lombok.Data;
@Data class Crate { private Box box; }
#=== Use.java
class Use {
  int size;
  int size(Crate crate) {
    size++;
//  ^ writes Use.java:Use.size
    switch (crate.getBox().kind()) {
    //            ^ calls Crate.java:Crate.box
    //                     ^ calls Box.java:Box.kind
      case BIG: return Kind.valueOf("BIG").size();
      //   ^ reads Kind.java:Kind.BIG
      //                                   ^ calls Kind.java:Kind.size
    }
  }
}
`));

test('symbols carry headers and documentation, and no values', async () => {
  const { 'A.java': file } = await analyse(`
#=== A.java
/** Holds things. */
@Table("secret")
public class A<T> extends B {
  public static final String KEY = "secret", OTHER = "secret";
  private int count = 7;
  /** Finds one. */
  @Deprecated
  protected T find(@Named("secret") String id, int... more) throws Failure {
    return null;
  }
  @interface Tag { String value() default "secret"; }
}
`);
  expect(file.symbols.map(({ kind, key, signature, exported }) => [kind, key, signature, exported])).toEqual([
    ['class', 'A', 'public class A<T> extends B', true],
    ['constant', 'A.KEY', 'public static final String KEY', true],
    ['constant', 'A.OTHER', 'public static final String OTHER', true],
    ['property', 'A.count', 'private int count', false],
    ['method', 'A.find', 'protected T find(String id, int... more) throws Failure', true],
    ['decorator', 'A.Tag', '@interface Tag', false],
    ['method', 'A.Tag.value', 'String value()', true],
  ]);
  expect(file.symbols[4]).toMatchObject({ doc: 'Finds one.', startLine: 7, endLine: 10 });
});

test.each([
  ['src/test/java/CartTest.java', '', true],
  ['src/test/java/CartIT.java', '', true],
  ['checks/Cart.java', '@Test void adds() {}', true],
  ['src/main/java/LoadTest.java', '', false],
  ['src/test/java/Contest.java', '', false],
])('%s with "%s" holds tests: %s', async (path, member, expected) => {
  expect((await analyse(`#=== ${path}\nclass A { ${member} }`))[path].holdsTests).toBe(expected);
});

test('a broken method costs a warning, and a NUL in a string nothing', async () => {
  const files = await analyse(`
#=== A.java
class A { void a() { int = ); } void b() {} }
#=== B.java
class B { String s = "\0"; void b() {} }
`);
  expect(files['A.java'].warnings).toEqual([expect.stringContaining('line 1')]);
  expect(files['A.java'].symbols.map(({ key }) => key)).toContain('A.b');
  expect(files['B.java'].warnings).toEqual([]);
});
