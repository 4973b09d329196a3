import type { ExprId } from '@seismo/facts/expression';
import pluralize from 'pluralize';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { calledName, constantNamed, literalText, option, positionalArguments } from './syntax';

/** The hidden class that has the modules which are included in every group, or in those of one `type:`. */
function baseName(type: string | undefined): string {
  return `examples of ${type ?? 'any type'}`;
}

/** `config.include Helpers, type: :request` */
export function readConfiguredHelpers(b: FactsBuilder, call: SyntaxNode): void {
  if (calledName(call) !== 'include' || !call.ancestor('call')?.text.startsWith('RSpec.configure')) return;
  const type = constantNamed(b, positionalArguments(call)[0]?.text ?? '');
  const name = baseName(literalText(option(call, 'type')));
  b.declare(call, { name, kind: 'class', hidden: true, partial: true, scope: 0 }, (_, body) => {
    body.bases = [{ type }];
  });
}

/** An outermost group's type is written, or follows from its folder. */
export function configuredBases(b: FactsBuilder, group: SyntaxNode): ExprId[] {
  const folder = /(?:^|\/)spec\/(\w+)\//.exec(b.facts.path)?.[1];
  const type = literalText(option(group, 'type')) ?? (folder && pluralize.singular(folder));
  return [...(type ? [type] : []), undefined].map((each) => b.name(baseName(each), 'type'));
}
