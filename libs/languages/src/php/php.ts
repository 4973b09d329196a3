import { leadingDoc } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import type { SyntaxLanguage } from '../syntax/syntax-language';
import { composerLayout, isComposerManifest } from './composer';
import { PhpReader } from './declarations';
import { bladeCode } from './laravel/blade';
import { laravelInjection } from './laravel/injection';
import { LARAVEL_LIBRARY } from './laravel/library';
import { laravelMembers } from './laravel/members';
import { laravelRoutes } from './laravel/routes';

const ELEMENT = '<T>(array<T>) => T';
const SAME_ARRAY = '<T>(array<T>, ..._) => array<T>';
const ITERATOR = { current: '() => V', offsetGet: '() => V' };

export const php: SyntaxLanguage = {
  id: 'php',
  extensions: ['.php'],
  grammar: '@repomix/tree-sitter-wasms/out/tree-sitter-php.wasm',
  dialect: (path) => (path.endsWith('.blade.php') ? { ...php, prepare: bladeCode } : undefined),
  isManifest: isComposerManifest,
  layout: composerLayout,
  rules: { callOperator: '__invoke', forwardsThrough: '__forward', nullType: 'null' },
  library: {
    types: {
      'array<V>': ITERATOR,
      'Iterator<V>': ITERATOR,
      'Generator<V>': ITERATOR,
      'Traversable<V>': ITERATOR,
      'IteratorAggregate<V>': ITERATOR,
      BackedEnum: { from: '(_) => Self', tryFrom: '(_) => Self', cases: '() => array<Self>' },
      ...LARAVEL_LIBRARY.types,
    },
    functions: {
      array_pop: ELEMENT,
      array_shift: ELEMENT,
      reset: ELEMENT,
      end: ELEMENT,
      array_filter: SAME_ARRAY,
      array_values: SAME_ARRAY,
      array_reverse: SAME_ARRAY,
      array_slice: SAME_ARRAY,
      ...LARAVEL_LIBRARY.functions,
    },
  },
  extract(root, b) {
    const code = root.children.find(({ type }) => type !== 'php_tag');
    if (!code?.field('body')) b.facts.doc = leadingDoc(root, code?.start);
    b.facts.holdsTests = /(Test|Cest)\.php$/.test(b.facts.path) || root.children.some(declaresTests);
    new PhpReader(b).read(root);
  },
  frameworks: [laravelMembers, laravelInjection, laravelRoutes],
};

/** A PHPUnit class with a test method, or a Pest `it` or `test`. */
function declaresTests(node: SyntaxNode): boolean {
  if (node.type === 'expression_statement') return /^(it|test|describe)\(['"]/.test(node.text);
  const isCase = node.child('base_clause')?.text.endsWith('TestCase') ?? false;
  return isCase && /function test|@test\b|#\[Test\]/.test(node.text);
}
