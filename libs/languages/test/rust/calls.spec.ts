import { checkResolution } from '../../../resolve/test/fixture';

const crate = (code: string) => `
#=== src/lib.rs
mod model;
mod user;
#=== src/model.rs
#[derive(Clone, Default)]
pub struct Order { pub total: u32, pub lines: Vec<Line> }
impl Order {
    pub fn load() -> Result<Self, Error> { todo!() }
    pub fn total(&self) -> u32 { 0 }
    pub fn first(&self) -> Option<&Line> { None }
}
pub struct Line;
impl Line { pub fn total(&self) -> u32 { 0 } }
pub struct Error;
impl Error { pub fn total(&self) {} }
pub enum Event { Placed(u8, Order), Changed { line: Line } }
pub trait Store { fn get(&self) -> Order; fn twice(&self) {} }
pub fn helper() {}
#=== src/user.rs
use crate::model::*;
${code}`;

test('a receiver is typed through ?, Option, fields, loops and closures', () =>
  checkResolution(
    crate(`
fn run() -> Result<(), Error> {
    let order = Order::load()?;
    order.total();
    //    ^ calls src/model.rs:Order.total#2
    let sum = order.total;
    //              ^ reads src/model.rs:Order.total
    order.first().unwrap().total();
    //                     ^ calls src/model.rs:Line.total
    for (_, line) in order.lines.iter().enumerate() { line.total(); }
    //                                                     ^ calls src/model.rs:Line.total
    order.lines.iter().map(|line| line.total());
    //                                 ^ calls src/model.rs:Line.total
    Order::load().map_err(|error| error.total());
    //                                  ^ calls src/model.rs:Error.total
    let order = order.lines[0];
    order.total();
    //    ^ calls src/model.rs:Line.total
    Order::default().clone().total();
    //                       ^ calls src/model.rs:Order.total#2
}`),
  ));

test('patterns bind the fields of variants, structs and tuples', () =>
  checkResolution(
    crate(`
fn run(event: Event, (_, pair): (u8, Line), order: Order) {
    match event {
        Event::Placed(_, placed) => placed.total(),
        //                                 ^ calls src/model.rs:Order.total#2
        Event::Changed { line } => line.total(),
        //                              ^ calls src/model.rs:Line.total
    };
    pair.total();
    //   ^ calls src/model.rs:Line.total
    let Order { lines, .. } = order;
    if let Some(last) = lines.last() { last.total(); }
    //                                      ^ calls src/model.rs:Line.total
}`),
  ));

test('calls pass through smart pointers, locks and Deref', () =>
  checkResolution(
    crate(`
use std::sync::{Arc, Mutex};
struct Wrapper(Line);
impl std::ops::Deref for Wrapper { type Target = Line; fn deref(&self) -> &Self::Target { &self.0 } }
fn run(shared: Arc<Mutex<Order>>, wrapper: Wrapper) {
    shared.lock().unwrap().first();
    //                     ^ calls src/model.rs:Order.first
    wrapper.total();
    //      ^ calls src/model.rs:Line.total
    Box::new(Line).total();
    //             ^ calls src/model.rs:Line.total
}`),
  ));

test('a trait is reached through dyn and bounds, and its implementations override it', () =>
  checkResolution(
    crate(`
struct Disk;
impl Store for Disk {

    fn get(&self) -> Order { todo!() }
    // ^ overrides src/model.rs:Store.get
}
fn run<S>(boxed: Box<dyn Store>, bound: S, disk: Disk) where S: Store {
    boxed.get();
    //    ^ calls src/model.rs:Store.get
    bound.get().first();
    //          ^ calls src/model.rs:Order.first
    disk.get();
    //   ^ calls src/user.rs:Disk.get
    disk.twice();
    //   ^ calls src/model.rs:Store.twice via inheritance
}`),
  ));

test('a local hides a function, and a function passed as a value is used', () =>
  checkResolution(
    crate(`
fn run(make: Unknown) {
    spawn(helper);
    //    ^ value src/model.rs:helper
    let helper = make;
    helper();
 // ^ external
}`),
  ));

test('what cannot be typed is unbound, and an external type has none of our methods', () =>
  checkResolution(
    crate(`
trait Pretty { fn pretty(&self); }
impl Pretty for std::time::Duration { fn pretty(&self) {} }
impl From<Line> for String { fn from(_: Line) -> String { todo!() } }
fn run<T>(any: T, line: Line, text: String, time: std::time::Duration) {
    any.total();
    //  ^ unbound
    text.total();
    //   ^ external
    time.pretty();
    //   ^ calls src/user.rs:Duration.pretty
    std::time::Instant::now().elapsed().pretty();
    //                                  ^ unbound
    String::from(line);
    //      ^ calls src/user.rs:String.from
    String::from("text");
    //      ^ unbound
}`),
  ));
