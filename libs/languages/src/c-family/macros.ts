import { UNKNOWN } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import { docBefore } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import type { BodyReader } from './bodies';
import { isMacroName } from './words';

const INCLUDE_GUARD = /_(H|HH|HPP|HXX|INCLUDED)_*$/i;
const WRAPPER = 'int f(){';

/** A macro is a function or a constant of the global namespace, whose body is read as code where it is code. */
export function readMacro(node: SyntaxNode, b: FactsBuilder, bodies: BodyReader): void {
  const [name, parameters, value] = [node.field('name')?.text, node.field('parameters'), node.field('value')];
  if (!name || (!value && INCLUDE_GUARD.test(name))) return;
  if (value) readNamespaceOpener(value, b);
  const signature = `#define ${name}${parameters?.text.replace(/[\\\s]+/g, ' ') ?? ''}`;
  const kind = parameters ? 'function' : 'constant';
  b.within(0, () =>
    b.declare(node, { name, kind, signature, doc: docBefore(node), fileLocal: true }, (macro) => {
      for (const parameter of parameters?.children ?? []) b.parameter({ name: parameter.text });
      if (parameters?.hasToken('...')) b.parameter({ name: '__VA_ARGS__', variadic: true });
      if (!value || !/\b[A-Za-z_]/.test(value.text)) return;
      const code = value.text
        .replaceAll('\\\n', ' \n')
        .replace(/ ?## ?/g, (paste) => '_'.repeat(paste.length))
        .replaceAll('#', ' ');
      const root = node.source.fragment(`${WRAPPER}${code}\n;}`, value.start - WRAPPER.length);
      const statements = root?.child('function_definition')?.field('body')?.children ?? [];
      const [only] =
        statements.length === 1 && statements[0]!.type === 'expression_statement'
          ? statements[0]!.children
          : [];
      const result = only ? bodies.read(only) : (bodies.all(statements), UNKNOWN);
      if (result !== UNKNOWN) macro.values = [result];
    }),
  );
}

/**
 * `#define LIB_BEGIN namespace lib {` is blanked where it is used, which leaves the library's names global.
 * So `lib` is made to show the global namespace.
 */
function readNamespaceOpener(value: SyntaxNode, b: FactsBuilder): void {
  const name = /^[\s\\]*namespace[\s\\]+(\w+)[\s\\]*\{[^}]*$/.exec(value.text)?.[1];
  if (!name || name === 'std') return;
  b.within(0, () =>
    b.within({ kind: 'namespace', name: [name] }, () =>
      b.import(value, { path: [''], wildcard: true, exported: true }),
    ),
  );
}

/** GoogleTest, Catch2, doctest, Boost.Test, Check, Criterion, CppUTest and the like. */
const TEST_MACRO = /(^|_)(TEST|SCENARIO)(_|$)|^Test$/;
const FIXTURE_MACRO = /^(TEST_[FP]|TYPED_TEST(_P)?|TEST_CASE_(METHOD|FIXTURE))$/;
const MACRO_HEAD = /^(\w+)\s*\(((?:"(?:\\.|[^"\\])*"|[^()"])*)\)\s*$/;

/** A function whose header is a macro, as most tests are: `TEST_F(Suite, Name) { }`. */
export interface MacroFunction {
  name: string;
  signature: string;
  isTest: boolean;
  /** The class whose members the body sees. */
  fixture?: string;
}

export function macroFunction(head: string): MacroFunction | undefined {
  const [, macro = '', inside = ''] = MACRO_HEAD.exec(head) ?? [];
  if (!isMacroName(macro) && macro !== 'Test') return undefined;
  const names = inside
    .split(',')
    .map((each) => each.trim())
    .filter((each) => /^\w+$/.test(each) && !inside.startsWith('"'));
  // Parameters with types are those of a constructor whose class is spelt in capitals.
  if (names.length === 0 && !inside.includes('"')) return undefined;
  const fixture = FIXTURE_MACRO.test(macro) ? names[0] : undefined;
  return {
    name: names.slice(fixture ? 1 : 0).join('.') || macro,
    signature: `${macro}(${names.join(', ')})`,
    isTest: TEST_MACRO.test(macro),
    fixture,
  };
}
