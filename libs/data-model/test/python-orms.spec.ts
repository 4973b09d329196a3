import { checkModel, modelOf } from './fixture';

describe('SQLAlchemy', () => {
  test('2.0 models take columns from annotations, mixins in other files and shared aliases', () =>
    checkModel(
      `
#=== shop/__init__.py
#=== shop/base.py
import enum
from typing import Annotated
from sqlalchemy.orm import DeclarativeBase, declared_attr, mapped_column
key = Annotated[int, mapped_column(primary_key=True)]
class State(enum.Enum):
    OPEN = 'o'
    PAID = 'p'
class Base(DeclarativeBase):
    @declared_attr.directive
    def __tablename__(cls):
        return cls.__name__.lower() + 's'
#=== shop/models.py
import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship
from .base import *
class Stamped:
    made: Mapped[datetime] = mapped_column(server_default=sa.func.now())
class Buyer(Stamped, Base):
    id: Mapped[key]
    mail: Mapped[str | None] = mapped_column('email', sa.String(80), unique=True)
    orders: Mapped[list['Order']] = relationship()
class Order(Base):
    id: Mapped[key]
    state: Mapped[State] = mapped_column(default=State.OPEN)
    buyer_id = mapped_column(sa.ForeignKey(Buyer.id))
    __table_args__ = (sa.UniqueConstraint('state', 'buyer_id'), {'schema': 'sales'})
`,
      `
buyers (Buyer)
  made datetime = now()
  id integer pk
  email varchar(80) null unique
sales.orders (Order)
  id integer pk
  state enum [OPEN, PAID] = 'OPEN'
  buyer_id integer null
  many-to-one (buyer_id) -> buyers (id)
  unique (state, buyer_id)
`,
    ));

  test('classic models, both kinds of inheritance and Core tables', () =>
    checkModel(
      `
#=== app.py
from flask_sqlalchemy import SQLAlchemy
db = SQLAlchemy()
#=== models.py
from app import db
def reference(table, nullable=False):
    return db.Column(db.ForeignKey(f'{table}.id'), nullable=nullable)
class StaffMember(db.Model):
    id = db.Column(db.BigInteger, primary_key=True)
class Manager(StaffMember):
    budget = db.Column(db.Numeric(10, 2))
class Pilot(StaffMember):
    id = db.Column(db.ForeignKey('staff_member.id'), primary_key=True)
class Shared(db.Model):
    __abstract__ = True
    note = db.Column(db.Text)
class Rota(Shared):
    __tablename__ = 'rotas'
    id = db.Column(db.Integer, primary_key=True)
    lead_id = reference('staff_member')
crews = db.Table('crews', db.Column('rota_id', db.ForeignKey('rotas.id'), index=True))
#=== migrations/versions/1.py
old = sa.Table('old', meta, sa.Column('id', sa.Integer))
`,
      `
crews (crews)
  rota_id integer null
  many-to-one (rota_id) -> rotas (id)
  index (rota_id)
pilot (Pilot)
  id bigint pk
  one-to-one (id) -> staff_member (id)
rotas (Rota)
  note text null
  id integer pk
  lead_id bigint
  many-to-one (lead_id) -> staff_member (id)
staff_member (StaffMember)
  id bigint pk
  budget numeric(10,2) null
`,
    ));

  test('says when a name is computed, or a base is not in the repository', () =>
    checkModel(
      `
#=== models.py
from elsewhere import Audited
class A(Audited):
    __tablename__ = name_from_environment()
    id = Column(Integer, primary_key=True)
class B(Audited):
    __tablename__ = 'b'
    id = Column(Integer, primary_key=True)
`,
      `
b (B)
  id integer pk
warning models.py:2 The table name of A is computed at run time, so the table is left out.
warning models.py:5 B builds on Audited, which is not in the repository; any columns from there are missing.
`,
    ));

  test.each([
    [String.raw`re.sub(r'(?<!^)(?=[A-Z])', '_', cls.__name__).lower()`, ['line_item']],
    [String.raw`re.compile('([a-z])([A-Z])').sub(r'\1_\2', cls.__name__)`, ['Line_Item']],
    ['inflection.tableize(cls.__name__)', ['line_items']],
    [`re.sub('(.*)*x', '', cls.__name__)`, []],
  ])('a table name made by %s', async (expression, names) => {
    const { tables } = await modelOf(`
#=== models.py
import inflection, re
class Base(DeclarativeBase):
    @declared_attr
    def __tablename__(cls):
        return ${expression}
class LineItem(Base):
    id = Column(Integer, primary_key=True)
`);
    expect(tables.map((table) => table.name)).toEqual(names);
  });

  test('an inherited column points at the file that declares it', async () => {
    const { tables } = await modelOf(`
#=== base.py
class Base(DeclarativeBase):
    id = Column(Integer, primary_key=True)
#=== user.py
from base import Base

class User(Base):
    __tablename__ = 'users'
`);
    expect(tables).toMatchObject([
      { filePath: 'user.py', lineStart: 3, columns: [{ filePath: 'base.py', line: 2 }] },
    ]);
  });

  test('cyclic imports and bases end', () =>
    checkModel(
      `
#=== a.py
from b import *
class A(B):
    x = Column(f())
#=== b.py
from a import *
def f(): return f()
class B(A): pass
`,
      '',
    ));
});

const HEROES = `
#=== models.py
from sqlmodel import Field, Relationship, SQLModel
class HeroBase(SQLModel):
    name: str = Field(max_length=40, index=True)
    rank: int = None
class HeroPublic(HeroBase):
    id: int
class SuperHero(HeroBase, table=True):
    id: int | None = Field(default=None, primary_key=True)
    mentor_id: Optional[int] = Field(foreign_key='superhero.id')
    extra: dict = Field(sa_column=Column('data', JSON))
    mentor: 'SuperHero' = Relationship()
`;

describe('SQLModel', () => {
  test('only a class with table=True is a table', () =>
    checkModel(
      HEROES,
      `
superhero (SuperHero)
  name varchar(40)
  rank integer
  id integer pk
  mentor_id integer null
  data json null
  many-to-one (mentor_id) -> superhero (id)
  index (name)
`,
    ));

  test('under Pydantic 1, a default of None allows null', async () => {
    const { tables } = await modelOf(`${HEROES}#=== requirements.txt\npydantic==1.10.4\n`);
    expect(tables[0].columns[1]).toMatchObject({ name: 'rank', nullable: true });
  });
});

describe('Django', () => {
  test('app labels, implicit keys, inheritance and join tables', () =>
    checkModel(
      `
#=== site/settings.py
AUTH_USER_MODEL = 'crew.Member'
DEFAULT_AUTO_FIELD = 'django.db.models.BigAutoField'
#=== people/apps.py
class Config(AppConfig):
    label = 'crew'
#=== people/models.py
from django.contrib.auth.models import AbstractBaseUser
from django.db import models
class Member(AbstractBaseUser):
    friends = models.ManyToManyField('self')
#=== common.py
from django.conf import settings
from django.db import models
class Owned(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    class Meta:
        abstract = True
#=== blog/models/post.py
from django.db import models
from common import Owned
class Kind(models.TextChoices):
    NEWS = 'n', 'News'
    NOTE = 'o', 'Note'
class Post(Owned):
    kind = models.CharField(max_length=1, choices=Kind.choices, default=Kind.NEWS, db_column='sort')
    groups = models.ManyToManyField('auth.Group', db_table='readers')
    objects = models.Manager()
    class Meta:
        unique_together = ('owner', 'kind')
class Review(Post):
    stars = models.SmallIntegerField()
class Draft(Post):
    class Meta:
        proxy = True
#=== blog/forms.py
from django import forms
from django.db import transaction
class PostForm(forms.Form):
    title = forms.CharField()
`,
      `
blog_post (Post)
  id bigint pk
  owner_id bigint null
  sort varchar(1) [n, o] = 'n'
  many-to-one (owner_id) -> crew_member (id)
  index (owner_id)
  unique (owner_id, sort)
blog_review (Review)
  post_ptr_id bigint pk
  stars smallint
  one-to-one (post_ptr_id) -> blog_post (id)
crew_member (Member)
  id bigint pk
  password varchar(128)
  last_login datetime null
crew_member_friends
  id bigint pk
  from_member_id bigint
  to_member_id bigint
  many-to-one (from_member_id) -> crew_member (id)
  many-to-one (to_member_id) -> crew_member (id)
  index (from_member_id)
  index (to_member_id)
  unique (from_member_id, to_member_id)
readers
  id bigint pk
  post_id bigint
  group_id integer
  many-to-one (post_id) -> blog_post (id)
  many-to-one (group_id) -> auth_group (id)
  index (post_id)
  index (group_id)
  unique (post_id, group_id)
`,
    ));
});

test('Peewee: a base class has no table, and a field subclass keeps its defaults', () =>
  checkModel(
    `
#=== models.py
from peewee import *
class BaseModel(Model):
    class Meta:
        legacy_table_names = False
class APIUser(BaseModel):
    name = CharField(unique=True)
class UserKey(ForeignKeyField):
    def __init__(self, **kwargs):
        if 'model' not in kwargs:
            kwargs['model'] = APIUser
        super().__init__(**kwargs)
class Follow(BaseModel):
    source = UserKey()
    target_id = UserKey(index=False)
    class Meta:
        table_name = 'follows'
        primary_key = CompositeKey('source', 'target_id')
class Club(BaseModel):
    members = ManyToManyField(APIUser)
`,
    `
api_user (APIUser)
  id integer pk
  name varchar(255) unique
club (Club)
  id integer pk
club_api_user_through
  id integer pk
  club_id integer
  apiuser_id integer
  many-to-one (club_id) -> club (id)
  many-to-one (apiuser_id) -> api_user (id)
  index (club_id)
  index (apiuser_id)
  unique (club_id, apiuser_id)
follows (Follow)
  source_id integer pk
  target_id integer pk
  many-to-one (source_id) -> api_user (id)
  many-to-one (target_id) -> api_user (id)
  index (source_id)
`,
  ));

test('Tortoise: mixins, source fields and join tables', () =>
  checkModel(
    `
#=== models.py
from tortoise import fields, models
class Stamped:
    made = fields.DatetimeField(null=True, source_field='made_at')
class Team(models.Model):
    code = fields.CharField(8, pk=True)
    class Meta:
        table = 'teams'
class MatchDay(models.Model, Stamped):
    host = fields.ForeignKeyField('models.Team')
    guests = fields.ManyToManyField('models.Team')
`,
    `
matchday (MatchDay)
  id integer pk
  made_at datetime null
  host_id varchar(8)
  many-to-one (host_id) -> teams (code)
matchday_teams
  matchday_id integer
  team_id varchar(8)
  many-to-one (matchday_id) -> matchday (id)
  many-to-one (team_id) -> teams (code)
  unique (matchday_id, team_id)
teams (Team)
  code varchar(8) pk
`,
  ));
