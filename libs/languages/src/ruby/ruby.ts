import { UNKNOWN } from '@seismo/facts/expression';
import { leadingDoc } from '../syntax/comments';
import { membersOfType } from '../syntax/library-members';
import type { SyntaxLanguage } from '../syntax/syntax-language';
import { RubyReader } from './macros';
import { factoryBot } from './rails/factories';
import { RAILS_TYPES } from './rails/library';
import { railsMembers } from './rails/members';
import { railsRoutes } from './rails/routes';
import { erbCode, railsHelpers, viewContext } from './rails/views';
import { isRubyManifest, rubyLayout } from './requires';

const MAGIC_COMMENT = /^(frozen_string_literal|typed|(en)?coding|rubocop|-\*-).*\n?/gm;

export const ruby: SyntaxLanguage = {
  id: 'ruby',
  extensions: ['.rb', '.rake', '.ru', '.erb'],
  grammar: '@repomix/tree-sitter-wasms/out/tree-sitter-ruby.wasm',
  dialect: (path) => (path.endsWith('.erb') ? { ...ruby, prepare: erbCode } : undefined),
  isManifest: isRubyManifest,
  layout: rubyLayout,
  rules: {
    implicitThis: true,
    separateStatics: true,
    infersParameters: true,
    rootType: 'Object',
    forwardsThrough: '__forward',
    nullType: 'nil',
  },
  library: {
    types: {
      Object: {
        ...membersOfType('() => Self', 'dup clone freeze itself presence'),
        tap: '((Self) => _) => Self',
        ...membersOfType('<R>((Self) => R) => R', 'then yield_self'),
      },
      'Enumerable<E>': {
        ...membersOfType(
          '((E) => _) => Self',
          'each each_with_index reverse_each select filter reject sort_by uniq',
        ),
        ...membersOfType('((E) => _) => E', 'first last find detect min_by max_by sample'),
        ...membersOfType(
          '((E) => _) => _',
          'any? all? none? count sum flat_map group_by index_by partition each_with_object to_h',
        ),
        ...membersOfType('<R>((E) => R) => Array<R>', 'map collect filter_map'),
        ...membersOfType('() => Array<E>', 'to_a sort reverse compact'),
      },
      'Array<E>: Enumerable<E>': membersOfType('(..._) => E', '[] fetch pop shift'),
      ...RAILS_TYPES,
    },
  },
  extract(root, b) {
    const doc = leadingDoc(root, root.children[0]?.type === 'call' ? undefined : 0);
    b.facts.doc = doc?.replace(MAGIC_COMMENT, '').trim() || undefined;
    b.facts.holdsTests =
      /(_spec|_test|(^|\/)(test|spec)_(?!helper)\w+)\.rb$/.test(b.facts.path) &&
      /\b(def test_|(test|it|should|specify|scenario|describe|context)\b *["'({A-Z:])/.test(root.text);
    const main = b.facts.path.endsWith('.erb')
      ? viewContext(b)
      : { self: b.literal('Object'), fields: UNKNOWN };
    new RubyReader(b, main).read(root);
  },
  frameworks: [railsMembers, railsHelpers, factoryBot, railsRoutes],
};
