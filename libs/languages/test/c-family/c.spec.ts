import { analyse, checkResolution, importsOf } from '../../../resolve/test/fixture';

test('a call goes through the prototype to the body, and a static function stays in its file', () =>
  checkResolution(`
#=== include/pool.h
API_EXTERN int pool_get(void);
int generated(void);
#=== src/pool.c
#include "pool.h"
static void grow(void) {}
int pool_get(void) { return 0; }
//  ^ overrides include/pool.h:pool_get
#=== src/other.c
static int pool_get(void) { return 1; }
#=== src/main.c
#include <stdlib.h>
#include <pool.h>
int main(void) {
  pool_get();
//^ calls src/pool.c:pool_get
  generated();
//^ calls include/pool.h:generated
  grow();
//^ unbound
  free(0);
//^ external
}
`));

test('a function with a body for each platform has each as its target', () =>
  checkResolution(`
#=== os.h
void os_sleep(void);
#=== unix/os.c
void os_sleep(void) {}
#=== win/os.c
void os_sleep(void) {}
#=== win/loop.c
#include "../os.h"
void spin(void) { os_sleep(); }
//                ^ calls win/os.c:os_sleep
#=== main.c
#include "os.h"
void run(void) { os_sleep(); }
//               ^ calls unix/os.c:os_sleep, win/os.c:os_sleep
`));

test('a function whose name a macro makes is not its namesake', () =>
  checkResolution(`
#=== util.c
int PRIVATE(strlen)(const char *text) { return 0; }
#=== main.c
struct io { int CALLBACK(read)(int size); };
void run(struct io *io) {
  strlen("");
//^ external
  io->read(1);
  //  ^ reads main.c:io.read
}
`));

test('a macro is seen only through includes, and its body makes calls', () =>
  checkResolution(`
#=== log.h
#define LOG(text) do { /* always */ \\
    log_write(#text); } while (0)
//  ^ calls log.c:log_write
#=== unrelated.h
#define CHECK(x) (x)
#=== log.c
void log_write(const char *text) {}
#=== all.h
#include "log.h"
#=== main.c
#include "all.h"
void run(void) {
  LOG(a);
//^ calls log.h:LOG
  CHECK(1);
//^ unbound
}
`));

test('fields are read and written through typedefs, and callbacks are values', () =>
  checkResolution(`
#=== ops.h
typedef struct ops ops_t;
struct ops { int (*open)(int); union { int flags; }; };
struct decoy { int flags; };
extern int verbose;
#=== ops.c
#include "ops.h"
int verbose;
int open(int mode) { return 0; }
#=== main.c
#include "ops.h"
static int start(int mode) { return 0; }
static struct ops table = { .open = start };
//                                  ^ value main.c:start
void run(ops_t *ops) {
  ops->flags = verbose;
  //   ^ writes ops.h:ops.flags
  //           ^ reads ops.c:verbose
  ops->open(1);
  //   ^ reads ops.h:ops.open
  U32 const mode = start(0);
  //               ^ calls main.c:start
}
`));

test('every branch of a conditional is read, except #if 0', () =>
  checkResolution(`
#=== lib.c
void a(void) {}
void b(void) {}
void c(void) {}
#=== main.c
#ifdef WIDE
int wmain(int argc) {
#else
int main(int argc) {
#endif
#if defined(A)
  a();
//^ calls lib.c:a
#elif 0
  b(); it's not code
//^ external
#else
  c(container_of(p, struct node, link), "%" PRIu64 "\\n");
//^ calls lib.c:c
#endif
  list_for_each(item, list)
    b();
//  ^ calls lib.c:b
}
`));

describe('includes', () => {
  const decoys = '#=== vendor/x/config.h\n#=== vendor/x/string.h\n#=== vendor/net/socket.h\n';
  const main = '#=== app/main.c\n#include "config.h"\n#include <string.h>\n#include "net/socket.h"\n';

  test('are never matched by suffix', async () => {
    expect(await importsOf('app/main.c', decoys + main)).toEqual([]);
  });

  test.each([
    [
      'CMakeLists.txt',
      'project(app)\nset(DIRS ${PROJECT_SOURCE_DIR}/lib/api)\ntarget_include_directories(app PUBLIC ${DIRS})',
    ],
    [
      'app/CMakeLists.txt',
      'target_include_directories(app PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/../lib/api>)',
    ],
    ['Makefile', 'CFLAGS += -Wall -Ilib/api'],
    ['app/Makefile.am', 'AM_CPPFLAGS = -I$(top_srcdir)/lib/api'],
    ['meson.build', "inc = include_directories('lib/api')"],
    ['lib/BUILD.bazel', 'cc_library(includes = ["api"])'],
  ])('follow the paths of %s', async (name, text) => {
    const fixture = `${decoys}${main}#=== lib/api/config.h\n#=== ${name}\n${text}`;
    expect(await importsOf('app/main.c', fixture)).toEqual(['lib/api/config.h (import)']);
  });

  test('in quotes look beside the file first', async () => {
    const fixture = `${main}#=== app/config.h\n#=== app/string.h\n#=== include/config.h\n`;
    expect(await importsOf('app/main.c', fixture)).toEqual(['app/config.h (import)']);
  });
});

test('symbols keep their real names under macros, and no value reaches a signature', async () => {
  const { 'a.h': file } = await analyse(`
#=== a.h
#ifndef A_H
#define A_H
#define TOKEN "secret"
/** A point. */
typedef struct { int x; } point;
enum { RED = 4 };
static const char *key = "secret";
LIB_EXTERN(const char *) lib_name(void);
API DEPRECATED("old") BOOL WINAPI lib_open(point *at) NONNULL(1);
UNUSED(static int helper(void)) { return 1; }
const point origin = POINT_INIT(1, { 2, 3 });
DEFINE_MAP(points, struct point *);
local int visit(char FAR *name, void *data UNUSED);
#endif
`);
  expect(file.language).toBe('c');
  expect(file.warnings).toEqual([]);
  expect(file.symbols.map((s) => [s.kind, s.key, s.signature, s.doc])).toEqual([
    ['constant', 'TOKEN', '#define TOKEN', undefined],
    ['class', 'point', 'struct', 'A point.'],
    ['property', 'point.x', 'int x', undefined],
    ['constant', 'RED', 'RED', undefined],
    ['constant', 'key', 'static const char *key', undefined],
    ['function', 'lib_name', 'const char * lib_name(void)', undefined],
    ['function', 'lib_open', 'BOOL lib_open(point *at)', undefined],
    ['function', 'helper', 'static int helper(void)', undefined],
    ['constant', 'origin', 'const point origin', undefined],
    ['function', 'visit', 'int visit(char *name, void *data)', undefined],
  ]);
});

test.each([
  ['a.c', 'TEST_IMPL(opens) { run(); }', true],
  ['a.cc', 'TEST_CASE("opens", "[io]") { run(); }', true],
  ['test_io.c', 'int main(void) {}', true],
  ['io_unittest.cc', '', true],
  ['latest.c', 'HANDLER(opens) { run(); }', false],
])('%s with %s holds tests: %s', async (path, code, expected) => {
  expect((await analyse(`#=== ${path}\n${code}`))[path].holdsTests).toBe(expected);
});
