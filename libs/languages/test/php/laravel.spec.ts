import { analyse, checkResolution, routesOf } from '../../../resolve/test/fixture';

const CONTROLLERS = String.raw`
#=== app/Posts.php
<?php namespace App\Http\Controllers;
class Posts { function index() {} function show() {} function update() {} }
class Ping { function __invoke() {} }
#=== app/Decoy.php
<?php namespace App\Other;
class Posts { function index() {} }
`;

test('routes join the prefixes of their file and their groups', async () => {
  const routes = await routesOf(String.raw`${CONTROLLERS}
#=== bootstrap/app.php
<?php
return Application::configure()->withRouting(web: __DIR__.'/../routes/web.php', api: __DIR__.'/../routes/api.php');
#=== routes/web.php
<?php
Route::match(['get', 'post'], 'old', 'Posts@index');
Route::prefix('admin')->group(base_path('routes/admin.php'));
Route::get($computed, fn () => 1);
#=== routes/admin.php
<?php
Route::redirect('/', '/home');
#=== routes/api.php
<?php
use App\Http\Controllers\{Posts, Ping};
use Illuminate\Support\Facades\Route;
Route::middleware('auth')->prefix('v1')->group(function () {
  Route::get('/ping', Ping::class)->name('ping');
  Route::group(['prefix' => 'drafts'], fn () => Route::get('{id}', [Posts::class, 'show']));
  Route::controller(Posts::class)->group(function () { Route::put('latest', 'update'); });
  Route::apiResource('user-groups.posts', Posts::class)->only('index', 'show')->shallow();
});
#=== app/Map.php
<?php namespace App;
use App\Geo\Route;
Route::get('/not-a-route');
`);
  expect(routes).toEqual([
    'ANY /admin ->',
    'GET /api/v1/drafts/{id} -> app/Posts.php:Posts.show',
    'GET /api/v1/ping -> app/Posts.php:Ping.__invoke',
    'GET /api/v1/posts/{post} -> app/Posts.php:Posts.show',
    'GET /api/v1/user-groups/{user_group}/posts -> app/Posts.php:Posts.index',
    'GET /old -> app/Posts.php:Posts.index',
    'GET /{?} ->',
    'POST /old -> app/Posts.php:Posts.index',
    'PUT /api/v1/latest -> app/Posts.php:Posts.update',
  ]);
});

test('calls pass through queries, relations, scopes, facades and the container', () =>
  checkResolution(String.raw`
#=== models.php
<?php
use Illuminate\Database\Eloquent\Model;
use Illuminate\Support\Facades\Facade;
class Post extends Model { function url() {} function scopeVisible($query) {} }
class User extends Model { function url() {} function posts() { return $this->hasMany(Post::class); } }
class Links extends Facade { static function getFacadeAccessor() { return Linker::class; } }
/**
 * @method static string url()
 * @see Linker
 */
class Keyed extends Facade { static function getFacadeAccessor() { return 'links'; } }
class Linker { function url() {} }
#=== app.php
<?php
$user = User::where('id', 1)->firstOrFail();
$user->url();
//     ^ calls models.php:User.url
$user->posts()->visible()
//              ^ calls models.php:Post.scopeVisible
  ->first()->url();
//           ^ calls models.php:Post.url
$user->posts->each(fn ($post) => $post->url());
//                                      ^ calls models.php:Post.url
Links::url();
//     ^ calls models.php:Linker.url
Keyed::url();
//     ^ calls models.php:Linker.url
app(Linker::class)->url();
//                  ^ calls models.php:Linker.url
#=== views/show.blade.php
<p>Links::url() {{-- {{ Links::url() }} --}}</p>
//        ^ external
@if (Links::url()) <b>
//          ^ calls models.php:Linker.url
{{ $post->url() }} @endif
//        ^ unbound
`));

test("a service's constructor injects, and an event's does not", async () => {
  const files = await analyse(`
#=== app.php
<?php
interface Store {}
class Orders { function __construct(private Store $store, int $limit = 1) {} }
class Stored { use Dispatchable; function __construct(public Store $store) {} }
`);
  const injected = files['app.php'].references.filter(({ type }) => type === 'INJECTS');
  expect(injected.map(({ from, to }) => [from, to.key])).toEqual([['Orders', 'Store']]);
});
