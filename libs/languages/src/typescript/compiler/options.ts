import { ScriptTarget } from 'typescript-native/ast';
import { JsxEmit, ModuleKind, ModuleResolutionKind } from 'typescript-native/sync';

/** The most permissive reading: a repository's own settings matter only for what its imports mean. */
export const OPTIONS = {
  allowJs: true,
  allowImportingTsExtensions: true,
  experimentalDecorators: true,
  jsx: JsxEmit.Preserve,
  module: ModuleKind.Preserve,
  moduleResolution: ModuleResolutionKind.Bundler,
  noEmit: true,
  // The program is the listed files in their order: no import or reference adds a file or moves one.
  noResolve: true,
  resolveJsonModule: false,
  strict: true,
  target: ScriptTarget.ESNext,
  types: [],
};

/**
 * Globals from packages that are not installed. At each use of an undeclared name the compiler searches for
 * a spelling to suggest, which in a suite of tests is a fifth of its work. A repository's own declaration wins.
 */
export const COMMON_GLOBALS = {
  fileName: '/globals.d.ts',
  text: 'describe it test expect before after beforeEach afterEach beforeAll afterAll jest vi cy process Buffer __dirname'
    .split(' ')
    .map((name) => `declare const ${name}: any;`)
    .join('\n'),
};
