import { analyse, routesOf } from '../../../resolve/test/fixture';

const WEB = 'import org.springframework.web.bind.annotation.*;';

test('class and method mappings are joined, with constants from other files', async () => {
  expect(
    await routesOf(`
#=== Paths.java
class Paths { static final String API = "/api"; static final String USERS = API + "/users"; }
#=== Users.java
${WEB}
@RestController @RequestMapping({Paths.USERS, "people"})
class Users {
  @GetMapping void list() {}
  @RequestMapping(path = "/{id}", method = {RequestMethod.PUT, RequestMethod.PATCH}, produces = "a/b") void edit() {}
  void helper() {}
}
#=== Misc.java
${WEB}
@Controller class Misc { @RequestMapping(Elsewhere.ROOT + "/ping") void ping() {} }
#=== Client.java
${WEB}
@FeignClient("users") interface Client { @GetMapping("/remote") void get(); }
#=== Decoy.java
import my.GetMapping;
class Decoy { @GetMapping("/no") void no() {} }
`),
  ).toEqual([
    'ANY /{?}/ping -> Misc.java:Misc.ping',
    'GET /api/users -> Users.java:Users.list',
    'GET /people -> Users.java:Users.list',
    'PATCH /api/users/{id} -> Users.java:Users.edit',
    'PATCH /people/{id} -> Users.java:Users.edit',
    'PUT /api/users/{id} -> Users.java:Users.edit',
    'PUT /people/{id} -> Users.java:Users.edit',
  ]);
});

test('a controller inherits routes and, if it has none, a prefix', async () => {
  expect(
    await routesOf(`
#=== Crud.java
${WEB}
@RequestMapping("/base") abstract class Crud { @GetMapping("/all") void all() {} }
#=== Pets.java
${WEB}
@RestController @RequestMapping("/pets") class Pets extends Crud {}
#=== Plain.java
${WEB}
@RestController class Plain extends Crud { @PostMapping("/own") void own() {} }
`),
  ).toEqual([
    'GET /base/all -> Crud.java:Crud.all',
    'GET /pets/all -> Crud.java:Crud.all',
    'POST /base/own -> Plain.java:Plain.own',
  ]);
});

test('Kotlin controllers take arrays, templates and constants', async () => {
  expect(
    await routesOf(`
#=== Api.kt
${WEB}
const val ROOT = "/api"
@RestController
@RequestMapping("$ROOT/pets")
class Pets {
  @GetMapping(value = ["/{id}", "/by/{id}"]) fun one() {}
  @RequestMapping(method = arrayOf(RequestMethod.POST))
  fun add() {}
}
`),
  ).toEqual([
    'GET /api/pets/by/{id} -> Api.kt:Pets.one',
    'GET /api/pets/{id} -> Api.kt:Pets.one',
    'POST /api/pets -> Api.kt:Pets.add',
  ]);
});

test('functional routes nest in both languages', async () => {
  expect(
    await routesOf(`
#=== Handler.java
class Handler { void list() {} void add() {} void ping() {} }
#=== Routes.java
import static org.springframework.web.servlet.function.RouterFunctions.*;
class Routes {
  Object built(Handler h) {
    return route().path("/a", r -> r.GET("/list", h::list).POST("/add", accept(JSON), h::add)).GET("/top", q -> null).build();
  }
  Object nested(Handler h) { return nest(path("/b"), route(GET("/ping").and(accept(JSON)), h::ping)); }
}
#=== Dsl.kt
import org.springframework.web.reactive.function.server.router
fun routes(h: Handler) = router {
  "/k".nest {
    accept(JSON).nest { GET("/list", h::list) }
  }
  DELETE("/all") { ok() }
}
`),
  ).toEqual([
    'DELETE /all -> Dsl.kt:routes',
    'GET /a/list -> Handler.java:Handler.list',
    'GET /b/ping -> Handler.java:Handler.ping',
    'GET /k/list -> Handler.java:Handler.list',
    'GET /top -> Routes.java:Routes.built',
    'POST /a/add -> Handler.java:Handler.add',
  ]);
});

test('components inject through constructors, fields and Lombok; other classes do not', async () => {
  const files = await analyse(`
#=== Types.java
interface Mailer {} interface Rule {} class Clock {}
#=== Beans.java
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.springframework.stereotype.*;
@Service class Only { Only(Mailer mailer, List<Rule> rules) {} }
@Service class Chosen { Chosen(Rule rule) {} @Autowired Chosen(Mailer mailer) {} @Autowired Clock clock; Rule plain; }
@Service @RequiredArgsConstructor class Generated { private final Mailer mailer; private final Clock own = new Clock(); Rule rule; }
@Configuration class Setup { @Bean Rule rule(Clock clock) { return null; } }
class Value { Value(Clock clock) {} }
#=== Beans.kt
import org.springframework.stereotype.Service
@Service
class Billing(private val mailer: Mailer) {
  @Autowired lateinit var clock: Clock
}
`);
  const injected = Object.values(files).flatMap(({ references }) =>
    references.filter(({ type }) => type === 'INJECTS'),
  );
  expect(injected.map(({ from, to }) => `${from} ${to.key}`).sort()).toEqual([
    'Billing Clock',
    'Billing Mailer',
    'Chosen Clock',
    'Chosen Mailer',
    'Generated Mailer',
    'Only Mailer',
    'Only Rule',
    'Setup.rule Clock',
  ]);
});
