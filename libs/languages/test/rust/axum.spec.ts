import { routesOf } from '../../../resolve/test/fixture';

const manifest =
  '#=== Cargo.toml\n[package]\nname = "app"\nedition = "2021"\n[dependencies]\naxum = "0.8"\nactix-web = "4"';

test('paths are joined through nest and merge, across files', async () => {
  expect(
    await routesOf(`
${manifest}
#=== src/main.rs
use axum::{routing::get, Router};
mod users;
const API: &str = "/api";
fn main() {
    let v1 = Router::new().nest("/users", users::router()).with_tracing().layer(auth());
    let app = Router::new()
        .route("/", get(|| async { "hi" }))
        .nest(API, Router::new().nest("/v1", v1).merge(users::admin()))
        .with_state(state());
}
#=== src/users.rs
use axum::{routing::{self, get, on, MethodFilter}, Router};
pub fn router() -> Router {
    Router::new()
        .route("/", get(list).post(create.layer(limit())))
        .route("/{id}", routing::delete(remove).layer(audit()))
}
pub fn admin() -> Router {
    let mut router = Router::new();
    if enabled() {
        router = router.route("/purge", on(MethodFilter::PUT, remove));
    }
    router
}
async fn list() {}
async fn create() {}
async fn remove() {}
`),
  ).toEqual([
    'DELETE /api/v1/users/{id} -> src/users.rs:remove',
    'GET / -> src/main.rs:main',
    'GET /api/v1/users -> src/users.rs:list',
    'POST /api/v1/users -> src/users.rs:create',
    'PUT /api/purge -> src/users.rs:remove',
  ]);
});

test('a router from a prelude counts, and the route method of anything else does not', async () => {
  expect(
    await routesOf(`
${manifest}
#=== src/main.rs
mod api;
mod other;
pub use axum::{routing::get, Router};
#=== src/api.rs
use crate::*;
fn app() -> Router { Router::new().route("/ping", get(ping)) }
fn ping() {}
#=== src/other.rs
use actix_web::{web, App};
struct Map;
impl Map { fn route(&self, from: &str, to: u8) {} }
fn run(map: Map) {
    map.route("/home", 1);
    App::new().route("/actix", web::get().to(run));
}
`),
  ).toEqual(['GET /ping -> src/api.rs:ping']);
});

test('a file with inline tests still mounts routers', async () => {
  expect(
    await routesOf(`
#=== Cargo.toml
[package]
name = "app"
[dependencies]
axum = "0.8"
#=== src/main.rs
use axum::Router;
mod users;
fn main() { Router::new().nest("/users", users::routes()); }
#[test]
fn starts() {}
#=== src/users.rs
use axum::{routing::get, Router};
pub fn routes() -> Router { Router::new().route("/all", get(list)) }
fn list() {}
`),
  ).toEqual(['GET /users/all -> src/users.rs:list']);
});
