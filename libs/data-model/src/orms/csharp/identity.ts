const properties = (written: string): string =>
  written
    .split(',')
    .map((each) => `${each.replace(/^\s*(\[.*\])?/, '$1 public ')} { get; set; }`)
    .join('\n');

const PARTS = ['UserClaim', 'UserRole', 'UserLogin', 'RoleClaim', 'UserToken'];
const usualParts = PARTS.map((part) => `Identity${part}<K>`).join();

/** ASP.NET Core Identity's tables, which an application gets by extending its context. */
export const IDENTITY_LIBRARY = `#nullable enable
class IdentityUser : IdentityUser<string> {}
class IdentityRole : IdentityRole<string> {}
class IdentityUser<K> {
  ${properties(`K Id, [MaxLength(256)] string? UserName, [MaxLength(256)] string? NormalizedUserName,
    [MaxLength(256)] string? Email, [MaxLength(256)] string? NormalizedEmail, bool EmailConfirmed,
    string? PasswordHash, string? SecurityStamp, string? ConcurrencyStamp, string? PhoneNumber,
    bool PhoneNumberConfirmed, bool TwoFactorEnabled, DateTimeOffset? LockoutEnd, bool LockoutEnabled, int AccessFailedCount`)} }
class IdentityRole<K> {
  ${properties('K Id, [MaxLength(256)] string? Name, [MaxLength(256)] string? NormalizedName, string? ConcurrencyStamp')} }
class IdentityUserClaim<K> { ${properties('int Id, K UserId, string? ClaimType, string? ClaimValue')} }
class IdentityRoleClaim<K> { ${properties('int Id, K RoleId, string? ClaimType, string? ClaimValue')} }
class IdentityUserRole<K> { ${properties('[Key] K UserId, [Key] K RoleId')} }
class IdentityUserLogin<K> { ${properties('[Key] string LoginProvider, [Key] string ProviderKey, string? ProviderDisplayName, K UserId')} }
class IdentityUserToken<K> { ${properties('[Key] K UserId, [Key] string LoginProvider, [Key] string Name, string? Value')} }
class DataProtectionKey { ${properties('int Id, string? FriendlyName, string? Xml')} }
class IdentityDbContext : IdentityDbContext<IdentityUser> {}
class IdentityDbContext<U> : IdentityDbContext<U, IdentityRole, string> {}
class IdentityDbContext<U, R, K> : IdentityDbContext<U, R, K, ${usualParts}> {}
class IdentityDbContext<U, R, K, ${PARTS.join()}> : DbContext {
  void OnModelCreating(ModelBuilder b) {
    b.Entity<U>().ToTable("AspNetUsers").HasIndex("NormalizedUserName").HasDatabaseName("UserNameIndex").IsUnique();
    b.Entity<U>().HasIndex("NormalizedEmail").HasDatabaseName("EmailIndex");
    b.Entity<R>().ToTable("AspNetRoles").HasIndex("NormalizedName").HasDatabaseName("RoleNameIndex").IsUnique();
    b.Entity<UserRole>().HasOne<R>().WithMany().HasForeignKey("RoleId");
    ${PARTS.map((part) => {
      const [owner, key] = part.startsWith('Role') ? ['R', 'RoleId'] : ['U', 'UserId'];
      return `b.Entity<${part}>().ToTable("AspNet${part}s").HasOne<${owner}>().WithMany().HasForeignKey("${key}");`;
    }).join('\n')}
  }
}`;
