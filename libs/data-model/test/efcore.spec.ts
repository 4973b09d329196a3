import { checkModel, modelOf } from './fixture';

test('conventions and attributes', () =>
  checkModel(
    `
#=== App/App.csproj
<Project><PropertyGroup><Nullable>enable</Nullable></PropertyGroup></Project>
#=== App/Usings.cs
global using Domain;
#=== App/Views/Blog.cs
namespace App.Views;
public class Blog { public int Decoy { get; set; } }
#=== App/Context.cs
namespace App;
public class Context : DbContext { public DbSet<Blog> Blogs => Set<Blog>(); }
#=== App/Domain/Types.cs
namespace Domain;
public abstract class Entity<K> { public K Id { get; set; } }
public class Blog : Entity<int> {
  [MaxLength(80), Column("Address")] public string Url { get; set; }
  public string? Motto { get; private set; }
  public string Host => Url;
  [NotMapped] public int Hits { get; set; }
  public List<Post> Posts { get; } = new();
}
[Table("posts", Schema = "text")]
public class Post : Entity<Guid> { public Blog Home { get; set; } public List<Tag> Tags { get; set; } }
[Index(nameof(Name), IsUnique = true)]
public class Tag { public int TagId { get; set; } public string Name { get; set; } public List<Post> Posts { get; set; } }
`,
    `
Blogs (Blog)
  Id integer pk
  Address varchar(80)
  Motto text null
PostTag
  PostsId uuid pk
  TagsTagId integer pk
  many-to-one (PostsId) -> text.posts (Id)
  many-to-one (TagsTagId) -> Tag (TagId)
  index (TagsTagId)
Tag (Tag)
  TagId integer pk
  Name text unique
  unique (Name)
text.posts (Post)
  Id uuid pk
  HomeId integer
  many-to-one (HomeId) -> Blogs (Id)
  index (HomeId)
`,
  ));

test('fluent configuration, owned types and a hierarchy in one table', () =>
  checkModel(
    `
#=== Shop.cs
public class Shop : DbContext {
  public DbSet<Order> Orders { get; set; }
  protected override void OnModelCreating(ModelBuilder model) {
    model.ApplyConfigurationsFromAssembly(typeof(Shop).Assembly);
    model.Entity<RushOrder>();
    var line = model.Entity<Line>();
    line.HasKey(x => new { x.Parent, x.Number });
    line.HasOne<Order>().WithMany(x => x.Lines).HasForeignKey(x => x.Parent);
  }
}
class OrderSetup : IEntityTypeConfiguration<Order> {
  public void Configure(EntityTypeBuilder<Order> order) {
    order.ToTable("orders").Ignore(x => x.Draft);
    order.Property(x => x.Code).HasColumnName("code").IsRequired().HasDefaultValue("new");
    order.Property<DateTime>("_placed").HasColumnName("placed");
    order.OwnsOne(x => x.ShipTo, to => to.Property(x => x.City).HasMaxLength(40));
  }
}
#=== Order.cs
public class Order {
  public long Id { get; set; } public string Code { get; set; } public bool Draft { get; set; }
  public Place ShipTo { get; set; } public ICollection<Line> Lines { get; set; }
}
public class RushOrder : Order { public int Hours { get; set; } }
public record Place(string City);
public class Line { public long Parent { get; set; } public int Number { get; set; } }
`,
    `
Line (Line)
  Parent bigint pk
  Number integer pk
  many-to-one (Parent) -> orders (Id)
orders (Order)
  Id bigint pk
  code text = 'new'
  placed datetime
  ShipTo_City varchar(40) null
  Discriminator text
  Hours integer null
`,
  ));

test('a context that extends Identity has its tables', async () => {
  const { tables, warnings } = await modelOf(`
#=== Context.cs
public class Member : IdentityUser { public int Age { get; set; } }
public class Context : IdentityDbContext<Member> {}
`);
  const users = tables.find((table) => table.name === 'AspNetUsers');
  expect([tables.length, users.className, users.columns.length, warnings]).toEqual([7, 'Member', 16, []]);
});

test('a nullable directive holds from its line on, and half a relationship is finished by convention', () =>
  checkModel(
    `
#=== App.csproj
<Project/>
#=== Model.cs
public class Db : DbContext {
  public DbSet<Book> Books { get; set; }
  protected override void OnModelCreating(ModelBuilder b) { b.Entity<Book>().HasMany(x => x.Pages); }
}
public class Book {
  public long Id { get; set; }
#nullable enable
  public string Title { get; set; }
#nullable restore
  public string Blurb { get; set; }
  public List<Page> Pages { get; set; }
}
public class Page { public int Id { get; set; } public long OwnerId { get; set; } public Book Owner { get; set; } }
`,
    `
Books (Book)
  Id bigint pk
  Title text
  Blurb text null
Page (Page)
  Id integer pk
  OwnerId bigint
  many-to-one (OwnerId) -> Books (Id)
  index (OwnerId)
`,
  ));
