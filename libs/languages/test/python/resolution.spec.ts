import { analyse, checkResolution, importsOf } from '../../../resolve/test/fixture';

describe('imports', () => {
  test('a call follows an alias through a package re-export', () =>
    checkResolution(`
#=== billing/tax.py
def rate(): ...
def ceil(): ...
#=== billing/__init__.py
from .tax import rate
#=== shipping.py
def rate(): ...
#=== checkout.py
import math
from billing import rate as tax_rate
def total(cart):
    tax_rate()
  # ^ calls billing/tax.py:rate via import
    math.ceil(1.5)
  #      ^ external
    cart.rate()
  #      ^ unbound
`));

  test('each dot after the first climbs one package, and above the root is unresolved', () =>
    checkResolution(`
#=== app/api/views.py
from ..core.db import connect
from ....core.db import close
connect()
# ^ calls app/core/db.py:connect
close()
# ^ unbound
#=== app/core/db.py
def connect(): ...
def close(): ...
#=== app/api/core/db.py
def connect(): ...
#=== core/db.py
def close(): ...
`));

  test('a function is called through its module', () =>
    checkResolution(`
#=== pkg/__init__.py
from .crawl import crawl
#=== pkg/crawl.py
def crawl(): ...
def run(): ...
#=== pkg/jobs.py
def run(): ...
#=== main.py
import pkg.jobs
from pkg import jobs, crawl
jobs.run()
#    ^ calls pkg/jobs.py:run via import
pkg.jobs.run()
#        ^ calls pkg/jobs.py:run
crawl()
# ^ calls pkg/crawl.py:crawl
`));

  test('the standard library is never a file or method of ours', () =>
    checkResolution(`
#=== tools/subprocess.py
def run(): ...
#=== tools/task.py
import subprocess
class Task:
    def run(self):
        subprocess.run(['ls'])
        #          ^ external
`));

  test('a wildcard brings only what __all__ lists, and cycles end', () =>
    checkResolution(`
#=== a.py
from b import *
__all__ = ['shown']
def shown(): ...
def hidden(): ...
#=== b.py
from a import *
shown()
# ^ calls a.py:shown
hidden()
# ^ unbound
`));

  test('each project finds its own packages, then those of the others', async () => {
    const fixture = `
#=== api/pyproject.toml
[tool.setuptools.packages.find]
where = ["lib"]
#=== api/lib/util/__init__.py
#=== api/tests/test_api.py
import util, shared.money, requests.models
#=== worker/pyproject.toml
not toml [
#=== worker/src/util/__init__.py
#=== worker/src/shared/__init__.py
#=== worker/src/shared/money.py
#=== worker/vendor/requests/models.py
`;
    expect(await importsOf('api/tests/test_api.py', fixture)).toEqual([
      'api/lib/util/__init__.py (import)',
      'worker/src/shared/__init__.py (import)',
      'worker/src/shared/money.py (import)',
    ]);
  });
});

const MODELS = `
#=== models.py
from typing import Generic, Self, TypeVar
from contextlib import contextmanager
T = TypeVar('T')
class User:
    def __init__(self, name): self.name = name
    def save(self) -> Self: ...
    @classmethod
    def load(cls): return cls('')
    @property
    def team(self) -> "Team | None": ...
class Admin(User):
    def grant(self): ...
class Team:
    def save(self): ...
    def __enter__(self) -> User: ...
class Repo(Generic[T]):
    def all(self) -> list[T]: ...
    async def get(self) -> T: ...
class Users(Repo[User]): ...
def build(cls: type[T]) -> T: ...
`;

describe('receivers', () => {
  test('are typed by constructors, parameters, fields and results', () =>
    checkResolution(`${MODELS}
#=== use.py
from models import *
class Service:
    def __init__(self, team: Team):
        self.team = team
    def run(self):
        user = User('a')
        #      ^ calls models.py:User
        user.save()
        #    ^ calls models.py:User.save via receiver
        self.team.save()
        #         ^ calls models.py:Team.save
        user.team.save()
        #    ^ reads models.py:User.team
        #         ^ calls models.py:Team.save
        user.name = 'b'
        #    ^ writes models.py:User.name
        Admin.load().save().grant()
        #                   ^ calls models.py:Admin.grant
        with self.team as member:
            member.save()
            #      ^ calls models.py:User.save
        print(build)
        #     ^ value models.py:build
`));

  test('are typed through generics', () =>
    checkResolution(`${MODELS}
#=== use.py
from models import *
async def run(users: Users, teams: dict[str, Team]):
    #                ^ type models.py:Users
    [user.save() for user in users.all()]
    #     ^ calls models.py:User.save
    (await users.get()).save()
    #                   ^ calls models.py:User.save
    for name, team in teams.items():
        team.save()
        #    ^ calls models.py:Team.save
        name.save()
        #    ^ external
    build(Team).save()
    #           ^ calls models.py:Team.save
`));

  test('follow assignments, branches and isinstance', () =>
    checkResolution(`${MODELS}
#=== use.py
from models import *
def run(flag, other, build):
    if flag:
        item = User('a')
    else:
        item = Team()
        item.save()
        #    ^ calls models.py:Team.save
    item.save()
    #    ^ calls models.py:Team.save, models.py:User.save
    other.save()
    #     ^ unbound
    if not isinstance(other, Team):
        return
    other.save()
    #     ^ calls models.py:Team.save
    build()
    # ^ external
`));
});

test('methods are found in the order of a diamond, and override their nearest bases', () =>
  checkResolution(`
#=== shapes.py
from typing import Protocol
def area(): ...
class Base:
    def area(self): ...
class Left(Base): ...
class Right(Base):
#           ^ extends shapes.py:Base
    def area(self): area()
    #   ^ overrides shapes.py:Base.area
    #               ^ calls shapes.py:area
class Both(Left, Right):
    def area(self): super().area()
    #                       ^ calls shapes.py:Right.area via inheritance
class Closer(Protocol):
    def close(self) -> None: ...
class File:
#     ^ implements shapes.py:Closer via structure
    def close(self) -> None: ...
`));

test('symbols carry signatures and documentation, and no values', async () => {
  const { 'a.py': file, 'test_a.py': tests } = await analyse(`
#=== a.py
"""Module doc."""
#: The key.
KEY: str = 'secret'
class A(Base, flag='secret'):
    @staticmethod
    def f(a: "A", b: Literal['secret'] = 'secret',
          c=3) -> 'A':
        """Does it.

        Twice."""
#=== test_a.py
def test_a(): ...
`);
  expect(file.doc).toBe('Module doc.');
  expect(file.symbols.map((s) => [s.key, s.kind, s.signature, s.doc, s.startLine, s.endLine])).toEqual([
    ['KEY', 'constant', 'KEY: str', 'The key.', 3, 3],
    ['A', 'class', 'class A(Base, flag)', undefined, 4, 10],
    ['A.f', 'method', "def f(a: A, b: Literal[''], c) -> A", 'Does it.\n\nTwice.', 5, 10],
  ]);
  expect([file.holdsTests, tests.holdsTests]).toEqual([false, true]);
});

test('overloads and descriptors give types, and an overloaded function is one symbol', () =>
  checkResolution(`${MODELS}
#=== use.py
from models import *
@overload
def find(key: int) -> User: ...
@overload
def find(key: str) -> Team: ...
def find(key): ...
class Lazy(Generic[T]):
    def __get__(self, instance, owner) -> T: ...
class Page:
    team: Lazy[Team] = Lazy()
find('a').save()
# ^ calls use.py:find
#         ^ calls models.py:Team.save
Page().team.save()
#           ^ calls models.py:Team.save
`));

test("a test's parameters are the nearest pytest fixtures of their names", async () => {
  const fixture = `${MODELS}
#=== conftest.py
from models import *
@pytest.fixture
def owner(): return Team()
#=== tests/conftest.py
from models import *
@pytest.fixture(name='owner')
def make_owner():
    yield User('a')
#=== tests/test_owner.py
def test_save(owner):
    #         ^ value tests/conftest.py:make_owner
    owner.save()
    #     ^ calls models.py:User.save
@pytest.mark.parametrize('owner', [])
def test_other(owner): owner.save()
#                            ^ unbound
def helper(owner): owner.save()
#                        ^ unbound
`;
  await checkResolution(fixture);
  expect(await importsOf('tests/test_owner.py', fixture)).toEqual([
    'models.py (use)',
    'tests/conftest.py (use)',
  ]);
});

test("an enum's members are its instances", () =>
  checkResolution(`
#=== colour.py
class Colour(enum.Enum):
    RED = 1
    def mix(self): ...
Colour.RED.mix()
#          ^ calls colour.py:Colour.mix
`));
