import { itemsOf, listOf, literal, lookUp, sumOf, unknown, type Term } from '../shared/term';
import type { GoType, Packages } from './packages';

/** A term whose constants and helper functions have been read through. */
export interface Value extends Term {
  of?: Value;
  args?: Value[];
  named?: Record<string, Value>;
  /** The repository's type that it names or builds. */
  type?: GoType;
  /** The file where it is written. */
  path?: string;
  closure?: Scope;
}

interface Scope {
  packages: Packages;
  path: string;
  locals: Map<string, Value>;
  /** The functions and variables that are being worked out. */
  active: readonly Term[];
}

export const evaluateIn = (packages: Packages, path: string, term: Term): Value =>
  evaluate(term, { packages, path, locals: new Map(), active: [] });

/** What a method with no parameters returns. Undefined when the type has no such method. */
export function callMethod(packages: Packages, receiver: Value, name: string): Value | undefined {
  const method = receiver.type && packages.methodOf(receiver.type, name);
  return method && call(evaluateIn(packages, method.path, method.value), [receiver], []);
}

function evaluate(term: Term, scope: Scope): Value {
  const { packages, path, locals, active } = scope;
  const { kind, line, name = '' } = term;
  if (kind === 'literal') return term;
  if (kind === 'lambda') return { ...term, closure: scope };
  const args = (term.args ?? []).flatMap((each) =>
    each.kind === 'spread' ? itemsOf(evaluate(each.args![0]!, scope)) : [evaluate(each, scope)],
  );
  if (kind === 'operator') return operate(name, args, line);
  if (kind === 'call' && name === 'append') return listOf([...itemsOf(args[0]), ...args.slice(1)], line);
  const holder = name && !locals.has(term.of?.name ?? '') ? packages.holderOf(term, path) : undefined;
  const declared = holder?.values.get(name);
  const target =
    (term.of ? undefined : locals.get(name)) ??
    (declared && !active.includes(declared.value)
      ? evaluate(declared.value, {
          packages,
          path: declared.path,
          locals: new Map(),
          active: [...active, declared.value],
        })
      : undefined);
  if (target) return kind === 'call' ? call(target, args, active) : target;
  const type = holder?.types.get(name);
  if (kind === 'call' && (type || name === 'string') && typeof args[0]?.value === 'string') return args[0];
  const of = term.of && (holder ? term.of : evaluate(term.of, scope));
  if (kind === 'name' && of?.kind === 'map') return lookUp<Value>(of.named, name) ?? literal('', line);
  const named = Object.fromEntries(
    Object.entries(term.named ?? {}).map(([key, each]) => [key, evaluate(each, scope)]),
  );
  return { ...term, of, args, named, type, path };
}

function operate(operator: string, args: Value[], line: number): Value {
  if (operator === '+') return sumOf(args, line);
  const comparable = /^[=!]=$/.test(operator) && args.every((each) => each.kind === 'literal');
  return comparable
    ? literal((args[0]?.value === args[1]?.value) === (operator === '=='), line)
    : unknown(line);
}

function call(
  { closure, parameters = [], args: body = [], line }: Value,
  args: Value[],
  active: readonly Term[],
): Value {
  if (!closure || !body[0] || active.includes(body[0])) return unknown(line);
  const locals = new Map([
    ...closure.locals,
    ...parameters.map((name, at) => [name, args[at] ?? unknown(line)] as const),
  ]);
  return run(body, { ...closure, locals, active: [...closure.active, ...active, body[0]] }) ?? unknown(line);
}

function run(statements: Term[], scope: Scope): Value | undefined {
  for (const { kind, name = '', args: [first, then, otherwise] = [], line } of statements) {
    if (!first) continue;
    if (kind === 'return') return evaluate(first, scope);
    if (kind === 'assign') scope.locals.set(name, evaluate(first, scope));
    if (kind !== 'if') continue;
    const test = evaluate(first, scope).value;
    // An exit under a test that cannot be decided leaves the result unknown.
    if (test === undefined && itemsOf(then).some((each) => each.kind === 'return')) return unknown(line);
    const result = test === undefined ? undefined : run(itemsOf(test ? then : otherwise), scope);
    if (result) return result;
  }
  return undefined;
}
