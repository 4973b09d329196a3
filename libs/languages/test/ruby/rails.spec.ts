import { checkResolution, routesOf } from '../../../resolve/test/fixture';

const CONTROLLERS = `
#=== app/controllers/posts_controller.rb
class PostsController; def index; end; def show; end; def vote; end; end
#=== app/controllers/api/posts_controller.rb
class API::PostsController; def index; end; end
`;
const POSTS = 'app/controllers/posts_controller.rb:PostsController';
const API_POSTS = 'app/controllers/api/posts_controller.rb:API.PostsController';

test('resources nest, and namespaces give both a path and a controller', async () => {
  const routes = await routesOf(`${CONTROLLERS}
#=== config/routes.rb
Rails.application.routes.draw do
  root 'posts#index'
  concern(:votable) { post :vote, on: :member }
  resources :users, only: [] do
    resources :posts, only: %i[index show], shallow: true, concerns: :votable
  end
  resource :profile, only: :update
  namespace(:api) { resources :posts, only: :index }
  scope('/v2', module: :api) { match 'feed' => 'posts#index', via: [:get, :post] }
  get 'posts/show'
  scope(to: 'posts#index') { get 'archive' }
  get "/#{name}", to: redirect('/')
end
`);
  expect(routes).toEqual([
    `GET / -> ${POSTS}.index`,
    `GET /api/posts -> ${API_POSTS}.index`,
    `GET /archive -> ${POSTS}.index`,
    `GET /posts/:id -> ${POSTS}.show`,
    `GET /posts/show -> ${POSTS}.show`,
    `GET /users/:user_id/posts -> ${POSTS}.index`,
    `GET /v2/feed -> ${API_POSTS}.index`,
    'GET /{?} ->',
    'PATCH /profile ->',
    `POST /posts/:id/vote -> ${POSTS}.vote`,
    `POST /v2/feed -> ${API_POSTS}.index`,
    'PUT /profile ->',
  ]);
});

test('drawn files and engines are served where they are mounted', async () => {
  const routes = await routesOf(`${CONTROLLERS}
#=== config/routes.rb
Rails.application.routes.draw do
  namespace(:api) { draw :public }
  mount Blog::Engine => '/blog'
end
#=== config/routes/public.rb
resources :posts, only: :index
#=== blog/lib/engine.rb
module Blog; class Engine; end; end
#=== blog/app/controllers/blog/posts_controller.rb
class Blog::PostsController; def index; end; end
#=== blog/config/routes.rb
Blog::Engine.routes.draw { resources :posts, only: :index }
`);
  expect(routes).toEqual([
    `GET /api/posts -> ${API_POSTS}.index`,
    'GET /blog/posts -> blog/app/controllers/blog/posts_controller.rb:Blog.PostsController.index',
  ]);
});

test("a Rails test has the application's helpers, behind Capybara's", () =>
  checkResolution(`
#=== test/test_helper.rb
class ActiveSupport::TestCase; def page; end; def sign_in; end; end
module PostsHelper; def byline; end; end
#=== test/posts_test.rb
class PostsTest < ActionDispatch::SystemTestCase
  test('reads') { sign_in && page }
  #               ^ calls test/test_helper.rb:ActiveSupport.TestCase.sign_in
  #                          ^ external
end
class PostsHelperTest < ActionView::TestCase
  test('signs') { byline }
  #               ^ calls test/test_helper.rb:PostsHelper.byline
end
`));

test('calls pass through associations, scopes, concerns, callbacks, jobs and views', () =>
  checkResolution(`
#=== app/models/post.rb
module Searchable
  class_methods { def search; end }
end
class Post < ActiveRecord::Base
  include Searchable
  belongs_to :author, class_name: 'User'
  scope :recent, -> { order(:id) }
  before_save :tidy
  #            ^ calls app/models/post.rb:Post.tidy
  def tidy; end
  def title; end
end
#=== app/models/user.rb
class User < ActiveRecord::Base
  has_many :posts
  def title; end
end
class PingJob; def perform; end; end
#=== app/helpers/posts_helper.rb
module PostsHelper; def byline; end; end
#=== app/controllers/posts_controller.rb
class PostsController
  def show
    @post = User.find(1).posts.recent.first
    #                          ^ calls app/models/post.rb:Post.recent
    @post.author.title
    #            ^ calls app/models/user.rb:User.title
    Post.where(id: 1).search
    #                 ^ calls app/models/post.rb:Searchable.search
    PingJob.perform_later
    #       ^ calls app/models/user.rb:PingJob.perform
  end
end
#=== app/views/posts/show.html.erb
<h1>byline <%# byline %></h1>
#   ^ external
<% if @post.title %><%= byline %><% end %>
#           ^ calls app/models/post.rb:Post.title
#                       ^ calls app/helpers/posts_helper.rb:PostsHelper.byline
`));
