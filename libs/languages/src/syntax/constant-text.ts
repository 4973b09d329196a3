import type { ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from './builder';

/** A compile-time string. It keeps its text only if that could be part of a route's template. */
export function constantText(type: string, text: string, b: FactsBuilder): ExprId {
  return /^\S{0,160}$/.test(text) ? b.add({ kind: 'literal', type, text }) : b.literal(type);
}

export function joinedText(parts: ExprId[], b: FactsBuilder): ExprId {
  return parts.length === 1 ? parts[0]! : b.add({ kind: 'concat', parts });
}
