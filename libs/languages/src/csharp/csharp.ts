import type { SyntaxLanguage } from '../syntax/syntax-language';
import { addControllerRoutes } from './aspnet/controllers';
import { addEndpoints } from './aspnet/endpoints';
import { addInjection } from './aspnet/injection';
import { withoutConditionals } from './conditionals';
import { readDeclarations } from './declarations';
import { csharpLayout, isProjectFile } from './layout';
import { CONVERSIONS, LIBRARY } from './library';

const TEST_FILE = /\wTests\.cs$|(^|\/)([^/]*Tests?|tests?)\/(.*\/)?\w+(Test|Specs?|Fixture)\.cs$/;

export const csharp: SyntaxLanguage = {
  id: 'csharp',
  extensions: ['.cs'],
  grammar: 'tree-sitter-c-sharp/tree-sitter-c_sharp.wasm',
  prepare: withoutConditionals,
  extract(root, b) {
    b.facts.holdsTests = TEST_FILE.test(b.facts.path);
    readDeclarations(root, b);
  },
  frameworks: [addControllerRoutes, addEndpoints, addInjection],
  isManifest: isProjectFile,
  layout: csharpLayout,
  rules: {
    implicitThis: true,
    overloads: true,
    seesOuterNamespaces: true,

    callOperator: 'Invoke',
    rootType: 'Object',
    nullType: 'null',
    conversions: CONVERSIONS,
  },
  library: LIBRARY,
};
