import { leadingDoc } from '../syntax/comments';
import type { SyntaxLanguage } from '../syntax/syntax-language';
import { readDeclarations } from './declarations';
import { isSolidityManifest, solidityLayout } from './remappings';
import { CONVERSIONS } from './types';

export const solidity: SyntaxLanguage = {
  id: 'solidity',
  extensions: ['.sol'],
  grammar: '@repomix/tree-sitter-wasms/out/tree-sitter-solidity.wasm',
  isManifest: isSolidityManifest,
  layout: solidityLayout,
  rules: { implicitThis: true, overloads: true, callingTypeConverts: true, conversions: CONVERSIONS },
  library: {
    types: {
      'mapping<V>': { '[]': '() => V' },
      'array<T>': { '[]': '() => T', push: '(...T) => T', pop: '() => void', length: 'uint256' },
      bytes: { '[]': '() => bytes1', length: 'uint256' },
      address: { balance: 'uint256', code: 'bytes', codehash: 'bytes32' },
    },
  },
  extract(root, b) {
    if (root.children[0]?.type === 'pragma_directive') b.facts.doc = leadingDoc(root);
    readDeclarations(b, root);
    const isFoundryTest =
      /\bis [^{]{0,200}\b(DS)?Test\b/.test(root.text) && /\bfunction (test|invariant)/.test(root.text);
    b.facts.holdsTests = b.facts.path.endsWith('.t.sol') || isFoundryTest;
  },
};
