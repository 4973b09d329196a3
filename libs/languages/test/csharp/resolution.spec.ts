import { analyse, checkResolution, importsOf } from '../../../resolve/test/fixture';

test('static, instance and null-conditional calls go by the receiver', () =>
  checkResolution(`
#=== Services.cs
namespace Shop;
class Orders { public static Orders Open() => new(); public void Save() {} public Users Owner { get; set; } }
class Users { public void Save() {} }
#=== Checkout.cs
namespace Shop.Web;
class Checkout(Users users) {
  async Task Run(Orders? orders, Task<Orders> later, Stream stream) {
    Orders.Open();
    //     ^ calls Services.cs:Orders.Open
    users.Save();
    //    ^ calls Services.cs:Users.Save via receiver
    orders?.Save();
    //      ^ calls Services.cs:Orders.Save
    orders?.Owner?.Save();
    //             ^ calls Services.cs:Users.Save
    (await later.ConfigureAwait(false)).Save();
    //                                  ^ calls Services.cs:Orders.Save
    global::Shop.Orders.Open().Owner!.Save();
    //                                ^ calls Services.cs:Users.Save
    stream.Save();
    //     ^ external
  }
}
`));

test('a method that calls its longer overload does not call itself', () =>
  checkResolution(`
#=== Log.cs
class Log {
  void Put(string a, string b) => Put(a, b, 0);
  //                              ^ calls Log.cs:Log.Put#2
  void Put(string a, string b, int level, bool flush = false) {}
  void Add(int n) {}
  void Add(params string[] texts) {}
  void Use() {
    Add("a", "b");
//  ^ calls Log.cs:Log.Add#2
    Put(level: 1, b: "b", a: "a");
//  ^ calls Log.cs:Log.Put#2
  }
}
`));

test('a partial class is one type, with the members and bases of every part', () =>
  checkResolution(`
#=== Base.cs
namespace Lib { class Base { public virtual void Close() {} } }
#=== Form.cs
partial class Form {
  void Show() { Draw(); Close(); Size(); }
  //            ^ calls Form.Designer.cs:Form.Draw
  //                    ^ calls Base.cs:Base.Close
  //                             ^ calls Form.cs:Form.Size
}
partial class Form { void Size() {} }
#=== Form.Designer.cs
using Lib;
partial class Form : Base { void Draw() {} }
#=== Decoy.cs
class Canvas { public void Draw() {} public void Size() {} }
`));

const PROJECTS = `
#=== Core/Core.csproj
<Project />
#=== Core/Clock.cs
namespace Core.Time;
public static class Clock { public static void Tick() {} }
#=== Core/Unused.cs
namespace Core.Time;
public class Unused {}
#=== Other/Other.csproj
<Project><ItemGroup><Using Include="Nothing" /></ItemGroup>
#=== Other/Clock.cs
namespace Core.Time;
public static class Clock { public static void Tick() {} }
#=== App/App.csproj
<Project><ItemGroup><ProjectReference Include="..\\Core\\Core.csproj" /><Using Include="Core.Time" /></ItemGroup></Project>
#=== App/Usings.cs
global using Timer = Core.Time.Clock;
#=== App/Program.cs
using static Core.Time.Clock;
Clock.Tick();
//    ^ calls Core/Clock.cs:Clock.Tick
Timer.Tick();
//    ^ calls Core/Clock.cs:Clock.Tick
Tick();
#=== App/Quiet.cs
using Core.Time;
class Quiet {}
#=== Lone/Lone.csproj
<Project />
#=== Lone/Job.cs
class Job { void Run() => Timer.Tick(); }
//                              ^ external
`;

test('global usings and references hold within their project', () => checkResolution(PROJECTS));

test('a using depends on the files whose symbols are used', async () => {
  expect(await importsOf('App/Program.cs', PROJECTS)).toEqual(['Core/Clock.cs (import)']);
  expect(await importsOf('App/Quiet.cs', PROJECTS)).toEqual([]);
});

test('extension methods are found in scope, after members', () =>
  checkResolution(`
#=== Cart.cs
class Cart { public void Add(int n) {} public string Label { get; set; } }
#=== Extensions.cs
namespace Tools;
static class Extensions {
  public static void Add(this Cart cart, int n) {}
  public static void Add(this Cart cart, string a, string b) {}
  public static Cart Parse(this string text) => new();
  public static void Label(this Cart cart, string text) {}
  public static void Dump<T>(this T value) {}
  extension(Cart cart) { public void Empty() => cart.Add(0); }
  //                                                 ^ calls Cart.cs:Cart.Add
}
#=== Hidden.cs
namespace Unseen;
static class Hidden { public static void Parse(this string text) {} }
#=== Use.cs
using Tools;
class Use {
  void F(Cart cart, Uri uri) {
    cart.Add(1);
    //   ^ calls Cart.cs:Cart.Add
    cart.Add("a", "b");
    //   ^ calls Extensions.cs:Extensions.Add#2
    cart.Label("a");
    //   ^ calls Extensions.cs:Extensions.Label
    Extensions.Add(cart, 1);
    //         ^ calls Extensions.cs:Extensions.Add
    "a".Parse().Empty();
    //  ^ calls Extensions.cs:Extensions.Parse
    //          ^ calls Extensions.cs:Extensions.Empty
    uri.Host.Dump();
    //       ^ calls Extensions.cs:Extensions.Dump
    uri.Host.Parse();
    //       ^ unbound
  }
}
`));

test('types flow through LINQ, patterns, indexers, tuples and target-typed new', () =>
  checkResolution(`
#=== Pet.cs
class Pet { public int Age { get; set; } public void Feed() {} }
#=== Box.cs
class Box { public void Feed() {} }
#=== BoxOfT.cs
class Box<T> { public T this[int i] => default; }
#=== Use.cs
class Use {
  public Pet Pet { get; } = new Pet();
  //                            ^ calls Pet.cs:Pet
  void F(List<Pet> pets, Dictionary<string, Pet> byName, Box<Pet> box, object any, (int, Pet) pair) {
    pets.Where(p => p.Age > 1).First().Feed();
    //                ^ reads Pet.cs:Pet.Age
    //                                 ^ calls Pet.cs:Pet.Feed
    foreach (var (name, pet) in byName) pet.Feed();
    //                                      ^ calls Pet.cs:Pet.Feed
    if (byName.TryGetValue("a", out var found)) found.Feed();
    //                                                ^ calls Pet.cs:Pet.Feed
    box[0].Feed();
    //     ^ calls Pet.cs:Pet.Feed
    if (any is Box { } plain) plain.Feed();
    //                              ^ calls Box.cs:Box.Feed
    var (_, second) = pair; second.Feed();
    //                             ^ calls Pet.cs:Pet.Feed
    Pet made =
      new() { Age = 1 };
//    ^ calls Pet.cs:Pet
    //        ^ writes Pet.cs:Pet.Age
    Action feed = Pet.Feed;
    //                ^ value Pet.cs:Pet.Feed
  }
}
`));

test('members implement interfaces and override bases, but hiding is no override', () =>
  checkResolution(`
#=== Types.cs
interface IJob { void Run(); int Size { get; } void Stop(); }
class Base { public Base(int n) {} public virtual void Log() {} public void Plain() {} }
#=== Job.cs
class Job : Base, IJob {
//          ^ extends Types.cs:Base
//                ^ implements Types.cs:IJob
  Job() : base(1) {}
  //      ^ calls Types.cs:Base, Types.cs:Base.Base
  public void Run() {}
  //          ^ overrides Types.cs:IJob.Run
  public int Size => 1;
  //         ^ overrides Types.cs:IJob.Size
  public void Stop() {}
  //          ^ external
  void IJob.Stop() => Stop();
  //        ^ overrides Types.cs:IJob.Stop
  //                  ^ calls Job.cs:Job.Stop
  public override void Log() {}
  //                   ^ overrides Types.cs:Base.Log
  public new void Plain() {}
  //              ^ external
}
`));

test('symbols carry headers and documentation, and no values', async () => {
  const { 'A.cs': file } = await analyse(`
#=== A.cs
namespace N;
[Table("secret")]
public record A(string Id = "secret") : B("secret") {
  const string Key = "secret";
  public int Count { get; } = 7;
  /// <summary>Finds an <see cref="A"/>.</summary>
  /// <param name="size">How many.</param>
  [Obsolete("secret")]
  public T Find<T>([Tag("secret")] int size = 7) => default;
#if DEBUG
  internal event Action Changed;
#endif
}
enum E { One = 7 }
delegate void D(int n);
`);
  expect(file.symbols.map(({ kind, key, signature }) => [kind, key, signature])).toEqual([
    ['class', 'A', 'public record A(string Id) : B'],
    ['property', 'A.Id', 'string Id'],
    ['constant', 'A.Key', 'const string Key'],
    ['property', 'A.Count', 'public int Count'],
    ['method', 'A.Find', 'public T Find<T>(int size)'],
    ['property', 'A.Changed', 'internal event Action Changed'],
    ['enum', 'E', 'enum E'],
    ['constant', 'E.One', 'One'],
    ['type', 'D', 'delegate void D(int n)'],
  ]);
  expect(file.symbols[4].doc).toBe('Finds an A.\nsize: How many.');
});

test.each([
  ['Shop/CartTests.cs', '', true],
  ['Shop/Adding.cs', '[Fact] void Adds() {}', true],
  ['Shop/Adding.cs', '[NUnit.Framework.TestCase(1)] void Adds(int n) {}', true],
  ['Shop/SpeedTest.cs', '', false],
])('%s with "%s" holds tests: %s', async (path, member, expected) => {
  expect((await analyse(`#=== ${path}\nclass A { ${member} }`))[path].holdsTests).toBe(expected);
});

test('new() takes its type from what it is assigned or passed to', () =>
  checkResolution(`
#=== Types.cs
class Pet {}
class Home { public Home(Pet pet) {} }
#=== Use.cs
class Use {
  Home home;
  void Take(Pet pet) {}
  void F() {
    home = new(
    //     ^ calls Types.cs:Home, Types.cs:Home.Home
      new());
//    ^ calls Types.cs:Pet
    Take(new());
    //   ^ calls Types.cs:Pet
  }
}
`));

test('every whole branch of an #if is read, and the first of those that split a declaration', () =>
  checkResolution(`
#=== Log.cs
class Log { public static void Fast() {} public static void Slow() {} }
#=== Use.cs
class Use : IDisposable
#if ASYNC
  , IAsyncDisposable
#endif
{
#if SPAN
  void Write(Span<char> text)
#else
  void Write(string text)
#endif
  {
#if SPAN
    Log.Fast(); // why
    //  ^ calls Log.cs:Log.Fast
#else
    Log.Slow();
    //  ^ calls Log.cs:Log.Slow
#endif
  }
}
`));

test('type arguments pick the overload with as many type parameters', () =>
  checkResolution(`
#=== Parser.cs
class Parser {
  void Parse<A>() {}
  void Parse<A, B>() {}
  void Parse<A, B, C>() {}
  void F() => Parse<int, int>();
  //          ^ calls Parser.cs:Parser.Parse#2
}
`));
