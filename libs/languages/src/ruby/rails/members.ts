import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import { pascalCase } from 'change-case';
import pluralize from 'pluralize';
import type { FactsBuilder } from '../../syntax/builder';
import { docBefore } from '../../syntax/comments';
import type { SyntaxNode } from '../../syntax/node';
import type { Framework } from '../../syntax/syntax-language';
import {
  calledName,
  constantNamed,
  literalText,
  literalTexts,
  option,
  positionalArguments,
  statementsOf,
} from '../syntax';
import { RELATION } from './library';

const ASSOCIATION = /^(belongs_to|has_one|has_many|has_and_belongs_to_many)$/;
const CALLBACK = /^((prepend_|append_)?(before|after|around)_\w+|validate)$/;
const TEST_CASE = /^(Action\w+|ActiveJob)::(IntegrationTest|(System)?TestCase)$/;
const ENQUEUERS = ['perform_later', 'perform_now', 'perform_async', 'perform_in', 'perform_at'];

/** Declares the methods that Rails' macros define, and links callbacks to the methods that they name. */
export const railsMembers: Framework = (root, b) => {
  for (const type of root.descendants('class', 'module')) {
    const declaration = b.facts.declarations[b.declarationAt(type) ?? -1];
    if (declaration?.body === undefined) continue;
    b.within(declaration.body, (body) => {
      const superclass = type.field('superclass')?.children[0]?.text ?? '';
      for (const node of statementsOf(type).flatMap(withNested)) {
        if (node.type === 'call' && !node.field('receiver')) macro(b, node);
        else if (node.type === 'method') classLevelCalls(b, node, superclass);
        else if (node.type === 'module' && node.field('name')?.text === 'ClassMethods') {
          body.bases?.unshift({ type: b.member(b.self('selfType'), 'ClassMethods'), relation: 'static' });
        }
      }
      // An initialiser that reopens `ActiveRecord` must not hide what the library says of it.
      if (superclass === 'ActiveRecord::Base') body.bases?.push({ type: b.builtin('ActiveRecord.Base') });

      body.bases?.push(...testBases(b, declaration.symbol.name, superclass).map((type) => ({ type })));
    });
  }
};

/** What Rails puts behind its test cases. Applications reopen `ActiveSupport::TestCase` to add helpers. */
function testBases(b: FactsBuilder, name: string, superclass: string): ExprId[] {
  if (!TEST_CASE.test(superclass)) return [];
  const bases = [constantNamed(b, '::ActiveSupport::TestCase')];
  if (superclass.endsWith('SystemTestCase')) bases.unshift(b.builtin('Capybara.DSL'));
  if (name.endsWith('HelperTest')) bases.unshift(constantNamed(b, name.replace(/Test$/, '')));
  return bases;
}

function withNested(node: SyntaxNode): SyntaxNode[] {
  return /^(included|with_options)$/.test(calledName(node))
    ? statementsOf(node.field('block')).flatMap(withNested)
    : [node];
}

function macro(b: FactsBuilder, call: SyntaxNode): void {
  const macroName = calledName(call);
  const symbols = positionalArguments(call).filter(({ type }) => type === 'simple_symbol');
  const name = literalText(symbols[0]);
  const described = (name: string) => ({ name, signature: `${macroName} :${name}`, doc: docBefore(call) });
  if (name && ASSOCIATION.test(macroName)) {
    const standsFor = b.declare(
      call,
      { ...described(name), kind: 'property', role: 'function' },
      (declaration) => {
        declaration.type = associated(b, call, name);
      },
    );
    const { type } = b.facts.declarations[standsFor]!;
    for (const other of [`${name}=`, `build_${name}`, `create_${name}`, `create_${name}!`]) {
      b.declare(call, { name: other, kind: 'method', hidden: true, standsFor, type });
    }
  } else if (name && macroName === 'scope') {
    const type = b.builtin(RELATION, b.self('selfType'));
    const owner = b.declare(call, { ...described(name), kind: 'method', static: true, type });
    const lambda = b.expressionAt(positionalArguments(call)[1]);
    // What its lambda calls is called by the scope.
    const body =
      b.facts.scopes[lambda < 0 ? -1 : b.facts.scopes.findIndex((scope) => scope.lambda === lambda)];
    if (body) body.owner = owner;
  } else if (macroName === 'delegate') {
    const target = literalText(option(call, 'to'));
    const prefix = option(call, 'prefix')?.text === 'true' ? target : literalText(option(call, 'prefix'));
    for (const { text, line } of target ? symbols : []) {
      b.declare(
        call,
        { ...described(prefix ? `${prefix}_${text.slice(1)}` : text.slice(1)), kind: 'method' },
        () => b.returns(b.call(b.member(delegateOf(b, target!, line), { text: text.slice(1), line }))),
      );
    }
  }
  if (CALLBACK.test(macroName) || /^(validates|rescue_from)/.test(macroName)) {
    const conditions = ['if', 'unless', 'with'].flatMap((key) => option(call, key) ?? []);
    for (const node of [...(CALLBACK.test(macroName) ? symbols : []), ...conditions]) {
      for (const text of literalTexts(node)) b.call(b.member(b.self(), { text, line: node.line }));
    }
  }
}

function delegateOf(b: FactsBuilder, target: string, line: number): ExprId {
  if (target === 'class') return b.self('selfType');
  const member = b.member(b.self(), { text: target, line });
  return target.startsWith('@') ? member : b.call(member);
}

function associated(b: FactsBuilder, call: SyntaxNode, name: string): ExprId {
  if (option(call, 'polymorphic')) return UNKNOWN;
  const isPlural = calledName(call).endsWith('many');
  const through = literalText(option(call, 'through'));
  const written = literalText(option(call, 'class_name') ?? option(call, 'source_type'));
  const source = literalText(option(call, 'source')) ?? name;
  const named = constantNamed(b, written ?? pascalCase(isPlural ? pluralize.singular(source) : source));
  let model = named;
  if (through && !written) {
    const one = (records: ExprId): ExprId =>
      b.add({ kind: 'first', options: [b.invoke(records, 'sole'), records] });
    const middle = one(b.invoke(b.self(), through));
    const options = [source, pluralize.singular(source)].map((each) => one(b.invoke(middle, each)));
    model = b.add({ kind: 'first', options: [...options.map((of) => b.add({ kind: 'typeOf', of })), named] });
  }
  return isPlural ? b.builtin(RELATION, model) : model;
}

/** A mailer's actions and a job's `perform` are called on the class. */
function classLevelCalls(b: FactsBuilder, method: SyntaxNode, superclass: string): void {
  const name = method.field('name')?.text ?? '';
  const names = /Mailer(::Base)?$/.test(superclass) ? [name] : name === 'perform' ? ENQUEUERS : [];
  for (const each of names) {
    b.declare(method, {
      name: each,
      kind: 'method',
      hidden: true,
      static: true,
      standsFor: b.declarationAt(method),
    });
  }
}
