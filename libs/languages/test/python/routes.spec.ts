import { routesOf } from '../../../resolve/test/fixture';

test('Flask joins blueprint prefixes across files', async () => {
  expect(
    await routesOf(`
#=== app/__init__.py
from flask import Flask
from .auth import bp as auth, api
def create_app():
    app = Flask(__name__)
    app.register_blueprint(auth)
    app.register_blueprint(api, url_prefix='/v2')
#=== app/auth/__init__.py
from flask import Blueprint
bp = Blueprint('auth', __name__, url_prefix='/auth')
api = Blueprint('api', __name__, url_prefix='/v1')
#=== app/auth/views.py
from app.auth import bp, api
from unittest import mock
@bp.route('/login', methods=['GET', 'POST'])
def login(): ...
class Items:
    def post(self): ...
api.add_url_rule('/items', view_func=Items.as_view('items'))
@mock.patch('/decoy')
def decoy(): ...
`),
  ).toEqual([
    'GET /auth/login -> app/auth/views.py:login',
    'POST /auth/login -> app/auth/views.py:login',
    'POST /v2/items -> app/auth/views.py:Items.post',
  ]);
});

test('FastAPI joins nested routers and constant prefixes', async () => {
  expect(
    await routesOf(`
#=== main.py
from fastapi import FastAPI, APIRouter
import users
class Settings:
    API: str = '/api/v1'
settings = Settings()
api = APIRouter()
api.include_router(users.router)
app = FastAPI()
app.include_router(api, prefix=settings.API)
app.include_router(api, prefix=f'{unknown()}/old')
#=== users.py
import fastapi
router = fastapi.APIRouter(prefix='/users')
@router.get('/{id}')
async def read(id: int): ...
`),
  ).toEqual(['GET /api/v1/users/{id} -> users.py:read', 'GET /{?}/old/users/{id} -> users.py:read']);
});

test('Django follows include, class-based views and view sets', async () => {
  expect(
    await routesOf(`
#=== site_/urls.py
from django.urls import include, path
urlpatterns = [path('shop/', include('shop.urls'))]
#=== shop/urls.py
from django.urls import include, path, re_path
from rest_framework.routers import DefaultRouter
from . import views
router = DefaultRouter()
router.register('orders', views.Orders)
urlpatterns = [
    path('', login_required(views.index)),
    path('cart/', include([re_path(r'^items/$', views.Cart.as_view())])),
] + router.urls
#=== shop/views.py
def index(request): ...
class Cart:
    def get(self): ...
class Orders:
    def list(self): ...
`),
  ).toEqual([
    'ANY /shop/ -> shop/views.py:index',
    'ANY /shop/orders/<pk>/ -> shop/views.py:Orders',
    'GET /shop/cart/items/ -> shop/views.py:Cart.get',
    'GET /shop/orders/ -> shop/views.py:Orders.list',
  ]);
});
