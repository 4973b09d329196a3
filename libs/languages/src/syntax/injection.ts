import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from './builder';

/** What an injected type asks for: `Mailer` for `List<Mailer>`, where `containers` matches `List`. */
export function dependencyOf(written: ExprId | undefined, containers: RegExp, b: FactsBuilder): ExprId {
  const type = b.facts.expressions[written ?? UNKNOWN];
  if (type?.kind === 'builtin' && type.args) return dependencyOf(type.args.at(-1), containers, b);
  const outer = type?.kind === 'generic' ? b.facts.expressions[type.of] : undefined;
  const isContainer = type?.kind === 'generic' && outer && 'name' in outer && containers.test(outer.name);
  return isContainer ? dependencyOf(type.args.at(-1), containers, b) : (written ?? UNKNOWN);
}
