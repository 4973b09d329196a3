import { checkModel, modelOf } from './fixture';

const SHOP = `
#=== src/shop/Base.java
package shop;
@MappedSuperclass abstract class Base<K> { static final String PREFIX = "app_"; @Id K id; }
#=== src/shop/Address.java
package shop;
@Embeddable class Address { String streetName; int zip; }
#=== src/decoy/Role.java
package decoy;
class Role {}
#=== src/shop/Role.java
package shop;
import jakarta.persistence.*;
@Entity class Role extends Base<UUID> { @Enumerated(EnumType.STRING) @NotNull Level level; enum Level { LOW, HIGH } }
#=== src/shop/ShopUser.java
package shop;
import jakarta.persistence.*;
@Entity @Table(name = Base.PREFIX + "user", indexes = @Index(columnList = "loginCount DESC"))
class ShopUser extends Base<Long> {
  int loginCount;
  @Transient String token;
  @AttributeOverride(name = "zip", column = @Column(name = "postcode", nullable = false)) Address home;
  @ManyToOne(optional = false) Role mainRole;
  @ManyToMany Set<Role> extraRoles;
  @ElementCollection @OrderColumn List<String> nickNames;
}
`;

test('Spring Boot makes names snake case', () =>
  checkModel(
    `${SHOP}#=== pom.xml\n<artifactId>spring-boot-starter-parent</artifactId>\n`,
    `
app_user (ShopUser)
  id bigint pk
  login_count integer
  street_name varchar(255) null
  postcode integer
  main_role_id uuid
  many-to-one (main_role_id) -> role (id)
  index (login_count)
app_user_extra_roles
  shop_user_id bigint pk
  extra_roles_id uuid pk
  many-to-one (shop_user_id) -> app_user (id)
  many-to-one (extra_roles_id) -> role (id)
role (Role)
  id uuid pk
  level varchar(255) [LOW, HIGH]
shop_user_nick_names
  shop_user_id bigint pk
  nick_names varchar(255) null
  nick_names_order integer pk
  many-to-one (shop_user_id) -> app_user (id)
`,
  ));

test.each([
  ['without Spring Boot', '', 'app_user_Role'],
  [
    'when Spring Boot is set to',
    '#=== pom.xml\nspring-boot\n#=== application.properties\nspring.jpa.hibernate.naming.physical-strategy=org.hibernate.boot.model.naming.PhysicalNamingStrategyStandardImpl\n',
    'app_user_extraRoles',
  ],
])('Hibernate keeps names as written %s', async (_, settings, joinTable) => {
  const { tables } = await modelOf(SHOP + settings);
  expect(tables.map((table) => table.name).sort()).toEqual([
    'Role',
    'ShopUser_nickNames',
    'app_user',
    joinTable,
  ]);
});

test('inheritance strategies, shared keys and getters', () =>
  checkModel(
    `
#=== Model.java
import javax.persistence.*;
@Entity class Animal { Long key; @Id public Long getId() { return key; } }
@Entity class Dog extends Animal { public int getBarks() { return 0; } }
@Entity @Inheritance(strategy = InheritanceType.JOINED) class Payment { @Id Long id; }
@Entity class Card extends Payment { int digits; }
@Entity class Receipt { @Id Long id; @OneToOne @MapsId Payment payment; }
`,
    `
Animal (Animal)
  id bigint pk
  DTYPE varchar(31)
  barks integer null
Card (Card)
  id bigint pk
  digits integer
  one-to-one (id) -> Payment (id)
Payment (Payment)
  id bigint pk
Receipt (Receipt)
  payment_id bigint pk
  one-to-one (payment_id) -> Payment (id)
`,
  ));

test('Kotlin entities', () =>
  checkModel(
    `
#=== Pet.kt
import jakarta.persistence.*
const val PETS = "pets"

@Entity
@Table(name = PETS)
class Pet(
    @Id var id: Long? = null,
    @field:Column(name = "called", nullable = false, length = 30) val name: String,
    seed: Int,
) {
    var legs: Int = 4

    @ManyToOne
    var mother: Pet? = null

    val label: String
        get() = name
}
`,
    `
pets (Pet)
  id bigint pk
  called varchar(30)
  legs integer
  mother_id bigint null
  many-to-one (mother_id) -> pets (id)
`,
  ));
