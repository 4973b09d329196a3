import { analyse, checkRoutes, edgesOf } from './fixture';

describe('NestJS', () => {
  const controller = (name: string, options: string, body: string) => `#=== src/${name}.ts
import { Controller, Get, Post as Create, Module, Version, VERSION_NEUTRAL } from '@nestjs/common';
@Controller(${options}) export class ${name} { ${body} }
@Module({ controllers: [${name}] }) export class ${name}Module {}`;

  test('joins the global, module, controller and method paths', () =>
    checkRoutes(
      `
#=== src/main.ts
import { NestFactory, RouterModule } from '@nestjs/core';
import { Module, forwardRef } from '@nestjs/common';
import { AdminModule } from './Admin';
import { UsersModule } from './Users';
import { HealthModule } from './Health';
const routes = [{ path: 'admin', module: AdminModule, children: [{ path: '/people/', children: [UsersModule] }] }];
@Module({ imports: [AdminModule, forwardRef(() => UsersModule), HealthModule, RouterModule.register(routes)] })
class AppModule {}
async function start() {
  const app = await NestFactory.create(AppModule);
  const prefix = 'api';
  app.setGlobalPrefix(prefix, { exclude: ['health'] });
}
${controller('Admin', '', '@Get() home() {} helper() {}')}
${controller('Users', "{ path: 'users' }", "@Get(':id') one() {} @Create(['a', 'b']) add() {}")}
${controller('Health', "'health'", '@Get() check() {}')}
#=== src/decoy.ts
import { Injectable } from '@nestjs/common';
import { Controller, Get } from 'another-framework';
@Controller('decoy') class Decoy { @Get() one() {} }
`,
      [
        'GET /api/admin -> src/Admin.ts:Admin.home',
        'GET /api/admin/people/users/:id -> src/Users.ts:Users.one',
        'POST /api/admin/people/users/a -> src/Users.ts:Users.add',
        'POST /api/admin/people/users/b -> src/Users.ts:Users.add',
        'GET /health -> src/Health.ts:Health.check',
      ],
    ));

  test('adds URI versions, and marks a part that only running would tell', () =>
    checkRoutes(
      `
#=== src/main.ts
import { NestFactory } from '@nestjs/core';
import { VersioningType } from '@nestjs/common';
import { configure } from './configure';
const forSettings = await NestFactory.create(load());
await forSettings.close();
const app = await NestFactory.create(load());
configure(app);
app.enableVersioning({ type: VersioningType.URI, defaultVersion: '1' });
#=== src/configure.ts
export function configure(app) { app.setGlobalPrefix(process.env.PREFIX); }
${controller('Cats', "'cats'", "@Get() a() {} @Version('2') @Get() b() {} @Version(VERSION_NEUTRAL) @Get() c() {}")}
`,
      [
        'GET /{?}/v1/cats -> src/Cats.ts:Cats.a',
        'GET /{?}/v2/cats -> src/Cats.ts:Cats.b',
        'GET /{?}/cats -> src/Cats.ts:Cats.c',
      ],
    ));
});

describe('Express', () => {
  test('follows mounts across files, and an inline handler is its route', () => {
    const fixture = `
#=== paths.ts
export enum Paths { Api = '/api' }
#=== handlers.ts
export function list() {}
export function auth() {}
export const wrap = (handler: unknown) => handler;
export class Items { show() {} }
#=== users.ts
import { Router } from 'express';
import { list, auth, wrap, Items } from './handlers';
const items = new Items();
export const users = Router();
users.get('/', auth, wrap(list));
users.route('/:id').get(items.show.bind(items)).delete((request) => {
  list();
});
list();
#=== app.ts
import express from 'express';
import client from 'axios';
import { users } from './users';
import { auth } from './handlers';
import { Paths } from './paths';
const app = express(), api = express.Router();
api.use('/users', auth, users);
app.use(\`\${Paths.Api}/v1\`, api).all(['/a', '/b'], () => {});
app.get('port');
client.get('/decoy', auth);
new Map().get('/decoy', auth);
export function notARouter(cache) { cache.get('/decoy', auth); }
#=== app.test.ts
import express from 'express';
import { users } from './users';
test('users', () => express().use('/test', users));
`;
    checkRoutes(fixture, [
      'GET /api/v1/users -> handlers.ts:list',
      'GET /api/v1/users/:id -> handlers.ts:Items.show',
      'DELETE /api/v1/users/:id',
      'ANY /a',
      'ANY /b',
    ]);
    expect(edgesOf(analyse(fixture)['users.ts'], ['calls']).slice(-2)).toEqual([
      '7 DELETE /api/v1/users/:id calls handlers.ts:list',
      '9 - calls handlers.ts:list',
    ]);
  });

  test('follows CommonJS modules, factories, tables and routers passed as arguments', () =>
    checkRoutes(
      `
#=== controller.js
exports.show = function () {};
#=== posts.js
const router = module.exports = require('express').Router();
const controller = require('./controller');
router.get('/:id', controller.show);
#=== factory.js
const { Router } = require('express');
module.exports = () => { const router = Router(); router.put('/made', () => {}); return router; };
#=== given.js
module.exports = function (app) { app.post('/given', function () {}); };
#=== app.js
const express = require('express');
const posts = require('./posts');
const app = express();
app.use('/posts', require('./posts'));
app.use('/f', require('./factory')());
require('./given')(app);
[{ path: '/old', router: posts }].forEach((row) => app.use(row.path, row.router));
`,
      [
        'GET /posts/:id -> controller.js:show',
        'GET /old/:id -> controller.js:show',
        'PUT /f/made',
        'POST /given',
      ],
    ));
});

test('Fastify joins the prefixes of registered and autoloaded plugins', () =>
  checkRoutes(
    `
#=== users.ts
import type { FastifyPluginAsync } from 'fastify';
function show() {}
const users: FastifyPluginAsync = async (app) => {
  app.get('/:id', { schema: {} }, show);
  app.route({ method: ['PUT', 'PATCH'], url: '/:id', handler: show });
  app.post('/', { handler: show });
};
export default users;
#=== shared.ts
import plugin from 'fastify-plugin';
export default plugin(async (app) => { app.get('/shared', () => {}); });
#=== routes/teams/_id/index.js
module.exports = async function (fastify) { fastify.get('/members', async () => {}); };
#=== server.ts
import Fastify from 'fastify';
import autoload from '@fastify/autoload';
import shared from './shared';
const app = Fastify();
app.register(async (api) => {
  api.register(import('./users'), { prefix: '/users' });
  api.register(shared, { prefix: '/ignored' });
}, { prefix: '/v1' });
app.register(autoload, { dir: path.join(__dirname, 'routes'), options: { prefix: '/auto' } });
`,
    [
      ...['GET', 'PUT', 'PATCH'].map((verb) => `${verb} /v1/users/:id -> users.ts:show`),
      'POST /v1/users -> users.ts:show',
      'GET /v1/shared',
      'GET /auto/teams/:id/members',
    ],
  ));

test('Hono joins base paths, mounts and chains', () =>
  checkRoutes(
    `
#=== create.ts
import { Hono } from 'hono';
export const createRouter = () => new Hono();
#=== books.ts
import { createRouter } from './create';
function list() {}
export default createRouter().get('/', list).post((c) => c.get('user')).on(['PUT', 'purge'], '/:id', list);
#=== authors.ts
import { createRouter } from './create';
export const authors = createRouter().basePath('/authors');
authors.get('/:name', (c) => c.text(''));
#=== app.ts
import { Hono } from 'hono';
import books from './books';
import { authors } from './authors';
const app = new Hono();
app.basePath('/api').route('/books', books).route('/', authors);
app.get('/health', (c) => c.text(''));
`,
    [
      'GET /api/books -> books.ts:list',
      'POST /api/books',
      'PUT /api/books/:id -> books.ts:list',
      'PURGE /api/books/:id -> books.ts:list',
      'GET /api/authors/:name',
      'GET /health',
    ],
  ));

test('Next.js serves the files of its two routers', () =>
  checkRoutes(
    `
#=== web/package.json
{ "dependencies": { "next": "15" } }
#=== web/src/app/(shop)/api/items/[id]/route.ts
export async function GET() {}
function write() {}
export { write as PUT, write as POST };
export const dynamic = 'force-dynamic';
#=== web/src/app/page.tsx
export default function Home() {}
#=== web/src/app/layout.tsx
export default function Layout() {}
#=== web/src/app/_parts/route.ts
export function GET() {}
#=== web/pages/api/login/index.js
function login() {}
export default withSession(login);
#=== web/pages/_app.js
export default function App() {}
#=== web/components/pages/list.tsx
export default function List() {}
#=== other/app/api/route.ts
export function GET() {}
`,
    [
      'GET /api/items/[id] -> web/src/app/(shop)/api/items/[id]/route.ts:GET',
      'PUT /api/items/[id] -> web/src/app/(shop)/api/items/[id]/route.ts:write',
      'POST /api/items/[id] -> web/src/app/(shop)/api/items/[id]/route.ts:write',
      'GET / -> web/src/app/page.tsx:Home',
      'ANY /api/login -> web/pages/api/login/index.js:login',
    ],
  ));
