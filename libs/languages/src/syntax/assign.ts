import type { Local } from '@seismo/facts/file-facts';
import type { FactsBuilder } from './builder';

/**
 * Binds a variable that belongs to its whole function, where each branch is a block: the value is certain in
 * the branch that assigns it, and one possibility after it.
 */
export function assignInBranch(b: FactsBuilder, name: string, local: Pick<Local, 'type' | 'value'>): void {
  b.local(name, local);
  let scope = b.currentScope;
  while (scope.kind === 'block' && scope.parent !== undefined) {
    b.local(name, { ...local, conditional: true }, scope.parent);
    scope = b.facts.scopes[scope.parent]!;
  }
}
