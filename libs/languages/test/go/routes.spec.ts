import { routesOf } from '../../../resolve/test/fixture';

test('net/http reads verbs from patterns and follows StripPrefix', async () => {
  expect(
    await routesOf(`
#=== main.go
package main
import "net/http"
type files struct{}
func (files) ServeHTTP() {}
type bus struct{}
func (bus) Handle(topic string, f func()) {}
func list() {}
func main() {
  api := http.NewServeMux()
  api.HandleFunc("GET /items/{id}", logged(list))
  http.Handle("/v1/", http.StripPrefix("/v1", api))
  http.Handle("/files/", files{})
  bus{}.Handle("/decoy", list)
}
`),
  ).toEqual(['ANY /files/ -> main.go:files.ServeHTTP', 'ANY /v1/ ->', 'GET /v1/items/{id} -> main.go:list']);
});

test('Gin follows groups through arguments and fields', async () => {
  expect(
    await routesOf(`
#=== go.mod
module app
#=== main.go
package main
import ("app/users"; "github.com/gin-gonic/gin")
const base = "/api"
func main() {
  r := gin.Default()
  v1 := r.Group(base + "/v1")
  users.Register(v1.Group("/users").Use(auth))
  r.Match([]string{http.MethodHead}, "/up", main)
  s := server{admin: r.Group("/admin")}
}
#=== server.go
package main
import "github.com/gin-gonic/gin"
type server struct{ admin *gin.RouterGroup }
func (s server) routes() { s.admin.POST("reset", func(c *gin.Context) {}) }
#=== users/users.go
package users
import "github.com/gin-gonic/gin"
func Register(g gin.IRoutes) { g.GET("/:id", auth, show) }
func show(c *gin.Context) {}
`),
  ).toEqual([
    'GET /api/v1/users/:id -> users/users.go:show',
    'HEAD /up -> main.go:main',
    'POST /admin/reset -> server.go:server.routes',
  ]);
});

test('Chi follows Route, Group, With and Mount', async () => {
  expect(
    await routesOf(`
#=== main.go
package main
import "github.com/go-chi/chi/v5"
func main() {
  r := chi.NewRouter()
  r.Route("/articles", func(r chi.Router) {
    r.Group(func(r chi.Router) { r.With(paginate).Get("/all", list) })
    r.Route("/{id}", article)
  })
  r.Mount("/admin", admin())
}
#=== main_test.go
package main
import "github.com/go-chi/chi/v5"
func TestAdmin() { chi.NewRouter().Mount("/", admin()) }
#=== handlers.go
package main
import "github.com/go-chi/chi/v5"
func list() {}
func article(r chi.Router) { r.Method("PUT", "/text", list) }
func admin() http.Handler {
  r := chi.NewRouter()
  r.Delete("/cache", list)
  return r
}
`),
  ).toEqual([
    'DELETE /admin/cache -> handlers.go:list',
    'GET /articles/all -> handlers.go:list',
    'PUT /articles/{id}/text -> handlers.go:list',
  ]);
});
