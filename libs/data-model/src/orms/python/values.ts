import { pluralize, tableize, underscore } from 'inflected';
import { literal, lookUp, sumOf, textOf, unknown, type Term } from '../shared/term';
import type { Binding, ClassFacts } from './module';

/** A term whose names have been followed to what they stand for. */
export interface Value extends Term {
  of?: Value;
  args?: Value[];
  named?: Record<string, Value>;
  types?: Value[];
  /** The package outside the repository that it comes from. */
  origin?: string;
  /** The repository's class that it names or constructs. */
  class?: PythonClass;
  /** The class whose attribute it is, and under which name. */
  attribute?: { owner: PythonClass; name: string };
  /** The module that it names, and the file that imports it. */
  module?: { name: string; from: string };
  /** A function's source and surroundings. */
  closure?: { code: Term; scope: Scope };
}

export interface Scope {
  path: string;
  owner?: PythonClass;
  /** Only names given before this line are seen in the class body. */
  line?: number;
  locals?: Map<string, Value>;
}

export interface PythonClass extends ClassFacts {
  name: string;
  path: string;
  line: number;
  decorators: Term[];
  outer?: PythonClass;
}

export interface Attribute {
  owner: PythonClass;
  binding: Binding;
}

export function applyOperator(operator: Value, args: Value[]): Value {
  const [left, right] = args;
  if (operator.name === '+') return sumOf(args, operator.line);
  const format = textOf(left);
  if (operator.name !== '%' || format === undefined || !right) return { ...operator, args };
  const fillers = right.kind === 'list' ? right.args! : [right];
  return fillIn(format.split(/%[sd]/), fillers, operator.line);
}

const fillIn = (pieces: string[], fillers: Value[], line: number): Value =>
  sumOf(
    pieces.flatMap((piece, at) => [...(at ? [fillers[at - 1] ?? unknown(line)] : []), literal(piece, line)]),
    line,
  );

/** The string methods that table names are commonly made with. */
export function callOnString(text: string, { name, args = [], line }: Value): Value {
  const [first, second] = args.map(textOf);
  if (name === 'format') return fillIn(text.split('{}'), args, line);
  if (name === 'lower') return literal(text.toLowerCase(), line);
  if (name === 'upper') return literal(text.toUpperCase(), line);
  if (first === undefined) return unknown(line);
  if (name === 'replace' && second !== undefined) return literal(text.replaceAll(first, second), line);
  if (name === 'removesuffix')
    return literal(text.endsWith(first) ? text.slice(0, -first.length) : text, line);
  return unknown(line);
}

/** The packages' functions that table names are commonly made with. */
export function callOnName({ name, origin = '', of, args = [], line }: Value): Value | undefined {
  const given = [...(of?.name === 'compile' ? (of.args ?? []) : []), ...args].map(textOf);
  const [first, replacement, subject] = given;
  if (first === undefined || given.includes(undefined)) return undefined;
  if (origin === 'inflection' && name === 'underscore') return literal(underscore(first), line);
  if (origin === 'inflection' && name === 'tableize') return literal(tableize(first), line);
  if (origin === 'inflection' && name === 'pluralize') return literal(pluralize(first), line);
  if (
    origin !== 're' ||
    name !== 'sub' ||
    given.length !== 3 ||
    subject!.length > 64 ||
    !isPlainPattern(first)
  )
    return undefined;
  try {
    return literal(subject!.replace(new RegExp(first, 'g'), replacement!.replace(/\\(\d)/g, '$$$1')), line);
  } catch {
    return undefined;
  }
}

/** The pattern is the repository's, so it must mean the same here and be unable to backtrack for long. */
const isPlainPattern = (pattern: string): boolean =>
  pattern.length <= 80 && !/\)[*+{]|\\[AZ]/.test(pattern) && pattern.split(/[*+{]|(?<!\()\?/).length <= 4;

/** Parameters by name, for a call of a function. */
export function bindArguments(
  parameters: string[],
  call: Value,
  defaults: Record<string, Value>,
): Map<string, Value> {
  const { args = [], named = {}, line } = call;
  const others = Object.fromEntries(Object.entries(named).filter(([name]) => !parameters.includes(name)));
  return new Map(
    parameters.map((name, at): [string, Value] => {
      if (name.startsWith('**')) return [name.slice(2), { kind: 'map', named: others, line }];
      if (name.startsWith('*')) return [name.slice(1), { kind: 'list', args: args.slice(at), line }];
      const positional = parameters.slice(0, at).some((each) => each.startsWith('*')) ? undefined : args[at];
      return [name, lookUp(named, name) ?? positional ?? lookUp(defaults, name) ?? unknown(line)];
    }),
  );
}

export interface Annotation {
  type?: Value;
  optional: boolean;
  /** What `Annotated` adds. */
  extras: Value[];
}

/** Takes `Optional`, `| None` and `Annotated` off a type, which may be written as a string. */
export function unwrapAnnotation(type: Value | undefined): Annotation {
  const quoted = textOf(type);
  if (type && quoted !== undefined) {
    const name = quoted.match(/\w+/g)?.find((word) => !/^(Optional|Union|None)$/.test(word));
    return {
      type: { kind: 'name', name, line: type.line },
      optional: /^Optional\[|\bNone\b/.test(quoted),
      extras: [],
    };
  }
  if (!type || !/^(Optional|Union|Annotated|\|)$/.test(type.name ?? ''))
    return { type, optional: false, extras: [] };
  const parts = type.types ?? type.args ?? [];
  const inner = unwrapAnnotation(parts.find((part) => part.value !== null));
  if (type.name === 'Annotated') return { ...inner, extras: [...inner.extras, ...parts.slice(1)] };
  const optional =
    type.name === 'Optional' || parts.some((part) => part.value === null || unwrapAnnotation(part).optional);
  return { ...inner, optional };
}
