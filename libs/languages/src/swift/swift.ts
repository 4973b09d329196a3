import { leadingDoc } from '../syntax/comments';
import type { SyntaxLanguage } from '../syntax/syntax-language';
import { SwiftReader } from './declarations';
import { SWIFT_LIBRARY } from './library';
import { noteTargets, swiftLayout } from './packages';
import { prepareSwift } from './prepare';

export const swift: SyntaxLanguage = {
  id: 'swift',
  extensions: ['.swift'],
  grammar: '@cursorless/tree-sitter-wasms/out/tree-sitter-swift.wasm',
  layout: swiftLayout,
  rules: {
    implicitThis: true,
    overloads: true,
    separateMethods: true,
    separateStatics: true,
    callOperator: 'callAsFunction',
    nullType: 'nil',
    rootType: 'Any',
    conversions: { Int: ['Double', 'TimeInterval', 'Float', 'CGFloat', 'UInt', 'Int64', 'UInt64', 'UInt8'] },
  },
  library: SWIFT_LIBRARY,
  prepare: prepareSwift,
  extract(root, b) {
    if (root.children[0]?.type === 'import_declaration') b.facts.doc = leadingDoc(root);
    new SwiftReader(b).read(root);
    noteTargets(root, b);
    const imports = (name: string): boolean => b.facts.imports.some(({ path }) => path[0] === name);
    b.facts.holdsTests =
      (imports('Testing') && /@Test\b/.test(root.text)) ||
      (imports('Quick') && /\bfunc spec\(/.test(root.text)) ||
      ((imports('XCTest') || b.facts.path.endsWith('Tests.swift')) && /\bfunc test\w*\(\)/.test(root.text));
  },
};
