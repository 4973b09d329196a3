import type { Files } from './repository';

/** A small service with an upload guard, a decoy of the same name, and tests. */
export const ORBIT: Files = {
  'package.json': '{ "name": "orbit" }',
  'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
  'README.md': '# Orbit\n\nStores the files that customers upload.\n',
  'src/upload/limits.ts': `/** The largest upload of each plan, in bytes. */
export const UPLOAD_CEILINGS = { free: 25, team: 500 };
export const SIGNING_SECRET = 'planted-constant-value';
export type PlanSlug = keyof typeof UPLOAD_CEILINGS;
`,
  'src/upload/upload.guard.ts': `import { UPLOAD_CEILINGS, type PlanSlug } from './limits';

/** Rejects an upload whose size is over the workspace ceiling. */
export class UploadSizeGuard {
  allows(size: number, plan: PlanSlug): boolean {
    return size <= resolveSizeCeiling(plan);
  }
}

/** The ceiling of a plan. */
export function resolveSizeCeiling(plan: PlanSlug, token = 'planted-default-value'): number {
  const plantedBodyLine = token.length;
  return UPLOAD_CEILINGS[plan] + plantedBodyLine;
}
`,
  'src/upload/index.ts': "export * from './upload.guard';\n",
  'src/upload/upload.controller.ts': `import { resolveSizeCeiling, UploadSizeGuard } from '@/upload/upload.guard';

export class UploadController {
  constructor(private readonly guard: UploadSizeGuard) {}

  create(size: number) {
    const ceiling = resolveSizeCeiling('free');
    return this.guard.allows(size, 'free') ? ceiling : resolveSizeCeiling('team');
  }
}
`,
  'src/upload/__tests__/upload.guard.spec.ts': `import { UploadSizeGuard } from '../upload.guard';

test('refuses a large upload', () => new UploadSizeGuard().allows(26, 'free'));
`,
  'src/upload/__tests__/fixtures.ts': "import '../upload.guard';\nexport const SIZES = [1];\n",
  'src/billing/quota.ts':
    "import { resolveSizeCeiling } from '../upload';\n\nexport const quota = () => resolveSizeCeiling('team');\n",
  'src/billing/decoy.ts':
    'function resolveSizeCeiling() {}\nexport const other = () => resolveSizeCeiling();\n',
  'src/billing/untyped.js': 'export const guess = (thing) => thing.allows(1);\n',
  'src/app.ts':
    "import { UploadController } from './upload/upload.controller';\n\nexport const controllers = [UploadController];\n",
  'src/main.ts': "import { controllers } from './app';\n\nconsole.log(controllers);\n",
  'src/storage/store.ts': 'export interface Store {\n  put(name: string): void;\n}\n',
  'src/storage/disk.ts':
    "import type { Store } from './store';\n\nexport class Disk implements Store {\n  put(name: string) {}\n}\n",
  'src/storage/mirror.ts':
    "import { Disk } from './disk';\n\nexport class Mirror extends Disk {\n  put(name: string) {}\n}\n",
  'src/storage/save.ts':
    "import type { Store } from './store';\n\nexport function save(store: Store) {\n  store.put('a');\n}\n",
};

/** `count` files that each call the hub, and one file that imports the last of them. */
export function hubWith(count: number, name = 'spin'): Files {
  const spokes = Array.from({ length: count }, (_, index) => [
    `spokes/spoke${index}.ts`,
    `import { ${name} } from '../hub';\nexport const turn${index} = () => ${name}();\n`,
  ]);
  return {
    'hub.ts': `export function ${name}() {}\n`,
    'a-rim.ts': `import './spokes/spoke${count - 1}';\n`,
    ...Object.fromEntries(spokes),
  };
}
