import type { MemberExpr, NameExpr } from '@seismo/facts/expression';
import { resultOf } from './inference';
import { declaredMember } from './members';
import type { Binding, Value } from './model';
import type { Unit } from './unit';

/**
 * One language's property is another's pair of methods. Gives the other language's member where `found` is
 * nothing, or only a private field behind an accessor.
 */
export function acrossLanguages(
  found: Binding | undefined,
  receiver: Value,
  { name, use }: NameExpr | MemberExpr,
  from: Unit,
): Binding | undefined {
  const [own] = found?.entities ?? [];
  if (own && (!own.declaration.private || own.unit.facts.language === from.facts.language)) return undefined;
  const otherName = from.rules.accessorName?.(name, use);
  const other = otherName
    ? declaredMember(receiver, otherName, use === 'call' ? 'value' : 'call', from)
    : undefined;
  const [entity] = other?.entities ?? [];
  if (!other || !entity?.unit.layout || entity.unit.facts.language === from.facts.language) return undefined;
  return use === 'call'
    ? { ...other, value: { kind: 'signature', parameters: [], returns: other.value } }
    : { ...other, value: resultOf({ entity, receiver }), callsAccessor: true };
}
