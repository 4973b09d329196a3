import { analyse, checkResolution, importsOf } from '../../../resolve/test/fixture';

const STORE = `
#=== go.mod
module example.com/shop
#=== store/store.go
package store
type Store interface {
  Get(id string) (*Item, error)
}
type Item struct{ Name string }
func (i *Item) Save() {}
func Open() Store { return &memory{} }
#=== store/memory.go
package store
type memory struct{ items map[string]*Item }
func (m *memory) Get(id string) (*Item, error) { return m.items[id], nil }
#=== other/other.go
package other
type Cache struct{}
func (c Cache) Get(id int) (string, error) { return "", nil }
func (c Cache) Save() {}
func Open() {}
`;

test('a method calls a function in another file of its package, with no import', async () => {
  const fixture = `${STORE}
#=== store/reset.go
package store
func (m *memory) reset() { Open() }
//                         ^ calls store/store.go:Open via scope
`;
  await checkResolution(fixture);
  expect(await importsOf('store/reset.go', fixture)).toEqual([
    'store/memory.go (use)',
    'store/store.go (use)',
  ]);
});

test('a call through an interface field reaches an implementer with pointer receivers', async () => {
  const fixture = `${STORE}
#=== main.go
package main
import ("example.com/shop/store"; "os"; "example.org/store/other")
type App struct{ db store.Store }
func (a App) run() {
  item, _ := a.db.Get("1")
  //              ^ calls store/store.go:Store.Get via receiver
  item.Save()
  //   ^ calls store/store.go:Item.Save
  item.Name = "x"
  //   ^ writes store/store.go:Item.Name
  os.Open("f")
  // ^ external
  other.Open()
  //    ^ external
}
`;
  await checkResolution(fixture);
  const files = await analyse(fixture);
  const dispatch = (path: string) =>
    files[path].references
      .filter(({ via }) => via === 'structure')
      .map(({ type, from, to }) => `${from} ${type} ${to.key}`);
  expect(dispatch('store/memory.go')).toEqual(['memory IMPLEMENTS Store', 'memory.Get OVERRIDES Store.Get']);
  expect(dispatch('other/other.go')).toEqual([]);
  expect(await importsOf('main.go', fixture)).toEqual(['store/store.go (use)']);
});

test('types pass through embedding, ranges, generics, assertions and literals', () =>
  checkResolution(`${STORE}
#=== use/use.go
package use
import (s "example.com/shop/store"; . "example.com/shop/other")
type Items []*s.Item
type Wrapper struct{ *s.Item }
type Box[T any] struct{ value T }
func (b *Box[U]) Take() U { return b.value }
func First[T any](all []T) T { return all[0] }
func run(items Items, x any, box Box[Cache]) {
  for _, s := range items { s.Save() }
  //                          ^ calls store/store.go:Item.Save
  Wrapper{}.Save()
  // ^ calls use/use.go:Wrapper
  //        ^ calls store/store.go:Item.Save via inheritance
  box.Take().Save()
  //         ^ calls other/other.go:Cache.Save
  First(items).Save()
  //           ^ calls store/store.go:Item.Save
  First[Cache](nil).Save()
  // ^ calls use/use.go:First
  //                ^ calls other/other.go:Cache.Save
  switch v := x.(type) {
  case Cache: v.Save()
  //            ^ calls other/other.go:Cache.Save
  case interface{ Save() }: v.Save()
  //                          ^ unbound
  }
  for _, row := range []struct{ c Cache }{{c: Cache{}}} { row.c.Save() }
  //                                                            ^ calls other/other.go:Cache.Save
  _ = Items(nil)
  //  ^ type use/use.go:Items
}
`));

test('imports follow replaced modules and package clauses', () =>
  checkResolution(`
#=== app/go.mod
module app
replace example.com/lib v1.0.0 => ../fork
#=== fork/go.mod
module example.com/fork
#=== fork/text/text.go
package words
func Split() {}
#=== fork/text/text_test.go
package words_test
func Split() {}
#=== app/main.go
package main
import "example.com/lib/text"
func main() { words.Split() }
//                  ^ calls fork/text/text.go:Split via import
`));

test('symbols carry signatures and documentation, and no values', async () => {
  const { 'a.go': file, 'a_test.go': tests } = await analyse(`
#=== a.go
// Copyright someone.

// Package a does things.
package a
// Key opens it.
const Key string = "secret"
// T is a thing.
type T struct {
  n int \`json:"secret"\`
}
// Do does it.
//go:noinline
func (t *T) Do(a int) error { return nil }
#=== a_test.go
package a
func TestDo() {}
`);
  expect(file.doc).toBe('Package a does things.');
  expect(file.symbols.map((s) => [s.key, s.kind, s.signature, s.doc, s.exported])).toEqual([
    ['Key', 'constant', 'const Key string', 'Key opens it.', true],
    ['T', 'class', 'type T struct', 'T is a thing.', true],
    ['T.n', 'property', 'n int', undefined, false],
    ['T.Do', 'method', 'func (t *T) Do(a int) error', 'Do does it.', true],
  ]);
  expect([file.holdsTests, tests.holdsTests]).toEqual([false, true]);
});

test('a type defined as another has its fields but not its methods', () =>
  checkResolution(`${STORE}
#=== store/stage.go
package store
import "sync/atomic"
type stage struct{ item atomic.Pointer[Item] }
func (s stage) run() {}
type Final stage
func (f Final) finish() {
  f.item.Load().Save()
  //            ^ calls store/store.go:Item.Save
  f.run()
  //^ unbound
}
`));
