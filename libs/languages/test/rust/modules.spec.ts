import { checkResolution, importsOf } from '../../../resolve/test/fixture';

const manifest = (name: string, more = '') => `[package]\nname = "${name}"\nedition = "2021"\n${more}`;

test('super reaches the parent module, and an impl block adds no level', () =>
  checkResolution(`
#=== Cargo.toml
${manifest('app')}
#=== src/lib.rs
mod parent;
fn helper() {}
#=== src/parent.rs
mod child;
fn helper() {}
#=== src/parent/child.rs
fn helper() {}
struct Job;
impl Job {
    fn run(&self) {
        super::helper();
        //     ^ calls src/parent.rs:helper
        super::super::helper();
        //            ^ calls src/lib.rs:helper
        self::helper();
        //    ^ calls src/parent/child.rs:helper
        crate::helper();
        //     ^ calls src/lib.rs:helper
    }
}
mod tests {
    use super::super::helper as outer;
    fn check() {
        super::helper();
        //     ^ calls src/parent/child.rs:helper
        outer();
     // ^ calls src/parent.rs:helper via import
        helper();
     // ^ unbound
    }
}
`));

const workspace = `
#=== Cargo.toml
[workspace]
members = ["crates/*"]
[workspace.dependencies]
money-core = { path = "crates/money" }
#=== crates/money/Cargo.toml
${manifest('money-core')}
#=== crates/money/src/lib.rs
mod rates;
pub use rates::*;
#=== crates/money/src/rates/mod.rs
pub fn rate() {}
#=== crates/log/Cargo.toml
${manifest('log')}
#=== crates/log/src/lib.rs
pub fn flush() {}
#=== crates/app/Cargo.toml
${manifest('app', '[dependencies]\nmoney-core.workspace = true\nlog = "0.4"\nsink = { package = "log", path = "../log" }')}
#=== crates/app/src/fmt.rs
pub fn format() {}
#=== crates/app/src/main.rs
mod fmt;
mod report;
#=== crates/app/src/report.rs
use std::fmt;
use money_core::rate;
fn print() {
    fmt::format();
    //   ^ external
    rate();
 // ^ calls crates/money/src/rates/mod.rs:rate via import
    log::flush();
    //   ^ external
    sink::flush();
    //    ^ calls crates/log/src/lib.rs:flush
}
`;

test('a crate is found through Cargo, never by its name alone', () => checkResolution(workspace));

test('a file depends on what it imports and uses, and not on a namesake of std::fmt', async () => {
  expect(await importsOf('crates/app/src/report.rs', workspace)).toEqual([
    'crates/log/src/lib.rs (use)',
    'crates/money/src/rates/mod.rs (import)',
  ]);
});

test('#[path], platform twins and a module that two tests share', () =>
  checkResolution(`
#=== Cargo.toml
${manifest('app')}
#=== src/lib.rs
#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(windows, path = "os/windows.rs")]
mod sys;
pub fn start() {
    sys::open();
    //   ^ calls src/os/unix.rs:open, src/os/windows.rs:open
}
#=== src/os/unix.rs
pub fn open() {}
#=== src/os/windows.rs
pub fn open() {}
#=== src/os/unused.rs
pub fn open() {}
#=== tests/common/mod.rs
pub fn setup() {}
#=== tests/a.rs
mod common;
#=== tests/b.rs
mod common;
fn check() {
    common::setup();
    //      ^ calls tests/common/mod.rs:setup
    app::start();
    //   ^ calls src/lib.rs:start
}
`));

test('a module and a function may share a name, and globs may form a cycle', () =>
  checkResolution(`
#=== Cargo.toml
${manifest('app')}
#=== src/lib.rs
mod parse;
mod user;
pub use parse::parse;
pub use user::*;
#=== src/parse.rs
pub fn parse() {}
pub fn skip() {}
#=== src/user.rs
pub use crate::*;
fn run() {
    parse();
 // ^ calls src/parse.rs:parse
    parse::skip();
    //     ^ calls src/parse.rs:skip
}
`));

test('in the 2015 edition a use starts at the root', () =>
  checkResolution(`
#=== Cargo.toml
[package]
name = "old"
#=== src/lib.rs
mod a;
mod b;
#=== src/a.rs
pub fn go() {}
#=== src/b.rs
use a::go;
fn run() { go(); }
//         ^ calls src/a.rs:go
`));

test('a macro is in sight by #[macro_use] or by its path, and its input and body are code', () =>
  checkResolution(`
#=== Cargo.toml
${manifest('app')}
#=== src/lib.rs
#[macro_use]
mod macros;
mod private;
mod user;
cfg_if! { if #[cfg(unix)] { mod unix; } else { } }
pub fn report(_: u8) -> bool { true }
#=== src/unix.rs
pub fn pid() -> u8 { 0 }
#=== src/macros.rs
macro_rules! warn {
    ($($code:expr),*) => { $( $crate::report($code); )* };
    //                                ^ calls src/lib.rs:report
}
#=== src/private.rs
macro_rules! writeln { () => {} }
macro_rules! shared { () => {} }
pub(crate) use shared;
#=== src/user.rs
use crate::private::shared;
fn run() {
    warn!(1);
 // ^ calls src/macros.rs:warn
    shared!();
 // ^ calls src/private.rs:shared
    assert!(vec![crate::unix::pid()].is_empty(), "{}", 1);
    //                        ^ calls src/unix.rs:pid
    writeln!();
 // ^ unbound
    quote! { crate::report(1) };
    //              ^ external
}
`));

test('a broken manifest costs only the names of other crates', () =>
  checkResolution(`
#=== Cargo.toml
[package
#=== src/main.rs
mod a;
fn main() { a::go(); }
//             ^ calls src/a.rs:go
#=== src/a.rs
pub fn go() {}
`));
