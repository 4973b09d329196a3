import { analyse, checkResolution, importsOf } from '../../../resolve/test/fixture';

test('constants are looked up lexically, then in ancestors, then at the top', () =>
  checkResolution(`
#=== user.rb
class User; def self.all; end; end
class Base; LIMIT = 1; end
#=== admin/user.rb
module Admin
  class User; def self.all; end; end
  class Base < Base; end
end
#=== admin/nested.rb
module Admin
  class Nested < Base
    def run
      User.all
      #    ^ calls admin/user.rb:Admin.User.all
      ::User.all
      #      ^ calls user.rb:User.all
      LIMIT
      # ^ reads user.rb:Base.LIMIT
    end
  end
end
#=== admin/compact.rb
class Admin::Compact
  def run = User.all
  #              ^ calls user.rb:User.all
end
#=== main.rb
Admin::Compact.new.run
#                  ^ calls admin/compact.rb:Admin.Compact.run
`));

test('mixins, reopened classes and the two sides of a class', () =>
  checkResolution(`
#=== a_patch.rb
class Job; def retry_now; end; end
#=== mixins.rb
module First; def log; end; end
module Second; def log; end; end
module Finders; def find; end; end
module Tools
  module_function
  def slug; end
end
#=== job.rb
class Job
  include First
  include Second
  extend Finders
  def self.call
    new.call
    #   ^ calls job.rb:Job.call#2
  end
  def call
    log
    # ^ calls mixins.rb:Second.log via inheritance
  end
  def log2(log) = log
  #               ^ external
end
#=== main.rb
Job.call
#   ^ calls job.rb:Job.call
Job.find
#   ^ calls mixins.rb:Finders.find
job = Job.new
#     ^ calls job.rb:Job
job.find
#   ^ unbound
job.retry_now
#   ^ calls a_patch.rb:Job.retry_now
Tools.slug
#     ^ calls mixins.rb:Tools.slug
`));

test('receivers are typed by assignments, results, blocks, YARD and is_a?', () =>
  checkResolution(`
#=== lib.rb
class Cat; def speak; end; end
class Dog; attr_accessor :name; def speak; end; end
class String; def shout; end; end
#=== home.rb
class Puppy < Dog
  def speak = super
  #           ^ calls lib.rb:Dog.speak
end
class Home
  attr_reader :dog
  def initialize; @dog = Dog.new; end
  def cat = @cat ||= Cat.new
  # @param guest [Cat]
  def run(guest, any)
    dog.speak
    #   ^ calls lib.rb:Dog.speak
    dog.name = 'a'.shout
    #   ^ calls lib.rb:Dog.name
    #              ^ calls lib.rb:String.shout
    [cat].each(&:speak)
    #            ^ calls lib.rb:Cat.speak
    guest.speak
    #     ^ calls lib.rb:Cat.speak
    any.speak
    #   ^ unbound
    any.speak if any.is_a?(Dog)
    #   ^ calls lib.rb:Dog.speak
  end
end
`));

test('a parameter has the types that its callers pass', () =>
  checkResolution(`
#=== site.rb
module Blog
  class Site; def render; end; end
  class Theme; def render; end; end
end
#=== page.rb
class Page
  def initialize(site, theme: nil, extra: nil)
    @site = site
    theme.render
    #     ^ calls site.rb:Blog.Theme.render
    extra.render
    #     ^ unbound
  end
  def show = @site.render
  #                ^ calls site.rb:Blog.Site.render
end
#=== main.rb
include Blog
Page.new(Site.new, extra: 'text', theme: Theme.new)
`));

test("a passed self keeps its own class, and a fixture has its table's", () =>
  checkResolution(`
#=== app/user.rb
class User
  def name; end
  def card = Card.new(self)
end
class Card
  attr_reader :user
  def initialize(user) = @user = user
  def name = user.name
  #               ^ calls app/user.rb:User.name
end
#=== test/user_test.rb
class UserTest < Minitest::Test
  def test_name = users(:admin).name
  #                             ^ calls app/user.rb:User.name
end
`));

test('require follows the load path, never a suffix', async () => {
  const imports = await importsOf(
    'lib/shop.rb',
    `
#=== shop.gemspec
Gem::Specification.new { |s| s.require_paths = %w[lib ext] }
#=== ext/fast.rb
#=== lib/shop/cart.rb
#=== lib/shop/json.rb
#=== lib/shop/tax.rb
#=== lib/shop.rb
require 'json'
require 'fast'
require_relative 'shop/cart'
autoload :Tax, 'shop/tax'
`,
  );
  expect(imports).toEqual(['ext/fast.rb (import)', 'lib/shop/cart.rb (import)', 'lib/shop/tax.rb (import)']);
});

test('specs reach their subject, their lets and configured helpers', () =>
  checkResolution(`
#=== lib/cart.rb
class Cart; def total; end; end
class Order; def total; end; end
#=== spec/support.rb
module Sessions; def sign_in; end; end
RSpec.configure { |config| config.include Sessions, type: :request }
FactoryBot.define { factory(:purchase, class: 'Order') {} }
#=== spec/requests/cart_spec.rb
RSpec.describe Cart do
  context 'when paid' do
    it 'adds up' do
      sign_in
      # ^ calls spec/support.rb:Sessions.sign_in
      subject.total
      #       ^ calls lib/cart.rb:Cart.total
      order.total
      #     ^ calls lib/cart.rb:Order.total
    end
  end
  let(:order) { create(:purchase) }
end
`));

test('signatures hold no values, and tests are recognised', async () => {
  const files = await analyse(`
#=== client.rb
class Client < Base
  KEY = 'hunter2'
  # Sends it.
  private def deliver(key = 'hunter2', *rest, token: 'hunter2', &block) = 'hunter2'
end
#=== test/client_test.rb
class ClientTest; def test_it; end; end
#=== test/test_helper.rb
class Helper; end
`);
  const { symbols } = files['client.rb'];
  expect(symbols.map(({ signature }) => signature)).toEqual([
    'class Client < Base',
    'KEY',
    'def deliver(key, *rest, token:, &block)',
  ]);
  expect(symbols.at(-1)).toMatchObject({ doc: 'Sends it.', exported: false });
  expect(Object.values(files).map(({ holdsTests }) => holdsTests)).toEqual([false, true, false]);
});
