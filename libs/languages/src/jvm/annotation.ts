import type { SyntaxNode } from '../syntax/node';

export interface Annotation {
  /** Without its package. */
  name: string;
  /** The declaration that carries it. */
  target: SyntaxNode;
  /** An array gives one entry for each item. An argument with no name is called `value`. */
  arguments: { name: string; value: SyntaxNode }[];
}
