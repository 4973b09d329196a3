import { annotationsIn } from './annotations';
import { flattenConditionals } from './conditionals';
import { obstaclesIn } from './obstacles';
import { tokenise } from './tokens';

/** Does the little preprocessing that the grammar needs, in place, so that every offset stays. */
export function prepare(text: string): string {
  const { code, blanks } = flattenConditionals(tokenise(text));
  let result = '';
  for (const { start, end, fill } of [...blanks, ...annotationsIn(code), ...obstaclesIn(code)].sort(
    (a, b) => a.start - b.start,
  )) {
    if (end <= result.length) continue;
    const from = Math.max(start, result.length);
    result += text.slice(result.length, from) + text.slice(from, end).replace(/[^\n]/g, fill ?? ' ');
  }
  return result + text.slice(result.length);
}
