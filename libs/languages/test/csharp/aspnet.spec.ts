import { analyse, routesOf } from '../../../resolve/test/fixture';

test('attribute routes join templates and fill in tokens', async () => {
  expect(
    await routesOf(`
#=== Paths.cs
static class Paths { public const string Api = "api"; public const string Search = $"search/{Term}"; const string Term = "{term}"; }
#=== Users.cs
[ApiController, Route(Paths.Api + "/[controller]")]
public class UsersController : ControllerBase {
  [HttpGet(Name = "all")] public void List() {}
  [HttpGet("{id:int}"), HttpHead("{id:int}")] public void One() {}
  [HttpPost, Route("[action]")] public void ImportAsync() {}
  [HttpGet(Paths.Search)] public void Search() {}
  [HttpGet("~/health")] public void Health() {}
  [NonAction] public void Helper() {}
  public void Dispose() {}
}
#=== Game.cs
public class PlayerController : MonoBehaviour { public void Jump() {} }
`),
  ).toEqual([
    'GET /api/Users -> Users.cs:UsersController.List',
    'GET /api/Users/search/{term} -> Users.cs:UsersController.Search',
    'GET /api/Users/{id:int} -> Users.cs:UsersController.One',
    'GET /health -> Users.cs:UsersController.Health',
    'HEAD /api/Users/{id:int} -> Users.cs:UsersController.One',
    'POST /api/Users/Import -> Users.cs:UsersController.ImportAsync',
  ]);
});

test('a base controller lends its template and its actions to each subclass', async () => {
  expect(
    await routesOf(`
#=== Base.cs
[Route("v1/[controller]")]
public abstract class CrudController<T> : ControllerBase { [HttpDelete("{id}")] public void Remove() {} }
#=== Pets.cs
public class PetsController : CrudController<int> { [HttpGet] public void List() {} }
#=== Vets.cs
[Route("staff")] public class VetsController : CrudController<int> {}
`),
  ).toEqual([
    'DELETE /staff/{id} -> Base.cs:CrudController.Remove',
    'DELETE /v1/Pets/{id} -> Base.cs:CrudController.Remove',
    'GET /v1/Pets -> Pets.cs:PetsController.List',
  ]);
});

test('actions without a template follow the conventional pattern, if one is found', async () => {
  const home = `
#=== Home.cs
public class HomeController : Controller { public void About() {} [HttpGet("own")] public void Own() {} }
`;
  const program = `#=== Program.cs\napp.MapControllerRoute("default", "site/{controller=Home}/{action=Index}");`;
  const own = 'GET /own -> Home.cs:HomeController.Own';
  expect(await routesOf(home + program)).toEqual([
    'ANY /site/Home/About -> Home.cs:HomeController.About',
    own,
  ]);
  expect(await routesOf(home)).toEqual(['ANY /{?}/Home/About -> Home.cs:HomeController.About', own]);
});

test('minimal APIs take the prefixes of their groups, across files', async () => {
  expect(
    await routesOf(`
#=== Program.cs
var app = WebApplication.CreateBuilder(args).Build();
var api = app.MapGroup("/api").RequireAuthorization();
api.MapGroup("todos").WithTags("Todos").MapTodos();
app.MapMethods("/ping", [HttpMethods.Head, "OPTIONS"], Todos.List);
mapper.Map(source, target);
#=== Todos.cs
static class Todos {
  public static void MapTodos(this RouteGroupBuilder group) {
    group.MapGet("/", List).WithName("list");
    group.MapPost("/{id}", (int id) => id);
  }
  public static void List() {}
}
`),
  ).toEqual([
    'GET /api/todos -> Todos.cs:Todos.List',
    'HEAD /ping -> Todos.cs:Todos.List',
    'OPTIONS /ping -> Todos.cs:Todos.List',
    'POST /api/todos/{id} -> Todos.cs:Todos.MapTodos',
  ]);
});

test('controllers and registered services inject; other classes do not', async () => {
  const files = await analyse(`
#=== Types.cs
interface IMailer {} interface IRule {} class Clock {}
class Mailer(Clock clock, IEnumerable<IRule> rules) : IMailer {}
class Store<T> { public Store(Clock clock) {} }
class Value(Clock clock) {}
class HomeController : Controller {
  public HomeController(IMailer mailer) {}
  public void Index([FromServices] Clock clock, Value value) {}
}
#=== Program.cs
builder.Services.AddScoped<IMailer, Mailer>();
builder.Services.AddSingleton(typeof(Store<>));
`);
  const injected = files['Types.cs'].references.filter(({ type }) => type === 'INJECTS');
  expect(injected.map(({ from, to }) => `${from} ${to.key}`).sort()).toEqual([
    'HomeController IMailer',
    'HomeController.Index Clock',
    'Mailer Clock',
    'Mailer IRule',
    'Store Clock',
  ]);
});
