import fc from 'fast-check';
import { prepare } from '@seismo/languages/c-family/prepare';
import { analyse, checkResolution } from '../../../resolve/test/fixture';

test('a .h file with only a struct and one derived from it is C++', async () => {
  const fixture = `
#=== shapes.h
struct Shape { int sides; };
struct Square : Shape { int size; };
//              ^ extends shapes.h:Shape
`;
  await checkResolution(fixture);
  const { 'shapes.h': file } = await analyse(fixture);
  expect(file.language).toBe('cpp');
  expect(file.symbols.map(({ kind, key }) => `${kind} ${key}`)).toEqual([
    'class Shape',
    'property Shape.sides',
    'class Square',
    'property Square.size',
  ]);
});

test('a class keeps its real name behind an export macro', async () => {
  const { 'db.h': file } = await analyse(`
#=== db.h
LIB_BEGIN_NAMESPACE
/// A store.
class LIB_EXPORT DB final : public Base {
  Q_OBJECT
 public:
  LIB_CONSTEXPR DB(int size = 42) : size_(size) {}
  static DB* Open(const char* name = "secret") LIB_NOEXCEPT;
  DISALLOW_COPY(DB);
 private:
  int size_ GUARDED_BY(mutex_) = 7;
};
struct __declspec(dllexport) Options {};
LIB_END_NAMESPACE
`);
  expect(file.warnings).toEqual([]);
  expect(file.symbols.map((s) => [s.kind, s.key, s.signature, s.exported])).toEqual([
    ['class', 'DB', 'class DB final : public Base', true],
    ['method', 'DB.DB', 'DB(int size)', true],
    ['method', 'DB.Open', 'static DB* Open(const char* name)', true],
    ['property', 'DB.size_', 'int size_', false],
    ['class', 'Options', 'struct Options', true],
  ]);
  expect(file.symbols[0].doc).toBe('A store.');
});

const library = `
#=== store.h
namespace kv {
class Store {
 public:
  explicit Store(int size);
  virtual void Put(int key, bool sync = false);
  void Put(const char* key);
  virtual void Close() = 0;
  int count;
};
struct Decoy { void Put(int key) {} void Close() {} };
enum Mode { kRead };
void Repair(const Store& store);
}
#=== store.cc
#include "store.h"
namespace kv {
Store::Store(int size) : count(size) {}
void Store::Put(int key, bool sync) {}
void Store::Put(const char* key) {
  Put(1);
//^ calls store.cc:Store.Put
  count++;
//^ writes store.h:Store.count
}
}
void kv::Repair(const Store& store) {}
#=== main.cc
#include <memory>
#include "store.h"
`;

test('overloads, default arguments and constructors reach their bodies', () =>
  checkResolution(`${library}
void run(int size) {
  kv::Store store(size);
  //  ^ calls store.cc:Store.Store, store.h:Store
  store.Put(1);
  //    ^ calls store.cc:Store.Put
  store.Put("key");
  //    ^ calls store.cc:Store.Put#2
  Repair(store);
//^ calls store.cc:kv.Repair
  kv::Mode mode;
  //  ^ type store.h:Mode
}
`));

test('receivers are typed through smart pointers, containers, iterators and casts', () =>
  checkResolution(`${library}
namespace std { template <> struct hash<kv::Store> {}; }
using namespace kv;
void run(std::unique_ptr<Store> owned, std::vector<Store*> all, std::map<int, Decoy> byId, void* raw) {
  owned->Close();
  //     ^ calls store.h:Store.Close
  for (auto* each : all) each->Close();
  //                           ^ calls store.h:Store.Close
  for (auto& [id, decoy] : byId) decoy.Close();
  //                                   ^ calls store.h:Decoy.Close
  std::vector<Store*>::iterator it = all.begin();
  (*it)->Close();
  //     ^ calls store.h:Store.Close
  byId.find(1)->second.Close();
  //                   ^ calls store.h:Decoy.Close
  static_cast<Decoy*>(raw)->Close();
  //                        ^ calls store.h:Decoy.Close
  std::make_shared<Decoy>()->Close();
  //                         ^ calls store.h:Decoy.Close
}
template <class T> void any(T value) { value.Close(); }
//                                           ^ unbound
`));

test('an override is linked to its base, and a test sees its fixture', () =>
  checkResolution(`${library}
class Disk : public kv::Store {
  Disk() : Store(1) {}
  //       ^ calls store.cc:Store.Store, store.h:Store
  void Close() override {}
  //   ^ overrides store.h:Store.Close
};
struct DiskTest : testing::Test { Disk* disk; };
TEST_F(DiskTest, Closes) {
  EXPECT_NO_THROW(disk->Close());
  //                    ^ calls main.cc:Disk.Close
}
`));

test('an unnamed namespace stays in its file, and C++ calls C', () =>
  checkResolution(`
#=== a.cc
namespace { void helper() {} }
#=== zip.h
#ifdef __cplusplus
extern "C" {
#endif
int zip(int level);
#ifdef __cplusplus
}
#endif
#=== zip.c
int zip(int level) { return 0; }
#=== b.cc
#include "zip.h"
void run() {
  helper();
//^ unbound
  zip(9);
//^ calls zip.c:zip
}
`));

test('a namespace that a macro opens can still qualify its names', () =>
  checkResolution(`
#=== lib.h
#define LIB_BEGIN namespace lib { inline namespace v2 {
#define LIB_END } }
LIB_BEGIN
inline void print() {}
LIB_END
#=== main.cc
#include "lib.h"
void run() { lib::print(); other::print(); }
//                ^ calls lib.h:print
`));

test('preparing any text keeps every offset and line', () => {
  const pieces =
    'class API F(x) ( ) { } < > ; , : :: * = " \' /* */ // \n \\\n #if\t0 #else #endif #define template operator struct x int -> ['.split(
      ' ',
    );
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40 }), (words) => {
      const text = words.join(' ');
      const prepared = prepare(text);
      expect(prepared).toHaveLength(text.length);
      expect(
        [...prepared].every((char, at) => char === text[at] || (' ;'.includes(char) && text[at] !== '\n')),
      ).toBe(true);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
