import type { SyntaxLanguage } from '../syntax/syntax-language';
import { DeclarationReader } from './declarations';
import { isBuildFile } from './include-folders';
import { includeLayout } from './layout';
import { CPP_LIBRARY } from './library';
import { prepare } from './prepare';
import { withoutCommentsAndStrings } from './tokens';

/** What no C header holds. */
const CPP_ONLY = [
  /\b(namespace\s*[\w:]*\s*\{|using\s+\w|template\s*<|(public|protected|private)\s*:|virtual\s)/,
  /\bclass\s+\w[\w\s]{0,200}[:{;]/,
  /\bstruct\s+\w[\w\s]{0,200}:\s*[A-Za-z_:]/,
  /\w::[\w~]/,
  /\)\s*(const|noexcept|override)\s*[;{]/,
  /[(,]\s*const\s+\w+\s*&/,
  /#\s*include\s*<[a-z_]+>/,
];

function isCpp(header: string): boolean {
  const code = withoutCommentsAndStrings(header);
  return CPP_ONLY.some((pattern) => pattern.test(code));
}

const shared = { family: 'c', isManifest: isBuildFile, layout: includeLayout, prepare };

export const cpp: SyntaxLanguage = {
  ...shared,
  id: 'cpp',
  extensions: ['.cc', '.cpp', '.cxx', '.c++', '.hh', '.hpp', '.hxx', '.h++', '.ipp', '.inl', '.tpp'],
  grammar: '@repomix/tree-sitter-wasms/out/tree-sitter-cpp.wasm',
  library: CPP_LIBRARY,
  rules: {
    implicitThis: true,
    overloads: true,
    seesOuterNamespaces: true,
    looksBesideArguments: true,
    callOperator: 'operator()',
    nullType: 'nullptr',
    conversions: {
      int: ['double', 'bool', 'char'],
      char: ['int'],
      bool: ['int'],
      double: ['int'],
      array: ['pointer'],
      chars: ['pointer', 'string', 'string_view'],
    },
  },
  extract: (root, builder) => new DeclarationReader(builder).file(root),
};

export const c: SyntaxLanguage = {
  ...shared,
  id: 'c',
  extensions: ['.c', '.h'],
  grammar: '@repomix/tree-sitter-wasms/out/tree-sitter-c.wasm',
  rules: { callingTypeConverts: true },
  dialect: (path, text) => (path.endsWith('.h') && isCpp(text) ? cpp : undefined),
  extract: cpp.extract,
};
