import type { ExprId } from '@seismo/facts/expression';
import { pascalCase } from 'change-case';
import pluralize from 'pluralize';
import type { FactsBuilder } from '../../syntax/builder';
import type { SyntaxNode } from '../../syntax/node';
import type { Framework } from '../../syntax/syntax-language';
import { calledName, constantNamed, literalText, option, positionalArguments } from '../syntax';

const STRATEGY = /^(?:create|build|build_stubbed)(_list|_pair)?$/;

/** Types `create(:user)` by the class of the factory of that name, and the fixture `users(:admin)` by its table. */
export const factoryBot: Framework = (root, b) => {
  if (!/(^|\/)(test|spec|factories|features)[/.]/.test(b.facts.path)) return;
  for (const call of root.descendants('call')) {
    const [first] = positionalArguments(call);
    const name = literalText(first);
    if (!name || !/^(FactoryBot|FactoryGirl|)$/.test(call.field('receiver')?.text ?? '')) continue;
    const strategy = STRATEGY.exec(calledName(call));
    const made = b.facts.expressions[b.expressionAt(call)];
    if (calledName(call) === 'factory') {
      b.declare(call, {
        name: `factory ${name}`,
        kind: 'function',
        hidden: true,
        type: classOf(b, call, name),
      });
    } else if (strategy && made?.kind === 'call') {
      const product = productOf(b, name);
      b.facts.expressions[b.expressionAt(call)] = strategy[1]
        ? { kind: 'literal', type: 'Array', args: [product] }
        : { kind: 'first', options: [product] };
    } else if (
      made?.kind === 'call' &&
      made.args.length === 1 &&
      !call.field('receiver') &&
      pluralize.isPlural(calledName(call))
    ) {
      const model = constantNamed(b, pascalCase(pluralize.singular(calledName(call))));
      b.facts.expressions[b.expressionAt(call)] = {
        kind: 'first',
        options: [b.add(made), b.instance(model)],
      };
    }
  }
};

function productOf(b: FactsBuilder, factory: string): ExprId {
  return b.call(b.name(`factory ${factory}`));
}

function classOf(b: FactsBuilder, factory: SyntaxNode, name: string): ExprId {
  const written = option(factory, 'class');
  if (written)
    return constantNamed(
      b,
      (literalText(written) ?? written.text).replace(/^[a-z]\w*$/, (text) => pascalCase(text)),
    );
  const outer = factory.ancestor('call');
  const parent =
    option(factory, 'parent') ??
    (outer && calledName(outer) === 'factory' ? positionalArguments(outer)[0] : undefined);
  return parent
    ? b.add({ kind: 'typeOf', of: productOf(b, literalText(parent) ?? '') })
    : constantNamed(b, pascalCase(name));
}
