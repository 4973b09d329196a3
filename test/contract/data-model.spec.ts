import { Repository } from '../support/repository';
import { inBothModes, Service } from '../support/service';

const SHOP = {
  'shop/package.json': '{"name":"shop"}',
  'shop/src/base.ts': `import { PrimaryGeneratedColumn } from 'typeorm';
export class Base {
  @PrimaryGeneratedColumn() id: number;
}`,
  'shop/src/models.ts': `import { Column, Entity, ManyToOne } from 'typeorm';
import { Base } from './base';
@Entity('users')
export class Customer extends Base {
  @Column({ unique: true }) email: string;
}
@Entity('orders')
export class Order extends Base {
  @Column({ default: 'new' }) state: string;
  @ManyToOne(() => Customer) customer: Customer;
}`,
  'shop/src/checkout.ts': `import { Order } from './models';
export function checkOut() {
  return new Order();
}
export function report(db) {
  // SELECT * FROM users
  db.say('Select one from users');
  return db.query('SELECT count(*) FROM orders');
}`,
  'shop/migrations/1_orders.sql':
    'CREATE TABLE orders (id integer PRIMARY KEY, state varchar NOT NULL DEFAULT \'new\', "customerId" integer);',
  'shop/migrations/2_note.sql': 'ALTER TABLE orders ADD note text;\nALTER TABLE orders FROB;',
  'auth/package.json': '{"name":"auth"}',
  'auth/schema.prisma': 'model Account {\n  id Int @id\n  @@map("users")\n}\n',
  'auth/login.ts': 'export const logIn = (prisma) => prisma.account.findMany();',
};

inBothModes((mode) => {
  const service = Service.forSuite(mode);
  const shop = new Repository('shop', SHOP);
  const model = (input: object = {}) => service.ask('get_data_model', { repo: 'shop', ...input });
  const tables = async (input: object = {}) => (await model(input)).repositories[0].tables;
  const blast = (input: object) => service.ask('blast_radius', { repo: 'shop', ...input });

  beforeAll(() => service.index(shop, { name: 'acme/shop' }));

  test('a summary stamps the commit, keeps two services apart and says what it could not read', async () => {
    const { body } = await service.request('GET', '/v1/code-intel/data-model?repo=shop');
    expect(body).toMatchObject({ mode: 'summary', truncated: false, nextCursor: null });
    expect(body.matchedBy).toBeUndefined();
    expect(body.repositories).toMatchObject([
      {
        commitSha: shop.head,
        extractedAt: expect.stringMatching(/^\d{4}-/),
        warnings: [expect.stringContaining('2_note.sql: Data model, line 2')],
        tables: [
          { name: 'orders', service: 'shop', columnCount: 4, disagreementCount: 1 },
          { name: 'users', service: 'auth', source: 'prisma' },
          { name: 'users', service: 'shop', source: 'typeorm' },
        ],
      },
    ]);
  });

  test('detail joins a model with its migrations, and lists its users', async () => {
    expect(await tables({ table: 'ORDER' })).toMatchObject([
      {
        name: 'orders',
        schema: null,
        className: 'Order',
        filePath: 'shop/src/models.ts',
        lineEnd: 11,
        columns: [
          { name: 'id', primaryKey: true, default: null, filePath: 'shop/src/base.ts', line: 3 },
          { name: 'state', nullable: false, unique: false, default: "'new'", line: 9 },
          { name: 'customerId', nullable: true },
          { name: 'note', filePath: 'shop/migrations/2_note.sql' },
        ],
        relations: [
          {
            kind: 'many-to-one',
            columns: ['customerId'],
            targetTable: 'users',
            targetColumns: ['id'],
            line: 10,
          },
        ],
        disagreements: ['Column note is in the migrations, but not in the typeorm model.'],
        usedBy: [
          { filePath: 'shop/src/checkout.ts', symbol: 'checkOut', lines: [3], via: 'model' },
          { filePath: 'shop/src/checkout.ts', symbol: 'report', lines: [8], via: 'sql' },
        ],
      },
    ]);
    expect(await tables({ table: 'users' })).toMatchObject([
      { referencedBy: [], usedBy: [{ symbol: 'logIn', via: 'client' }] },
      { referencedBy: ['orders(customerId)'], usedBy: [{ filePath: 'shop/src/models.ts' }] },
    ]);
  });

  test.each([
    ['Orders', 'exact', 1],
    ['public.orders', 'exact', 1],
    ['customer', 'exact', 1],
    ['ers', 'substring', 3],
    ['other.orders', 'none', 0],
  ])('%s is matched by %s', async (table, matchedBy, count) => {
    expect(await model({ table })).toMatchObject({ matchedBy, totals: { tables: count } });
  });

  test('draws a diagram', async () => {
    const { body } = await service.request('GET', '/v1/code-intel/data-model?repo=shop&mermaid=true');
    expect(body.repositories[0].mermaid).toContain('"orders" }o--o| "users (shop)" : "customerId"');
    const { stdout } = await service.cli(['model', 'orders', '-r', 'shop', '-w', service.workspace]);
    expect(stdout).toContain('used by checkOut in shop/src/checkout.ts:3');
  });

  test('blast_radius names the tables that a model or a migration touches', async () => {
    const names = async (input: object) => (await blast(input)).tables.map(({ name }) => name);
    expect((await blast({ paths: ['2_note.sql'] })).tables).toMatchObject([
      { name: 'orders', usedBy: [{ symbol: 'checkOut' }, { symbol: 'report' }] },
    ]);
    expect(await names({ symbol: 'Customer.email' })).toEqual(['users']);
    expect(await names({ paths: ['base.ts'] })).toEqual(['orders', 'users']);
    expect(await names({ paths: ['checkout.ts'] })).toEqual([]);
    expect((await blast({ symbol: 'Account' })).dependentFiles).toMatchObject([
      { filePath: 'auth/login.ts' },
    ]);
  });

  test('tables and columns are nodes, and an update equals a full index', async () => {
    const copy = new Repository('copy', SHOP);
    await service.index(copy, { name: 'acme/copy' });
    const edges = async (type: string) =>
      (await service.exported('copy'))
        .filter((line) => line.type === type)
        .map(({ from, to }) => `${from.name} ${to.name}`);
    expect(await edges('REFERENCES')).toEqual(['customerId id']);
    expect(await edges('MAPS_TO')).toEqual(
      expect.arrayContaining(['Order orders', 'Account users', '2_note.sql orders']),
    );

    for (const change of [
      { 'shop/src/base.ts': SHOP['shop/src/base.ts'].replace(' id:', ' code:') },
      { 'auth/schema.prisma': null, 'shop/migrations/3.sql': 'ALTER TABLE orders DROP note' },
    ]) {
      copy.commit(change);
      expect((await service.index(copy, { name: 'acme/copy' })).lastRun.mode).toBe('incremental');
      const updated = await service.exported('copy');
      await service.index(copy, { name: 'acme/copy', rebuild: true });
      expect(updated).toEqual(await service.exported('copy'));
    }
    expect(await edges('REFERENCES')).toEqual(['customerCode code']);
  });

  test('files as Windows saves them give the same model', async () => {
    const sql = 'CREATE TABLE a (\n  id int PRIMARY KEY\n);\ncreate table b (\n  a int references a\n)';
    const saved = (text: string, encoding: BufferEncoding) =>
      Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, encoding);
    const found = [];
    for (const save of [
      (text: string) => text,
      (text: string) => saved(text, 'utf8'),
      (text: string) => saved(text, 'utf16le'),
    ]) {
      const name = `saved${found.length}`;
      await service.index(
        new Repository(name, { 'a.sql': save(sql), 'b.prisma': save(SHOP['auth/schema.prisma']) }),
        { name: `acme/${name}` },
      );
      found.push(await tables({ repo: name, mode: 'detail' }));
    }
    expect(found[0]).toHaveLength(3);
    expect(found).toEqual([found[0], found[0], found[0]]);
  });

  test('a cursor walks past the cap', async () => {
    const sql = Array.from({ length: 310 }, (_, at) => `CREATE TABLE t${at} (id int);`).join('\n');
    await service.index(new Repository('wide', { 'schema.sql': sql }), { name: 'acme/wide' });
    const first = await model({ repo: 'wide', mode: 'detail' });
    const second = await model({ repo: 'wide', mode: 'detail', cursor: first.nextCursor });
    expect([first, second].map(({ repositories }) => repositories[0].tables.length)).toEqual([300, 10]);
    expect([first.truncated, second.nextCursor]).toEqual([true, null]);
    expect((await model({ cursor: first.nextCursor })).statusCode).toBe(400);
  });
});
