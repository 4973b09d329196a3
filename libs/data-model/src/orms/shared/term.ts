import type { SyntaxNode } from '@seismo/languages/syntax/node';
import { sqlString } from '../../table';

/**
 * An expression, type or statement of any language, as plain JSON. One loose shape, because models are
 * read by asking for what may be there: `field.named?.unique`.
 */
export interface Term {
  // prettier-ignore
  kind:
    | 'literal' | 'name' | 'call' | 'list' | 'map' | 'operator' | 'spread' | 'lambda'
    | 'assign' | 'return' | 'if' | 'unknown';
  line: number;
  value?: string | number | boolean | null;
  /** What is read, called or assigned; or the operator. */
  name?: string;
  /** What stands before the dot. */
  of?: Term;
  /** Arguments, items, operands, or a lambda's statements. For `if`: the test, then a list for each branch. */
  args?: Term[];
  named?: Record<string, Term>;
  /** Type arguments. */
  types?: Term[];
  parameters?: string[];
}

export const literal = (value: Term['value'], line: number): Term => ({ kind: 'literal', value, line });
export const listOf = (args: Term[], line: number): Term => ({ kind: 'list', args, line });
export const unknown = (line: number): Term => ({ kind: 'unknown', line });
export const nameTerm = (name: string, line: number, of?: Term): Term => ({ kind: 'name', name, of, line });

export function numberTerm(node: SyntaxNode): Term {
  const value = Number(node.text.replace(/_|\s|(?<=^[^x]*\d)[lfdmu]+$/gi, ''));
  return Number.isNaN(value) ? unknown(node.line) : literal(value, node.line);
}

/** A string literal, or the sum of its parts when it interpolates. */
export function stringTerm(node: SyntaxNode, read: (node: SyntaxNode) => Term): Term {
  const parts = node.children.flatMap((part) => {
    if (part.type === 'interpolation') {
      const inner = part.children.find((each) => each.type !== 'interpolation_brace');
      return inner ? [read(inner)] : [];
    }
    if (!/content|fragment|escape/.test(part.type)) return [];
    return [literal(part.text.replace(/\\(["'\\])/g, '$1'), node.line)];
  });
  return sumOf([literal('', node.line), ...parts], node.line);
}

/** `a + b + …`, worked out when the parts are known. */
export function sumOf(args: Term[], line: number): Term {
  if (args.every((part) => part.kind === 'list')) return listOf(args.flatMap(itemsOf), line);
  if (args.some((part) => part.kind !== 'literal')) return { kind: 'operator', name: '+', args, line };
  const values = args.map((part) => part.value);
  const numbers = values.filter((value) => typeof value === 'number');
  return literal(
    numbers.length === values.length ? numbers.reduce((a, b) => a + b, 0) : values.join(''),
    line,
  );
}

export const textOf = (term?: Term): string | undefined =>
  typeof term?.value === 'string' ? term.value : undefined;

export const flagOf = (term?: Term): boolean | undefined =>
  typeof term?.value === 'boolean' ? term.value : undefined;

export const numberOf = (term?: Term): number | undefined =>
  typeof term?.value === 'number' ? term.value : undefined;

/** A list's items; anything else stands for a list of one. */
export const itemsOf = <T extends Term>(term?: T): T[] =>
  !term ? [] : term.kind === 'list' ? ((term.args ?? []) as T[]) : [term];

export const textsOf = (term?: Term): string[] => itemsOf(term).flatMap((item) => textOf(item) ?? []);

/** The links of `a.b().c()`, from left to right. */
export const chainOf = (term?: Term): Term[] => (term ? [...chainOf(term.of), term] : []);

export const dottedName = (term?: Term): string =>
  chainOf(term)
    .map((link) => link.name)
    .join('.');

/** The term and all that it holds. */
export function* termsIn(term: Term): Generator<Term> {
  yield term;
  if (term.of) yield* termsIn(term.of);
  for (const inner of [...(term.args ?? []), ...Object.values(term.named ?? {})]) yield* termsIn(inner);
}

/** A literal as SQL writes it. */
export function sqlLiteral(term?: Term): string | undefined {
  if (term?.kind !== 'literal' || term.value === null) return undefined;
  return typeof term.value === 'string' ? sqlString(term.value) : String(term.value);
}

/** Reads a record by a name from source code, which may well be `constructor`. */
export const lookUp = <T>(record: Record<string, T> | undefined, key: string | undefined): T | undefined =>
  record && key !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;
