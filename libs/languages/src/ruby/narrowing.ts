import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { calledName, positionalArguments } from './syntax';

/** Types the variables that a condition, known to hold, has tested with `is_a?`. */
export function narrow(b: FactsBuilder, condition: SyntaxNode | undefined): void {
  if (!condition) return;
  if (condition.hasToken('&&')) for (const side of condition.children) narrow(b, side);
  else if (/^(is_a|kind_of|instance_of)\?$/.test(calledName(condition))) {
    assume(b, condition.field('receiver'), positionalArguments(condition));
  }
}

/** For the body of an `if`, an `elsif`, or a `when` that lists classes. */
export function narrowBranch(b: FactsBuilder, { type, parent }: SyntaxNode): void {
  if (type !== 'then' || !parent) return;
  if (parent.type === 'if' || parent.type === 'elsif') narrow(b, parent.field('condition'));
  else if (parent.type === 'when') {
    assume(
      b,
      parent.parent?.field('value'),
      parent.fields('pattern').flatMap(({ children }) => children),
    );
  }
}

function assume(b: FactsBuilder, variable: SyntaxNode | undefined, classes: readonly SyntaxNode[]): void {
  if (variable?.type !== 'identifier' || !classes.every(({ text }) => /^[A-Z:][\w:]*[a-z]\w*$/.test(text)))
    return;
  b.local(variable.text, {
    type: b.either(classes.map((node) => b.expressionAt(node))),
    value: b.expressionAt(variable),
  });
}
