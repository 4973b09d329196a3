import { analyse } from '../../../resolve/test/fixture';

test('items have kinds, signatures without values, and documentation across attributes', async () => {
  const { 'lib.rs': file } = await analyse(`
#=== lib.rs
//! Billing.

/// The key.
pub const KEY: &str = "secret";
/// An order.
#[derive(Debug)]
pub struct Order<T> {
    /// In cents.
    pub total: T,
}
enum State { Open = 7 }
impl<T> Order<T> {
    pub async fn r#type(&self, name: &str) -> u8 {
        1
    }
}
pub trait Store { fn get(&self); }
`);
  expect(file.doc).toBe('Billing.');
  expect(file.holdsTests).toBe(false);
  expect(
    file.symbols.map((s) => [s.kind, s.key, s.signature, s.doc, s.startLine, s.endLine, s.exported]),
  ).toEqual([
    ['constant', 'KEY', 'pub const KEY: &str', 'The key.', 4, 4, true],
    ['class', 'Order', 'pub struct Order<T>', 'An order.', 7, 10, true],
    ['property', 'Order.total', 'pub total: T', 'In cents.', 9, 9, true],
    ['enum', 'State', 'enum State', undefined, 11, 11, false],
    ['constant', 'State.Open', 'Open', undefined, 11, 11, false],
    ['method', 'Order.type', 'pub async fn r#type(&self, name: &str) -> u8', undefined, 13, 15, true],
    ['interface', 'Store', 'pub trait Store', undefined, 17, 17, true],
    ['method', 'Store.get', 'fn get(&self)', undefined, 17, 17, true],
  ]);
});

test.each([
  ['#[test] fn a() {}', true],
  ['#[cfg(test)] mod tests { #[tokio::test(flavor = "x")] async fn a() {} }', true],
  ['#[cfg(test)] fn helper() {}', false],
])('%s holds tests: %s', async (code, expected) => {
  expect((await analyse(`#=== a.rs\n${code}`))['a.rs'].holdsTests).toBe(expected);
});

test('broken and absurdly nested code costs only itself', async () => {
  const { 'a.rs': broken, 'b.rs': nested } = await analyse(
    `#=== a.rs\nfn ok() {}\nfn ( {{ ;\n#=== b.rs\nfn deep() { ${'m!('.repeat(2000)}x${')'.repeat(2000)} }`,
  );
  expect(broken.symbols[0].name).toBe('ok');
  expect(broken.warnings).toEqual([expect.stringContaining('line 2')]);
  expect(nested.symbols.map(({ name }) => name)).toEqual(['deep']);
  expect(nested.warnings).toEqual([expect.stringContaining('nested')]);
});
