import { analyse, checkResolution, importsOf } from '../../../resolve/test/fixture';

test('a trait supplies a method, and two traits supply no guess', () =>
  checkResolution(String.raw`
#=== traits.php
<?php
trait Logs { private function log() {} function greet() {} }
trait Talks { function greet() {} }
class Decoy { function log() {} }
#=== User.php
<?php
class Base { function log() {} }
class User extends Base {
  use Logs, Talks;
  function run() {
    $this->log();
    //     ^ calls traits.php:Logs.log via inheritance
    $this->greet();
    //     ^ unbound
  }
}
class Guest {
  use Logs, Talks { Talks::greet insteadof Logs; Logs::greet as wave; }
  function run() {
    $this->greet();
    //     ^ calls traits.php:Talks.greet
    $this->wave();
    //     ^ calls traits.php:Logs.greet
  }
}
`));

test('names follow namespaces and use clauses, never a suffix', () =>
  checkResolution(String.raw`
#=== src/Billing/Tax.php
<?php
namespace App\Billing;
class Tax { const RATE = 1; static function due() {} }
function round_up() {}
#=== src/Shipping/Tax.php
<?php
namespace App\Shipping;
class Tax { static function due() {} }
#=== helpers.php
<?php
if (!function_exists('money')) { function money() {} }
#=== src/Shipping/Cart.php
<?php
namespace App\Shipping;
use App\Billing\{Tax as Vat, function round_up};
use Vendor\Billing\Tax as Theirs;
function total() {
  Vat::due();
  //   ^ calls src/Billing/Tax.php:Tax.due via import
  Tax::due();
  //   ^ calls src/Shipping/Tax.php:Tax.due
  \App\Billing\Tax::RATE;
  //                ^ reads src/Billing/Tax.php:Tax.RATE
  Theirs::due();
  //      ^ external
  round_up();
  // ^ calls src/Billing/Tax.php:round_up
  money();
  // ^ calls helpers.php:money
}
`));

test('receivers are typed by declarations, PHPDoc, loops and instanceof', () =>
  checkResolution(String.raw`
#=== lib.php
<?php
interface Saves { function save(); }
class Post implements Saves {
  public $save;
  function save(): static {}
  //       ^ overrides lib.php:Saves.save
}
class Page { function save() {} }
/** @template T */
class Box {
  /** @return T */
  function get() {}
}
#=== app.php
<?php
class Editor {
  private $page;
  function __construct(private Post $post) { $this->page = new Page(); }
  /**
   * @param Page[] $pages
   * @param Box<Page> $box
   */
  function run(array $pages, $box, $any) {
    $this->post?->save()
      ->save();
    //  ^ calls lib.php:Post.save#2
    $this->post->save = 1;
    //           ^ writes lib.php:Post.save
    $this->page->save();
    //           ^ calls lib.php:Page.save
    foreach ($pages as $page) $page->save();
    //                               ^ calls lib.php:Page.save
    $box->get()->save();
    //           ^ calls lib.php:Page.save
    $any->save();
    //    ^ unbound
    if ($any instanceof Page) $any->save();
    //                              ^ calls lib.php:Page.save
    array_map([Page::class, 'save'], []);
    //                       ^ value lib.php:Page.save
  }
}
`));

test('PSR-4 chooses among classes of one full name', async () => {
  const imports = await importsOf(
    'src/Old/Job.php',
    String.raw`
#=== composer.json
{ "autoload": { "psr-4": { "App\\": "lib/" } } }
#=== lib/Mail/Sender.php
<?php namespace App\Mail; class Sender {}
#=== src/Old/Sender.php
<?php namespace App\Mail; class Sender {}
#=== src/boot.php
<?php
#=== src/Old/Job.php
<?php
require_once dirname(__DIR__) . '/boot.php';
new App\Mail\Sender();
`,
  );
  expect(imports).toEqual(['lib/Mail/Sender.php (use)', 'src/boot.php (import)']);
});

test('a broken composer.json costs only its rules', () =>
  checkResolution(String.raw`
#=== composer.json
{ "autoload": [
#=== A.php
<?php namespace App; class A {}
#=== b.php
<?php new App\A();
//            ^ calls A.php:A
`));

test('signatures hold no values, and tests are recognised', async () => {
  const files = await analyse(`
#=== Client.php
<?php
class Client {
  const KEY = 'hunter2';
  private string $token = 'hunter2';
  /** Sends it. */
  #[Secret('hunter2')]
  public function send(string $key = 'hunter2', int ...$ids): void { echo 'hunter2'; }
}
#=== tests/ClientTest.php
<?php class ClientTest {}
#=== tests/client.php
<?php it('sends', fn () => 1);
`);
  expect(files['Client.php'].symbols.map(({ signature }) => signature)).toEqual([
    'class Client',
    'const KEY',
    'private string $token',
    'public function send(string $key, int ...$ids): void',
  ]);
  expect(files['Client.php'].symbols.at(-1)?.doc).toBe('Sends it.');
  expect(Object.values(files).map(({ holdsTests }) => holdsTests)).toEqual([false, true, true]);
});
