import { setFlagsFromString } from 'node:v8';

/**
 * Each indexing thread optimises the same large body of code for itself, and on Node 20, which has no cheaper
 * optimising tier, that took a third of a small index's CPU time. These make the optimiser do less.
 */
export function tuneCompiler(): void {
  if (!process.versions.node.startsWith('20.')) return;
  setFlagsFromString('--no-turbo-inlining');
  setFlagsFromString('--interrupt-budget=400000');
}
